import assert from "node:assert/strict";
import { builtinGame } from "../../../core/catalog/builtins.ts";
import { startGame } from "../../../core/screens/play/start.ts";
import { Stage } from "../../support/stage.ts";
import { succeeds } from "../cli/support.ts";
import { toyGame } from "../../support/toy.ts";
import { playToy } from "./support.ts";

const HEADLINE = "Everything went remarkably well this time around";
const STATS = { "Longest unbroken streak": "twenty-seven throws", Luck: 1234567 };

/** It fills whatever canvas it gets, and says how large that is. */
const filler = (status = {}) =>
  toyGame({
    draw: ({ canvas }) => {
      canvas.fill(canvas.bounds, "%");
      canvas.text(0, 0, `${canvas.width}x${canvas.height}`);
    },
    status: ({ state }) => ({ score: 5, ...state.over && { outcome: "won", ...status } }),
  }, { minSize: [39, 11] });

Deno.test("at any size the results cover nothing of the game, and cut no word", async () => {
  using stage = await playToy(filler({ headline: HEADLINE, stats: STATS }));
  await stage.press("e");
  const words = new Set(
    stage.text.match(/[A-Za-z][\w-]*/g).concat("Enter More Scroll Choose Select Esc See game".split(" ")),
  );
  for (const word of `${HEADLINE} ${Object.entries(STATS)[0].join(" ")}`.split(" ")) {
    assert.ok(words.has(word), word);
  }
  for (const width of [39, 45, 66, 67, 72, 80, 250]) {
    for (const height of [12, 13, 14, 16, 19, 24, 70]) {
      await stage.resize(width, height);
      const [size, columns, rows] = /^(\d+)x(\d+)/.exec(stage.lines[0]);
      assert.ok(columns >= 39 && rows >= 11, stage.text);
      assert.equal(stage.text.match(/%/g).length + size.length, columns * rows, stage.text);
      assert.match(stage.text, /Everything went/);
      for (const word of stage.text.slice(size.length).match(/[A-Za-z][\w-]*/g)) {
        assert.ok(words.has(word), `${word} in\n${stage.text}`);
      }
    }
  }
});

Deno.test("in the smallest window the results are one row, whose keys work and which opens to all", async () => {
  using stage = await playToy(filler(), {}, { width: 39, height: 12 });
  await stage.press("e");
  assert.equal(stage.lines[11], " You win  Total 5           Enter More");
  await stage.press("r", "e", "enter");
  assert.match(stage.text, /Rank 2 of 2[^]*▸ Play again/);
});

Deno.test("a wide picture keeps its width, with the results in a strip below", async () => {
  const wide = toyGame({ draw: ({ canvas }) => canvas.text(0, 0, "=".repeat(60)) });
  using stage = await playToy(wide, {}, { width: 70, height: 9 });
  await stage.press("e", "right");
  assert.deepEqual(stage.lines.map((line) => line.trim()), [
    "=".repeat(60),
    "",
    "",
    "",
    "",
    `${"─".repeat(31)} You win ${"─".repeat(30)}`,
    "Total 0  Time 0:00  Rank 1 of 1",
    "Play again r ▸ Undo u   Watch the replay   Share c   Quit q",
    "←→ Choose  Enter Select  Esc See the game",
  ]);
});

Deno.test("a picture that fills the window gives up a few rows, not half its columns", async () => {
  using stage = await playToy(filler());
  await stage.press("e");
  assert.match(stage.lines[0], /^80x21%/);
});

Deno.test("only a score that beats an earlier one is a new best", async () => {
  using stage = await playToy(toyGame());
  await stage.press("e");
  assert.doesNotMatch(stage.text, /New best/);
  await stage.press("r", " ", "e");
  assert.match(stage.text, /New best![^]*Rank 1 of 2/);
  await stage.press("r", "e");
  assert.doesNotMatch(stage.text, /New best/);
});

Deno.test("a level is named, its results show par, and a win offers the next", async () => {
  const levels = [{ id: "a", name: "Foothills", par: 1, options: {} }, {
    id: "b",
    name: "Peak",
    locked: true,
    options: {},
  }];
  using stage = await playToy(toyGame({}, { api: 2, levels }), { level: "1" });
  assert.match(stage.lines.at(-1), /^ Level 1 /);
  await stage.press(" ", "escape");
  await stage.click("End and take the score");
  await stage.press("y");
  assert.match(stage.text, /Ended early[^]*Level 1: Foothills[^]*Par +1 /);
  assert.doesNotMatch(stage.text, /Next level/);
  await stage.press("r", " ", " ", "e");
  assert.match(stage.text, /Par +1, beaten![^]*▸ Next level/);
  await stage.press("enter");
  assert.match(stage.lines.at(-1), /^ Level 2 /);
  await stage.press("e");
  assert.doesNotMatch(stage.text, /Next level|Par/);
});

Deno.test("a daily game shows the streak, and a later attempt that it is practice", async () => {
  using stage = await playToy(toyGame(), { daily: true });
  assert.match(stage.lines.at(-1), /^ Daily /);
  await stage.press("e");
  assert.match(stage.text, /Daily: 1-day streak/);
  await stage.press("r");
  assert.match(stage.lines.at(-1), /^ Practice /);
  await stage.press("e", "c");
  assert.match(
    stage.terminal.clipboard,
    /^Toy, the daily for [\d-]+\nWon! Total 0, played for 0:00\. Practice\./,
  );
  await stage.press("escape");
  assert.match(stage.text, /Practice/);
  assert.doesNotMatch(stage.text, /streak/);
});

Deno.test("the pause menu ends a game after asking, and its score is stored", async () => {
  using stage = await playToy(toyGame(), { typed: { period: "100" } });
  await stage.press("escape");
  assert.doesNotMatch(stage.text, /End and take/, "there is no score before the first move");
  await stage.press("escape", " ", "escape");
  await stage.click("End and take the score");
  await stage.press("n");
  assert.equal(await stage.session.player.runs.count({ finished: true }), 0);
  await stage.wait(1500);
  await stage.press("escape");
  await stage.click("End and take the score");
  await stage.press("y");
  const [{ result }] = await stage.session.player.runs.list();
  assert.match(stage.text, new RegExp(`Ended early[^]*Total +${result.score} `));
  assert.ok(result.score > 0);
});

Deno.test("a puzzle that is ranked by time is hidden while its clock is stopped", async () => {
  for (const unit of ["time", undefined]) {
    using stage = await playToy(toyGame({}, { api: 2, score: { label: "Time", better: "lower", unit } }));
    await stage.press(" ", "escape");
    assert.equal(stage.text.includes("Total"), !unit);
    await stage.press("escape");
    assert.match(stage.text, /Total/);
  }
});

Deno.test("a race that is ended early shows how long it was played, wherever it is listed", async () => {
  using stage = await Stage.open((session) => startGame(session, builtinGame("mines"), { seed: "a" }));
  await stage.press(" ");
  await stage.wait(7000);
  await stage.press("escape");
  await stage.click("End and take");
  await stage.press("y");
  await stage.wait(5000);
  assert.match(stage.text, /Ended early[^]*Time +0:07\.00/);
  for (const command of ["runs", "scores"]) {
    assert.match(await succeeds(command, { home: stage.home }), /0:07\.00/);
  }
});

Deno.test("a take-over of the daily game is practice, and claims no streak", async () => {
  using stage = await playToy(toyGame(), { daily: true });
  await stage.press(" ", " ", "e");
  assert.match(stage.text, /Daily: 1-day streak/);
  stage.session.player.arcade.catalog.loadFor = () => stage.session.player.arcade.catalog.get("toy").load();
  await stage.click("Watch the replay");
  await stage.press("t");
  assert.match(stage.lines.at(-1), /^ Practice/);
  await stage.press("e");
  assert.match(stage.text, /Practice: does not count[^]*a take-over/);
  assert.doesNotMatch(stage.text, /streak/);
});

Deno.test("a snake's board keeps its size and all its rows above the results", async () => {
  for (const id of ["snake", "polarity"]) {
    using stage = await Stage.open((session) => startGame(session, builtinGame(id), { seed: "a" }));
    await stage.press("down");
    await stage.wait(20_000);
    const withResults = stage.lines;
    assert.match(stage.text, /GAME OVER[^]*Rank 1 of 1[^]*▸ Play again/);
    await stage.press("escape");
    assert.deepEqual(withResults.slice(0, 20), stage.lines.slice(2, 22), id);
  }
});
