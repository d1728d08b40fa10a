import assert from "node:assert/strict";
import * as fc from "fast-check";
import { NOWHERE } from "../../../plugins/snake/board.ts";
import { readTimetable } from "../../../plugins/snake/bots/timetable.ts";
import { layTrack } from "../../../plugins/snake/bots/track.ts";
import { arrange, edit, play } from "./support.ts";
import { soakTest } from "../../support/soak.ts";

const LIMIT = 200_000;

const side = fc.integer({ min: 4, max: 11 });
const setups = fc.record({
  width: side,
  height: side,
  walls: fc.constantFrom("solid", "wrap"),
  food: fc.constantFrom("inner", "anywhere"),
  seed: fc.nat(),
});
const isEven = ({ width, height }) => width * height % 2 === 0;

function begin({ width, height, seed, ...options }) {
  return play({ bot: "perfect", seed: `${seed}`, options: { size: `${width}x${height}`, ...options } });
}

function finish(tester) {
  return tester.playOut(LIMIT).status;
}

Deno.test("perfect fills every board with an even number of cells", async () => {
  const property = fc.property(setups.filter(isEven), (setup) => {
    assert.equal(finish(begin(setup)).outcome, "won");
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

Deno.test("perfect fills long, thin boards", () => {
  for (const [width, height] of [[4, 61], [61, 4], [5, 60], [60, 5]]) {
    assert.equal(finish(begin({ width, height, seed: 1 })).outcome, "won");
  }
});

Deno.test("on an odd number of cells perfect ends at most one short", async () => {
  const property = fc.property(setups.filter((setup) => !isEven(setup)), (setup) => {
    const { outcome, score } = finish(begin(setup));
    assert.ok(outcome && score >= setup.width * setup.height - 1);
  });
  await fc.assert(property, { seed: 2, numRuns: 150 });
});

soakTest("perfect needs under 43,000 steps on 30×30, where the best published mean is 49,178", () => {
  const runs = [1, 2, 3, 4].map((seed) => begin({ width: 30, height: 30, food: "anywhere", seed }));
  assert.deepEqual(runs.map((tester) => finish(tester).outcome), Array(4).fill("won"));
  const mean = runs.reduce((sum, { run }) => sum + run.ticks, 0) / runs.length;
  assert.ok(mean < 43_000, `${mean} steps`);
});

Deno.test("perfect still wins when it keeps losing its memory", async () => {
  const property = fc.property(setups.filter(isEven), fc.integer({ min: 1, max: 20 }), (setup, span) => {
    const tester = begin(setup);
    const { run } = tester;
    while (!run.over && run.ticks < LIMIT) {
      tester.playOut(Math.max(run.ticks, run.moves) + span);
      edit(tester, {});
    }
    assert.equal(run.status.outcome, "won");
  });
  await fc.assert(property, { seed: 3, numRuns: 40 });
});

Deno.test("perfect wins from positions that it would never have made", () => {
  const row = (y, from, to) =>
    Array.from({ length: Math.abs(to - from) + 1 }, (_, at) => [from + Math.sign(to - from) * at, y]);
  const positions = {
    "one cell, facing against the streets": { body: [[0, 0]], heading: "left" },
    "wall to wall, against the streets": { body: row(2, 7, 0) },
    "a zigzag over half of the board": { body: [row(0, 7, 0), row(1, 0, 7), row(2, 7, 0)].flat() },
    "inside its own coil": { body: [row(3, 0, 5), [[5, 2], [5, 1]], row(0, 5, 1), [[1, 1], [2, 1]]].flat() },
    "across an open edge": { body: [row(4, 5, 7), row(4, 0, 3)].flat(), walls: "wrap" },
  };
  for (const [name, { walls = "solid", ...position }] of Object.entries(positions)) {
    for (const seed of ["a", "b", "c", "d", "e"]) {
      const tester = arrange({
        ...position,
        food: [6, 5],
        seed,
        bot: "perfect",
        options: { size: "8x6", walls },
      });
      assert.equal(finish(tester).outcome, "won", `${name}, seed ${seed}`);
    }
  }
});

Deno.test("perfect lets the game end when no step is left", () => {
  const body = [[2, 0], [1, 0], [1, 1], [0, 1], [0, 0]];
  assert.equal(finish(arrange({ body, food: [4, 2], bot: "perfect" })).outcome, "lost");
});

soakTest("a snake on the streets is sound exactly when it lies on a cycle through every cell", () => {
  for (const [width, height] of [[6, 4], [5, 4], [6, 5], [6, 6]]) {
    const track = layTrack({ width, height }).next().value;
    const exitsOf = (cell) =>
      [...track.exits.subarray(2 * cell, 2 * cell + 2)].filter((next) => next !== NOWHERE);
    const completes = (body) => {
      const exits = exitsOf(body.at(-1));
      const onward = exits.filter((next) => !body.includes(next)).map((next) => completes([...body, next]));
      const found = body.length === track.area ? exits.includes(body[0]) : onward.includes(true);
      assert.equal(readTimetable(track, body).soundAt === 0, found, `${width}x${height}: ${body}`);
      return found;
    };
    for (let tail = 0; tail < track.area; tail++) assert.ok(completes([tail]));
  }
});
