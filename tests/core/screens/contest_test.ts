// Sharing, challenges and ghosts, as a player meets them.
import assert from "node:assert/strict";
import { startRace } from "../../../core/arcade/sharing/contest.ts";
import { ChallengeScreen } from "../../../core/screens/share/challenge_screen.ts";
import { PlayScreen } from "../../../core/screens/play/play.ts";
import { refuse } from "../../../core/sdk/mod.ts";
import { homeWithPlugin, succeeds } from "../cli/support.ts";
import { resumeGame, startGame } from "../../../core/screens/play/start.ts";
import { toyGame } from "../../support/toy.ts";
import { Stage } from "../../support/stage.ts";
import { playToy } from "./support.ts";

const TICKING = { typed: { period: "100" } };

/** Each roll is a step. With a `score` whose unit is time, three steps win. */
function stepper(score, stats = true) {
  return toyGame({
    apply({ state, move, now }) {
      if (move === "roll") state.total++;
      else if (move !== "end") return refuse("No such move.");
      state.at = now;
      state.over = move === "end" || (score.unit && state.total === 3);
    },
    status: ({ state }) => ({
      score: score.unit ? state.at ?? 0 : state.total,
      outcome: state.over ? "won" : undefined,
      stats: stats ? { Mood: "calm", Left: `${3 - state.total}/3` } : undefined,
    }),
  }, { api: 2, score });
}

async function steps(stage, ...waits) {
  for (const wait of waits) {
    await stage.wait(wait);
    await stage.press(" ");
  }
}

async function take(stage, text) {
  stage.session.act(() => stage.session.push(new ChallengeScreen(stage.session)));
  await stage.emit({ type: "paste", text });
  await stage.press("enter");
}

const footer = (stage) => stage.lines.at(-1);

Deno.test("a key on the results copies the result and shows it, with the mouse free to select it", async () => {
  const secretive = {
    status: ({ state }) => ({
      score: 7,
      ...state.over && { outcome: "won", headline: "It was OTTER", stats: { Word: "OTTER" } },
    }),
  };
  using stage = await playToy(toyGame(secretive), { seed: "abc" }, { width: 39, height: 12 });
  await stage.press("e", "c");
  const [, code] = /^Toy\nWon! Total 7, played for 0:00\.\nCan you beat it\?\nttycade challenge (toy-[-\w]+)$/
    .exec(stage.terminal.clipboard);
  assert.deepEqual(stage.lines.map((line) => line.trim()).filter(Boolean), [
    "Share ───────────────────────────────",
    "Toy",
    "Won! Total 7, played for 0:00.",
    "Can you beat it?",
    "ttycade challenge",
    code,
    "Copied, if your terminal allows it.",
    "If not, select the text with the",
    "mouse.",
    "c Copy again  Esc Back",
  ]);
  assert.equal(stage.terminal.reportsMouse, false);
  await stage.press("escape");
  assert.equal(stage.terminal.reportsMouse, true);
});

Deno.test("a challenge plays the same game elsewhere, with the score to beat and a verdict", async () => {
  using first = await playToy(toyGame());
  await first.press(" ", " ", "e", "c");
  const total = Number(/Total (\d+)/.exec(first.terminal.clipboard)[1]);

  using stage = await playToy(toyGame());
  await take(stage, first.terminal.clipboard.slice(0, -1));
  assert.match(stage.text, /Take a challenge[^]*The code has a typo/);
  await stage.press(first.terminal.clipboard.at(-1), "enter");
  assert.match(footer(stage), new RegExp(`^ To beat: a win, Total ${total} .*Esc Menu`));
  await stage.press(" ", " ", "e");
  assert.match(stage.text, /You tied with the challenge\.[^]*Ranked apart: a chosen seed/);
  await stage.press("r", " ", " ", " ", "e");
  assert.match(stage.text, /You beat the challenge by [1-6]!/);
  await stage.press("r", "e");
  assert.match(stage.text.replace(/[│\s]+/g, " "), new RegExp(`You lost to the challenge by ${total}\\.`));
});

Deno.test("a challenge carries the saved data of its run, and leaves none", async () => {
  const game = () =>
    toyGame({
      start: ({ saved = 0 }) => ({ total: 100 * saved, saved, diary: [] }),
      status: ({ state }) => ({
        score: state.total,
        ...state.over && { outcome: "won", saved: state.saved + 1 },
      }),
    }, { api: 2, savedData: true });
  using first = await playToy(game());
  await first.press("e", "r", "e", "r", "e", "c");
  using stage = await playToy(game());
  await take(stage, first.terminal.clipboard);
  assert.equal(stage.lines[0], "Total 200");
  await stage.press("e", "q", "escape", "r");
  assert.match(stage.lines[0], /^Total 0/);
});

Deno.test("a ghost's lead runs with its clock, whichever way the score counts", async () => {
  for (
    const [better, more, fewer] of [["higher", "▲ 1 ahead", "▼ 1 behind"], [
      "lower",
      "▼ 1 behind",
      "▲ 1 ahead",
    ]]
  ) {
    using stage = await playToy(stepper({ label: "Steps", better }), TICKING);
    await steps(stage, 1050, 1000);
    await stage.press("e", "g");
    assert.match(footer(stage), /^ Ghost 0 = even/);
    await steps(stage, 500);
    assert.ok(footer(stage).startsWith(` Ghost 0 ${more}`), footer(stage));
    await stage.wait(700);
    assert.match(footer(stage), /^ Ghost 1 = even/);
    await stage.wait(5000);
    assert.ok(footer(stage).startsWith(` Ghost 2 ${fewer}`), footer(stage));
    await stage.press("e");
    assert.match(
      stage.text,
      better === "higher" ? /You lost to the ghost by 1\./ : /You beat the ghost by 1!/,
    );
    const { runs } = stage.session.player;
    const [race, ghost] = await Promise.all((await runs.list()).map(({ id }) => runs.read(id)));
    assert.deepEqual([race.header.seed, race.header.marks], [ghost.header.seed, ["seed"]]);
  }
});

Deno.test("where the score is time, a ghost is raced by progress or by its time left", async () => {
  const time = { label: "Time", better: "lower", unit: "time", winsOnly: true };
  for (const [stats, midway] of [[true, "Ghost Left 2 ▼ 1 behind"], [false, "Ghost ends in 0:02"]]) {
    using stage = await playToy(stepper(time, stats), TICKING);
    await steps(stage, 1000, 1000, 1000);
    await stage.press("g");
    await stage.wait(1500);
    assert.ok(footer(stage).startsWith(` ${midway}`), footer(stage));
    await stage.wait(1700);
    assert.match(footer(stage), /^ Ghost done ▼ 0:01 behind/);
    await stage.wait(2000);
    await steps(stage, 0, 0, 0);
    assert.match(stage.text.replace(/[│\s]+/g, " "), /You lost to the ghost by 0:02\.20\./);
  }
});

function open(stage, opening) {
  stage.session.act(() => stage.session.await(opening, (screen) => stage.session.push(screen)));
  return stage.wait(0);
}

/** Quits the game, and resumes the latest run. */
async function quitAndResume(stage) {
  const { session } = stage;
  await stage.press("q");
  const [{ id }] = await session.player.runs.list({ finished: false });
  session.player.arcade.catalog.loadFor = () => session.player.arcade.catalog.get("toy").load();
  await open(stage, resumeGame(session, id));
  assert.match(stage.text, /Paused/);
  await stage.press("enter");
}

Deno.test("a challenge keeps its score to beat through a resume", async () => {
  using first = await playToy(stepper({ label: "Steps", better: "higher" }));
  await first.press(" ", " ", "e", "c");
  using stage = await playToy(stepper({ label: "Steps", better: "higher" }));
  await take(stage, first.terminal.clipboard);
  await stage.press(" ");
  await quitAndResume(stage);
  assert.match(footer(stage), /^ To beat: a win, Steps 2/);
  await stage.press(" ", " ", "e");
  assert.match(stage.text, /You beat the challenge by 1!/);
});

Deno.test("a race keeps its ghost through a resume, or its score once that run is deleted", async () => {
  using stage = await playToy(stepper({ label: "Steps", better: "higher" }));
  const { player } = stage.session;
  // The first game stays underneath, so that quitting does not end the session.
  await open(stage, startGame(stage.session, player.arcade.catalog.get("toy"), TICKING));
  await steps(stage, 200, 200);
  await stage.press("e");
  const [{ id }] = await player.runs.list();
  await stage.press("g");
  await steps(stage, 1000);
  await quitAndResume(stage);
  assert.match(footer(stage), /^ Ghost 2 ▼ 1 behind/);
  await player.runs.remove(id);
  await quitAndResume(stage);
  assert.match(footer(stage), /^ To beat: a win, Steps 2/);
});

Deno.test("a race against a run with any file name is saved", async () => {
  using stage = await playToy(stepper({ label: "Steps", better: "higher" }), TICKING);
  await steps(stage, 200, 200);
  await stage.press("e");
  const { runs } = stage.session.player;
  const [{ id }] = await runs.list();
  Deno.renameSync(`${stage.home}/runs/${id}.jsonl`, `${stage.home}/runs/best (1).jsonl`);
  await stage.press("g", " ", "e");
  const race = (await runs.list()).find(({ marks }) => marks.includes("seed"));
  assert.equal((await runs.read(race.id)).header.rival.run, "best (1)");
});

Deno.test("a game that waits for its player offers no race", async () => {
  using stage = await playToy(toyGame());
  await stage.press(" ", "e");
  assert.match(stage.text, /Play again/);
  assert.doesNotMatch(stage.text, /Race/);
});

Deno.test("a plugin's run is raced in the sandbox, and its code names it where it is missing", async () => {
  const home = await homeWithPlugin({});
  const counter = ({ player }) => player.arcade.catalog.find("counter");
  let id;
  {
    using stage = await Stage.open((session) => startGame(session, counter(session), {}), { home });
    await steps(stage, 1500);
    await stage.press("q");
    [{ id }] = await stage.session.player.runs.list();
  }
  using stage = await Stage.open(async (session) => {
    const { match, ghost } = await startRace(
      session.player,
      counter(session),
      await session.player.runs.read(id),
    );
    return new PlayScreen(session, match, { ghost });
  }, { home });
  await stage.wait(2500);
  assert.match(footer(stage), /^ Ghost ([1-6]) ▼ \1 behind/);
  using elsewhere = await playToy(toyGame());
  await take(elsewhere, await succeeds(["share", id], { home }));
  assert.match(elsewhere.text.replace(/\s+/g, " "), /the game "counter", which is not here: it is a plugin/);
});
