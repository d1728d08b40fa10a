import assert from "node:assert/strict";
import { Failure } from "../../../core/base/errors.ts";
import { openScores } from "../../../core/screens/scores/scores.ts";
import { openStats } from "../../../core/screens/scores/stats.ts";
import { scratchFolder } from "../../support/cli.ts";
import { Stage } from "../../support/stage.ts";
import { goldenHome } from "../cli/support.ts";
import { ending, header, moves, storeIn, unexpected } from "../store/support.ts";

const END = "\x1b[F";

async function homeWith(runs) {
  const home = scratchFolder();
  const store = storeIn(home);
  for (const [score, changes] of runs) {
    await store.create(header(changes), unexpected, [...moves(1), ending(score)]).close();
  }
  return home;
}

function rows(stage) {
  return stage.lines.map((line) => line.replace(/ +/g, " ").trim()).filter((line) => !/^│?$/.test(line));
}

Deno.test("scores open on the last run's mode, with days, levels and revisions each in a group", async () => {
  const home = await homeWith([
    [1, { daily: "2030-01-30" }],
    [2, { daily: "2030-01-31" }],
    [3, { ttycade: 2, level: "cave" }],
    [4, { revision: 2 }],
    [5, { marks: ["seed"] }],
    [6],
    [7],
  ].map(([score, changes]) => [score, { package: "ab", ...changes }]));
  using stage = await Stage.open(openScores, { home });
  assert.deepEqual(rows(stage).slice(1, -1), [
    "▸ Size 8x5 2 │ size 8x5",
    "Size 8x5* 1 │",
    "Daily 2 › │ # Player Score Time Date",
    "Levels 1 › │ 1 Ada 7 0:09 2030-01-31",
    "Other revisions 1 › │ 2 Ada 6 0:09 2030-01-31",
    "* marked runs │",
  ]);
  await stage.press("down", "down", "enter", "down");
  assert.match(stage.text, /Scores › walk › Daily[^]*daily 2030-01-30[^]*1 +Ada +1 /);
  await stage.press("escape", "escape");
  assert.match(stage.text, /▸ walk +7 ›/);
  await stage.press("t");
  assert.match(stage.text, /Stats › walk[^]*7 games[^]*Mon[^]*Score in walk/);
});

Deno.test("a small window shows the list or the table, and a long table loads as it scrolls", async () => {
  const home = await homeWith(Array.from({ length: 105 }, (_, at) => [200 - at]));
  using stage = await Stage.open(openScores, { home, width: 39, height: 12 });
  assert.deepEqual(rows(stage).slice(1, -1), ["▸ Size 8x5 105"]);
  await stage.press("enter", END, END);
  assert.match(stage.text, /▲ [^]*▸ 105 +Ada +96 [^]*105\/105/);
});

Deno.test("a deletion can be undone at once, or later from the deleted runs", async () => {
  using stage = await Stage.open(openScores, { home: await homeWith([[6], [7]]) });
  const scores = async () => (await stage.session.player.runs.list()).map(({ result }) => result.score);
  await stage.press("enter", "x");
  assert.match(stage.text, /▸ 1 +Ada +6[^]*Deleted\. Press u/);
  await stage.press("u");
  assert.deepEqual(await scores(), [7, 6]);
  await stage.press("x", "x");
  assert.match(stage.text, /▸ Deleted +2/);
  await stage.press("enter", "down", "enter");
  assert.deepEqual(await scores(), [6]);
});

Deno.test("an unfinished run can be ended, and the screen follows what other screens did", async () => {
  using stage = await Stage.open(openScores, { home: goldenHome() });
  const { runs } = stage.session.player;
  const unfinished = await runs.count({ finished: false });
  await stage.press("left", "left", END, "enter", "e", "n");
  assert.equal(await runs.count({ finished: false }), unfinished);
  await stage.press("e", "y");
  assert.match(stage.text, new RegExp(`Unfinished +${unfinished - 1}[^]*Ended early`));

  await stage.press("t");
  await runs.create(header(), unexpected, moves(1)).close();
  await stage.press("escape");
  assert.match(stage.text, new RegExp(`Unfinished +${unfinished}`));
});

Deno.test("scores that cannot be read again say so, and can still be left", async () => {
  using stage = await Stage.open(openScores, { home: await homeWith([[6]]) });
  await stage.press("t");
  stage.session.player.runs.leaderboards = () => Promise.reject(new Failure("The database is away."));
  await stage.press("escape");
  assert.match(stage.text, /1 +Ada +6[^]*The database is away/);
  await stage.press("q");
  assert.deepEqual(stage.ending, { code: 0 });
});

Deno.test("a wide window shows the lists above this one, which take clicks, and a bar for each score", async () => {
  const home = await homeWith([[8, { game: "hop" }], [2], [8]]);
  using stage = await Stage.open(openScores, { home, width: 160, height: 40 });
  const [best, second] = stage.text.match(/━+/g).map(({ length }) => length);
  assert.equal(second, Math.round(best / 4));
  assert.match(stage.text, /• walk +2 ›[^]*▸ Size 8x5|▸ Size 8x5[^]*• walk +2 ›/);
  await stage.click("hop");
  assert.match(stage.text, /▸ hop +1 ›/);
  assert.doesNotMatch(stage.text, /▸ Size/);
});

Deno.test("stats plot one game in a small window, and every game in a large one", async () => {
  const home = await homeWith([[8, { game: "hop" }], [2], [8]]);
  using stage = await Stage.open(openStats, { home });
  assert.deepEqual(stage.text.match(/Score in \w+/g), ["Score in walk"]);
  await stage.press(END);
  assert.match(stage.lines.at(-2), /^ hop +1 game/);
  await stage.resize(250, 70);
  assert.deepEqual(stage.text.match(/Score in \w+/g), ["Score in walk", "Score in hop"]);
  assert.match(stage.text, /Games +Won +Minutes/);
});
