// What releases have recorded. If one of these fails, fix the product: the figures here never change.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { ROOT, scratchFolder, ttycade, ttycadeJson } from "../../support/cli.ts";
import { launch } from "../../support/pty.ts";
import { goldenHome, goldenRun, runLines, STORED, succeeds, writeRun } from "./support.ts";
import { soakTest } from "../../support/soak.ts";

// The outcome, the score, the game time and the last checksum.
const RUNS = {
  "snake": {
    "snake-ended": ["lost", 4, 10547, "c997d9f3"],
    "snake-maze": ["won", 37279, 37279, "08f4492d"],
    "snake-race": ["lost", 5458, 5548, "28cfa0d5"],
    "snake": ["lost", 23, 60804, "aec6ca36"],
    "snake-filled": ["won", 36, 3933, "ecd978ef"],
  },
  "polarity": {
    "polarity": ["lost", 487100, 60869, "37922828"],
    "polarity-steady": ["lost", 6480, 30400, "51af5046"],
  },
  "peg-solitaire": {
    "peg-level": ["won", 4, 5000, "50abaab2"],
    "peg-practice": ["won", 1, 12000, "a2898b0e"],
    "peg-english": ["won", 1, 30000, "1fa55e86"],
    "peg-random": ["lost", 5, 8000, "dc52a36d"],
    "peg-undo-and-hints": ["won", 1, 13000, "9e010224"],
  },
  "zombie-dice": {
    "dice-ladder": ["won", 4, 18000, "d52f0891"],
    "dice-column": ["won", 4, 77000, "a91151c4"],
    "dice-five-seats": ["lost", 6, 254000, "d0269800"],
    "dice-hint": ["lost", 4, 89100, "f41328d1"],
    "dice-seats": ["lost", 4, 40000, "f130a948"],
  },
  "arena": {
    "arena": ["lost", 0, 94650, "96f2be98"],
  },
  "liars-dice": {
    "liars-dice": ["lost", 0, 92000, "5cd7eabf"],
  },
  "blocks": {
    "blocks-marathon": ["lost", 21006, 90550, "69619d85"],
    "blocks-sprint": ["won", 42799, 42799, "604a0e1f"],
    "blocks-versus": ["won", 28, 36599, "5382fd1a"],
  },
  "mines": {
    "mines-challenge": ["won", 93000, 93000, "b53ffdd7"],
    "mines-classic": ["lost", 150220, 150220, "26c5dc06"],
  },
};

const SCORES = [
  "1 1map0kryv23 counter Ada won 59",
  "2 1map0kr2fhx counter Ada won 54",
  "1 1map0ks832m peg-solitaire Ada won 1 undo hint",
  "1 1map0ks6tjp polarity Ada lost 6480",
  "1 1map0ks049n snake Bo lost 14",
  "2 1map0ks1qg2 snake Ada lost 9",
  "3 1map0krz939 snake Ada lost 6",
  "1 1map0ks2qkf snake Ada lost 23 seed",
  "2 1map0ks39ar snake Ada lost 7 takeover",
  "1 1map0ks50xm snake perfect won 36 bot",
  "1 1map0ks42xd snake Ada lost 8 2026-01-01",
  "1 1map0ks7rj6 zombie-dice Ada lost 4 hint",
];

async function figuresOf(path, home) {
  const { result, time } = await ttycadeJson(["verify", path], { home });
  return [result.outcome, result.score, time, runLines(path).at(-1).sum];
}

for (const [game, runs] of Object.entries(RUNS)) {
  Deno.test(`the golden runs of ${game} give their results`, async () => {
    for (const [name, figures] of Object.entries(runs)) {
      assert.deepEqual(await figuresOf(goldenRun(name)), figures);
    }
  });

  soakTest(`${game}, installed as a plugin under another id, gives the same checksums`, async () => {
    const home = scratchFolder();
    cpSync(`${ROOT}plugins/${game}`, `${home}/twin`, { recursive: true });
    const manifest = JSON.parse(Deno.readTextFileSync(`${home}/twin/plugin.json`));
    Deno.writeTextFileSync(`${home}/twin/plugin.json`, JSON.stringify({ ...manifest, id: "twin" }));
    await succeeds("plugin add twin", { home });
    const [{ hash }] = await ttycadeJson(["plugin", "list"], { home });
    for (const [name, figures] of Object.entries(runs)) {
      const [header, ...entries] = runLines(goldenRun(name));
      const path = writeRun([{ ...header, game: "twin", package: hash }, ...entries]);
      assert.deepEqual(await figuresOf(path, home), figures);
    }
  });
}

for (const cache of ["with", "without"]) {
  Deno.test(`the golden data folder gives its scores and ranks ${cache} its cache`, async () => {
    const home = goldenHome();
    if (cache === "without") Deno.removeSync(`${home}/cache`, { recursive: true });
    const scores = JSON.parse(await succeeds("scores --json", { home }));
    assert.deepEqual(
      scores.map(({ rank, id, game, player, outcome, score, marks, daily }) =>
        [rank, id, game, player, outcome, score, ...marks, daily].join(" ").trim()
      ),
      SCORES,
    );
    const unfinished = (await ttycadeJson(["runs"], { home })).filter(({ finished }) => !finished);
    assert.deepEqual(unfinished.map(({ id }) => id), [STORED.unfinishedPegs, STORED.unfinishedSnake]);
  });
}

Deno.test("every run in the golden data folder verifies, a plugin's on the package that recorded it", async () => {
  const home = goldenHome();
  const [plugin] = await ttycadeJson(["plugin", "list"], { home });
  assert.deepEqual([plugin.id, plugin.version], ["counter", "2.0.0"]);
  assert.notEqual(runLines(`${home}/runs/${STORED.olderPackage}.jsonl`)[0].package, plugin.hash);
  const runs = await ttycadeJson(["runs"], { home });
  assert.equal(runs.length, 14);
  for (const { id, score } of runs) {
    assert.equal((await ttycadeJson(["verify", id], { home })).result?.score ?? null, score);
  }
});

Deno.test("the golden settings, last choices and unfinished runs are taken up", async () => {
  const home = goldenHome();
  const { name, theme, keys, options } = (await ttycadeJson(["config"], { home })).settings;
  assert.deepEqual({ name, theme, keys, options }, {
    name: "Ada",
    theme: "light",
    keys: { polarity: { flip: ["x", "tab"] } },
    options: { snake: { pace: "fast" } },
  });
  await using term = launch([], { home });
  await term.sees(/Continue +Peg/);
  term.send("down", "down", "down");
  await term.sees(/speed +8/i);
  await using snake = launch(["resume", "snake"], { home });
  await snake.sees(/0:04[^]*Paused/);
  const pegs = await succeeds("resume peg --plain", { home, input: "redo\n" });
  assert.deepEqual(pegs.match(/\d+ pegs left/g), ["12 pegs left", "11 pegs left"]);
});

Deno.test("an unfinished run of Zombie Dice in format 1 goes on to its result in that format", async () => {
  const home = scratchFolder();
  const path = `${home}/runs/old.jsonl`;
  cpSync(writeRun(runLines(goldenRun("dice-five-seats")).slice(0, 9)), path);
  const output = await succeeds("resume old --plain", { home, input: "y\n".repeat(200) });
  assert.match(output, /^Ada: .*Against \w+: won 0, lost 1\./m);
  const [header, ...entries] = runLines(path);
  assert.deepEqual([header.ttycade, entries.some(({ seat, result }) => seat ?? result?.seats)], [1, false]);
  assert.equal((await ttycadeJson(["verify", "old"], { home })).finished, true);
});

Deno.test("a score of the first release is still the one to beat, although the game has a new revision", async () => {
  const home = scratchFolder();
  cpSync(goldenRun("peg-english"), `${home}/runs/old.jsonl`);
  await succeeds("peg --plain", { home, input: "d2-d4\n" });
  await succeeds("end last", { home });
  const scores = await ttycadeJson(["scores"], { home });
  assert.deepEqual(scores.map(({ rank, revision, score }) => [rank, revision, score]), [[1, 1, 1], [
    2,
    2,
    31,
  ]]);
  assert.doesNotMatch(await succeeds("scores", { home }), /revision/);
  await using term = launch(["peg"], { home });
  await term.sees(/Best 1\b/);
});

Deno.test("the recorder refuses to record again", async () => {
  // Without leave to write or to spawn, even a recorder that had lost its guard could do no harm.
  const { code, stderr } = await ttycade(["run", "-RE", `${ROOT}tools/golden.ts`], {
    program: [Deno.execPath()],
  });
  assert.equal(code, 1);
  assert.match(stderr, /already recorded/);
});
