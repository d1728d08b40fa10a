import { pointAt } from "../../../core/sdk/grid.ts";
import { bodyCells, isSolid, WALL } from "../../../plugins/polarity/board.ts";
import { alter, headOf, itemsOf, play, playing, STEP } from "./support.ts";
import assert from "node:assert/strict";
import * as fc from "fast-check";

const STEADY = { options: { turns: "steady" } };
const OPEN = ["........", "........", ">>@.....", "........", "........"];
const ALONG_THE_TOP = [">>@.....", "........", "........"];

/** A snake of one cell at the start of a row, on a board so tall that new items land elsewhere. */
function facing(row) {
  return playing([`@${row}`, ...Array(9).fill(".".repeat(row.length + 1))], { state: { growth: 2 } });
}

function lengths(tester, steps) {
  return [tester.state.length, ...Array.from({ length: steps }, () => tester.wait(STEP).state.length)];
}

Deno.test("unsteered, the snake eats on step 21 and dies on step 29", () => {
  const tester = play();
  assert.deepEqual([tester.state.board.width, tester.state.board.height, ...headOf(tester)], [39, 22, 9, 11]);
  assert.equal(tester.press("space").wait(20 * STEP).status.score, 0);
  assert.equal(tester.wait(STEP).status.score, 10);
  assert.equal(tester.wait(7 * STEP).status.outcome, undefined);
  assert.deepEqual(tester.wait(STEP).status, {
    score: 10,
    outcome: "lost",
    headline: "GAME OVER",
    stats: { "Area": "0%", "Max chain": 0, "Grade": "Dot eater", "Chains": 0, "Length": 5 },
  });
  assert.deepEqual(pointAt(tester.state.board, tester.state.hit), { x: 38, y: 11 });
});

Deno.test("a fitted board has the original's size for the window", () => {
  for (const [columns, rows] of [[39, 12], [80, 24], [81, 25], [250, 70]]) {
    const { board } = play({ options: { size: "fit" }, size: { width: columns, height: rows - 1 } }).state;
    assert.deepEqual([board.width, board.height], [Math.floor((columns - 1) / 2), rows - 2]);
  }
});

Deno.test("the snake grows one cell a step, by two for each item", () => {
  assert.deepEqual(lengths(facing("....L....."), 7), [1, 2, 3, 3, 3, 4, 5, 5]);
  assert.deepEqual(lengths(facing("....LL...."), 9), [1, 2, 3, 3, 3, 4, 5, 6, 7, 7]);
  assert.deepEqual(lengths(facing("L........."), 5), [1, 2, 3, 4, 5, 5]);
});

Deno.test("nothing moves before the first key, and Space then starts without flipping", () => {
  const tester = play().wait(5000);
  assert.deepEqual(headOf(tester), [9, 11]);
  assert.equal(tester.press("space").state.polarity, "light");
  assert.deepEqual([headOf(tester.wait(STEP - 1)), headOf(tester.wait(1))], [[9, 11], [10, 11]]);
});

Deno.test("any of the four directions starts play, with either kind of turn", () => {
  for (const [key, place] of Object.entries({ up: [9, 10], down: [9, 12], left: [8, 11], right: [10, 11] })) {
    assert.deepEqual(headOf(play().press(key)), place);
    assert.deepEqual(headOf(play(STEADY).press(key).wait(STEP)), place);
  }
});

Deno.test("Space, Enter and f flip colour without a step, and no other key does", () => {
  const tester = playing(OPEN).wait(STEP - 1);
  const colours = ["space", "enter", "f", "x", "tab", "z"].map((key) => tester.press(key).state.polarity);
  assert.deepEqual(colours, ["dark", "light", "dark", "dark", "dark", "dark"]);
  assert.deepEqual([headOf(tester), headOf(tester.wait(1))], [[3, 3], [4, 3]]);
});

Deno.test("a turn steps at once and restarts the timer, so the heading's key dashes", () => {
  const tester = playing(OPEN).wait(150);
  assert.deepEqual(headOf(tester.press("right", "right", "up")), [5, 2]);
  assert.deepEqual([headOf(tester.wait(STEP - 1)), headOf(tester.wait(1))], [[5, 2], [5, 1]]);
});

Deno.test("a turn toward wall or body is ignored and leaves the timer alone", () => {
  const tester = playing(ALONG_THE_TOP).wait(150).press("up", "left");
  assert.deepEqual([headOf(tester), tester.notice, headOf(tester.wait(50))], [[3, 1], undefined, [4, 1]]);
});

Deno.test("a turn toward an item is accepted, even one that kills", () => {
  const rows = [">>@...", "..D..."];
  const { state, status } = playing(rows).press("down");
  assert.deepEqual([status.outcome, status.stats.Length], ["lost", 3]);
  assert.deepEqual(pointAt(state.board, state.hit), { x: 3, y: 2 });
  assert.deepEqual(playing(rows).press("space", "down").status, { score: 10 });
});

Deno.test("the tail's cell kills, though the tail was about to leave it", () => {
  const { state, status } = playing([".@v...", ".^<..."]).wait(STEP);
  assert.deepEqual([status.outcome, state.hit], ["lost", state.tail]);
});

Deno.test("steady turns wait, two at most, and are taken on successive steps", () => {
  const tester = playing(OPEN, STEADY).wait(150).press("right", "left", "up", "left", "down");
  assert.deepEqual(headOf(tester), [3, 3]);
  assert.deepEqual([50, STEP, STEP].map((time) => headOf(tester.wait(time))), [[3, 2], [2, 2], [1, 2]]);
});

Deno.test("a steady turn is judged when it is taken", () => {
  const blocked = playing(ALONG_THE_TOP, STEADY).press("up", "left").wait(STEP);
  assert.deepEqual([headOf(blocked), blocked.state.queue], [[4, 1], []]);
  // Left is the body when it is typed, and floor a step later.
  assert.deepEqual(headOf(playing(ALONG_THE_TOP, STEADY).press("down", "left").wait(2 * STEP)), [2, 2]);
});

Deno.test("a fractional period does not drift", () => {
  for (const [speed, steps, time] of [[3, 21, 7000], [7, 28, 4000], [0.3, 3, 10_000], [0.1, 2, 20_000]]) {
    const tester = play({ options: { speed } }).press("space");
    assert.deepEqual([tester.wait(time - 1).run.ticks, tester.wait(1).run.ticks], [steps - 1, steps]);
  }
});

Deno.test("a triple pulses until the tail next moves", () => {
  const tester = facing("..LLL.........").wait(4 * STEP);
  const pulses = Array.from({ length: 5 }, () => tester.wait(STEP).state.pulsing);
  assert.deepEqual([pulses, tester.status.score], [[true, true, true, true, false], 130]);
});

Deno.test("leaving no floor and no item wins", () => {
  const tester = playing(["v<<<<<", ">>>@LD"]).wait(STEP);
  assert.equal(tester.status.outcome, undefined);
  const { outcome, headline, stats } = tester.press("space").wait(STEP).status;
  assert.deepEqual([outcome, headline, stats.Area, stats.Length], ["won", "BOARD FILLED", "100%", 12]);
});

Deno.test("the result has the area rounded down, and the chain figures", () => {
  const tester = playing(["......", "..>>>@", "......", "......"]);
  alter(tester, ({ tally }) => Object.assign(tally, { score: 510, chain: 1, maxChain: 2, chains: 3 }));
  const expected = { "Area": "16%", "Max chain": 2, "Grade": "C", "Chains": 3, "Length": 4 };
  assert.deepEqual(tester.wait(STEP).status.stats, expected);
});

Deno.test("what is not a move is refused with the moves that are, and changes nothing", () => {
  for (const [tester, untimely, timely] of [[play(), "flip", "start"], [playing(OPEN), "start", "flip"]]) {
    const before = tester.state;
    for (const move of [untimely, "UP", "constructor", 1, ["up"], {}]) {
      assert.equal(tester.move(move), `A move here is up, down, left, right or ${timely}.`);
    }
    assert.deepEqual(tester.state, before);
  }
});

Deno.test("under any keys the snake stays whole, listed moves are the legal ones, and the run replays", () => {
  const acts = fc.constantFrom("up", "down", "left", "right", "flip", "start", 70, STEP);
  const games = fc.record({
    seed: fc.string(),
    turns: fc.constantFrom("instant", "steady"),
    script: fc.array(acts, { maxLength: 120, size: "max" }),
  });
  const property = fc.property(games, ({ seed, turns, script }) => {
    const tester = play({ seed, options: { size: "9x7", turns } });
    for (const act of script) {
      if (tester.run.over) break;
      const listed = tester.moves().some(({ move }) => move === act);
      if (typeof act === "number") tester.wait(act);
      else assert.equal(tester.move(act) === undefined, listed);
      const { board, head, tail, length, growth, serial } = tester.state;
      const body = bodyCells(board, tail, length);
      const solid = [...board.cells.keys()].filter((cell) =>
        isSolid(board, cell) && board.cells[cell] !== WALL
      );
      assert.equal(body.at(-1), head);
      assert.deepEqual(body.sort((a, b) => a - b), solid);
      assert.equal(length + growth, 3 + 2 * (serial - 3 - itemsOf(board).length));
    }
    assert.equal(tester.replayed().machine.checksum(), tester.run.machine.checksum());
  });
  fc.assert(property, { seed: 3, numRuns: 150 });
});
