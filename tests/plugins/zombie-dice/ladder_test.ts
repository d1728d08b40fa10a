import assert from "node:assert/strict";
import { finish } from "../../../core/base/work/work.ts";
import { simulate } from "../../../core/engine/bots/simulate.ts";
import { fixedOptions } from "../../../core/engine/game/levels.ts";
import { LINES } from "../../../plugins/zombie-dice/ladder/lines.ts";
import { readSaved, withResult } from "../../../plugins/zombie-dice/ladder/record.ts";
import { remark } from "../../../plugins/zombie-dice/ladder/talk.ts";
import { zombieName, ZOMBIES } from "../../../plugins/zombie-dice/ladder/zombies.ts";
import { start, status } from "../../../plugins/zombie-dice/rules.ts";
import { succeeds } from "../../core/cli/support.ts";
import { loadBuiltin } from "../../support/builtin.ts";
import { scratchFolder, ttycade } from "../../support/cli.ts";
import { soakTest } from "../../support/soak.ts";
import { bank, roll, stop } from "./support.ts";

const { game, play } = await loadBuiltin("zombie-dice");
const SMALLEST = { width: 39, height: 11 };

function against(zombie, saved) {
  return start({
    options: { players: [{ name: "Ada" }, { name: zombie, bot: zombie }], rules: "official" },
    saved,
  });
}

/** How often a bot beats each of some zombies. */
function trials(bot, zombies, games) {
  const options = fixedOptions(game.manifest);
  return zombies.map((against) =>
    finish(simulate(game, { options, bot, against, games, maxTicks: 10_000, seed: "test" }))
  );
}

function assertFalling(results) {
  results.slice(1).forEach(({ winRate, margin }, at) => {
    assert.ok(winRate + margin < results[at].winRate - results[at].margin, `rung ${at + 2}: ${winRate}`);
  });
}

Deno.test("the levels are the zombies in order, each locked behind the one before", () => {
  assert.deepEqual(
    game.manifest.levels.map(({ id, name, options, locked = false }) => [id, name, options.players, locked]),
    ZOMBIES.map((zombie, at) => [zombie, zombieName(zombie), `you,${zombie}`, at > 0]),
  );
});

Deno.test("low, middle and high rungs are far apart in strength", () => {
  assertFalling(trials("steady", [ZOMBIES[0], ZOMBIES[2], ZOMBIES[6]], 300));
});

soakTest("each zombie is stronger than the one before, beyond both margins of error", () => {
  assertFalling(trials("optimal", ZOMBIES, 20_000));
});

Deno.test("a zombie answers rolls, banks, busts and the end, its own and the player's", () => {
  const state = against("chef-gristle");
  const lines = LINES["chef-gristle"];
  const says = (reaction) =>
    assert.ok(lines[reaction].includes(remark(state)), `${reaction}: ${remark(state)}`);
  for (const whose of ["your", "my"]) {
    roll(state, "Gb Gb Ys");
    says(`${whose}Feast`);
    roll(state, "Gb Yr Rs");
    says(`${whose}Fright`);
    roll(state, "Yr Gr Gr");
    assert.equal(remark(state), undefined);
    roll(state, "Ys Gr Gr");
    says(`${whose}Bust`);
  }
  bank(state, 1);
  says("yourBank");
  bank(state, 2);
  says("myBank");
  for (const [seat, reaction] of [[0, "yourWin"], [1, "myWin"]]) {
    state.winner = seat;
    says(reaction);
  }
});

Deno.test("a zombie's greeting follows the player's games against it alone", () => {
  const greeting = (results) => remark(against("big-chomp", [[9, 0, 9], results]));
  assert.deepEqual([undefined, [1, 3, 1], [3, 1, -1], [4, 0, 4], [1, 2, -2]].map(greeting), [
    "CHOMP HUNGRY. YOU SIT.",
    "CHOMP REMEMBER YOU. MOSTLY.",
    "CHOMP BEAT YOU. CHOMP DO AGAIN.",
    "YOU WIN 4. CHOMP COUNTED.",
    "CHOMP WIN 2. THAT MANY.",
  ]);
});

Deno.test("every line is plain ASCII, is one zombie's own, and fits the narrowest window", () => {
  const all = Object.values(LINES).flatMap((lines) => Object.values(lines).flatMap(Object.values));
  for (const line of all) assert.match(line.replace("#", "999"), /^[ -~]{1,37}$/);
  assert.equal(new Set(all).size, all.length);
});

Deno.test("a finished game adds its result to what was saved, and other tables save nothing", () => {
  const after = (scores, state = against("miss-jitters", [[2, 1, 2]])) => {
    scores.forEach((score, seat) => state.players[seat].score = score);
    bank(state, 0);
    assert.equal(status({ state }).saved, undefined);
    roll(state, "Gr Gr Gr");
    stop(state);
    return status({ state }).saved;
  };
  assert.deepEqual(after([13, 0]), [[2, 1, 2], [0, 0, 0], [1, 0, 1]]);
  assert.deepEqual(after([0, 13]), [[2, 1, 2], [0, 0, 0], [0, 1, -1]]);
  assert.equal(after([13, 0], against("steady", [[2, 1, 2]])), undefined);
  assert.deepEqual(withResult([[2, 1, 2]], ZOMBIES[0], false), [[2, 2, -1]]);
  assert.deepEqual(withResult([[999, 1, 999]], ZOMBIES[0], true), [[999, 1, 999]]);
});

Deno.test("saved data that makes no sense is passed over, and what does is kept", () => {
  for (const data of [undefined, null, 3, "abc", { length: 2 }]) assert.deepEqual(readSaved(data), []);
  const wrong = [null, [1, 1], ["1", 0, 0], [-1, 0, -1], [1e9, 0, 0], [0, 0, 1], [0.5, 0, 0]];
  assert.deepEqual(readSaved([...wrong, [1, 2, -2], [1, 1, 1]]), [...wrong.map(() => [0, 0, 0]), [1, 2, -2]]);
});

Deno.test("neither talk nor memory changes the dice: a zombie's game is that of the bot it plays like", () => {
  const [zombie, plain] = ["sergeant-rot", "steady"].map((bot) => {
    const tester = play({ options: { players: `optimal,${bot}` } }).wait(600_000);
    assert.ok(tester.run.over);
    return [tester.state.players.map(({ score }) => score), tester.state.previous];
  });
  assert.deepEqual(zombie, plain);
});

Deno.test("the zombie speaks at every size and look, and waits for the dice to land", () => {
  for (const [width, height] of [[39, 11], [60, 16], [80, 19], [80, 23], [160, 44], [250, 69], [39, 60]]) {
    for (const look of [{}, { ascii: true, colors: 0 }]) {
      const tester = play({ options: { players: "you,queen-carrion" }, size: { width, height }, look });
      for (const text of [LINES["queen-carrion"].greetings.stranger, "Queen Carrion", "Roll"]) {
        tester.find(text);
      }
      tester.press("space").wait(100).find("Kneel");
      assert.doesNotMatch(tester.wait(600).screen().join("\n"), /Kneel/);
    }
  }
});

Deno.test("the portrait and the speech stand beside the scores", () => {
  const tester = play({ options: { players: "you,chef-gristle" }, look: { colors: 0 } });
  tester.setState(against("chef-gristle", [[], [], [], [1, 2, 1]]));
  assert.deepEqual(tester.screen().slice(0, 6), [
    "  ZOMBIE DICE  You have won 1 and lost 2                               Round 1",
    " ▶ Ada          ▁▁ ▁▁ ▁▁ ▁▁ ▁▁ ▁▁ ▁▁ ▁▁ ▁▁ ▁▁ ▁▁ ▁▁ ▁▁  0          ▄██▄██▄██▄",
    "   Chef Gristle ▁▁ ▁▁ ▁▁ ▁▁ ▁▁ ▁▁ ▁▁ ▁▁ ▁▁ ▁▁ ▁▁ ▁▁ ▁▁  0           ▀▀▀▀▀▀▀▀",
    "                           ╭───────────────────────────────────╮    █▀▀██▀▀█",
    "                           │ Last time you spoiled my souffle. ├─ ▀▄██▀▀▀▀██▄▀",
    "                           ╰───────────────────────────────────╯    ▀██████▀",
  ]);
});

Deno.test("each zombie has a portrait of its own, even without colour", () => {
  const look = { ascii: false, colors: 0, reducedMotion: false };
  const faces = ZOMBIES.map((zombie) =>
    play({ options: { players: `you,${zombie}` }, size: SMALLEST })
      .draw({ width: 12, height: 5, look, time: 0, thumbnail: true }).cells.lines()
  );
  assert.ok(faces.flat().every((line) => line !== ""));
  assert.equal(new Set(faces.map(String)).size, ZOMBIES.length);
});

Deno.test("in line mode a zombie talks, and remembers a game across another that is not its own", async () => {
  const home = scratchFolder();
  const input = "y\n".repeat(300);
  const level = "zombie-dice --level 1 --plain";
  assert.match((await ttycade(["zombie-dice", "--level", "2", "--plain"], { home })).stderr, /is locked/);
  const { greetings } = LINES["tiny-nibbles"];
  const first = await succeeds(level, { home, input });
  assert.ok(first.includes(`Tiny Nibbles says: "${greetings.stranger}"`), first);
  assert.doesNotMatch(first, /You have won/);
  const won = !first.includes("Tiny Nibbles wins");
  const record = `You have won ${Number(won)} and lost ${Number(!won)} against Tiny Nibbles.`;
  await succeeds("zombie-dice --plain", { home, input });
  const next = await succeeds(level, { home });
  assert.ok(next.includes(`"${won ? greetings.lostLast : greetings.wonLast}"\n${record}`), next);
});
