import assert from "node:assert/strict";
import {
  contains,
  createRandom,
  finalHeading,
  indexAt,
  isPoint,
  joint,
  neighbors,
  pointAt,
  points,
  progress,
  queueTurn,
  samePoint,
  step,
} from "ttycade/sdk";
import { SeededRandom } from "../../../core/sdk/random.ts";

Deno.test("the generator is xoshiro128**", () => {
  const random = new SeededRandom("");
  random.state = [1, 2, 3, 4];
  assert.deepEqual([0, 0, 0, 0].map(() => random.next() * 2 ** 32), [11520, 0, 5927040, 70819200]);
});

Deno.test("similar seeds give unrelated, even streams", () => {
  const counts = Array(6).fill(0);
  for (let seed = 0; seed < 6000; seed++) counts[createRandom(`game/${seed}`).int(6)]++;
  assert.ok(counts.every((count) => Math.abs(count - 1000) < 100), String(counts));
});

Deno.test("a shuffle reaches every order equally often", () => {
  const random = createRandom("shuffle");
  const counts = Map.groupBy(
    Array.from({ length: 6000 }, () => random.shuffle([1, 2, 3]).join("")),
    (order) => order,
  );
  assert.equal(counts.size, 6);
  assert.ok([...counts.values()].every(({ length }) => Math.abs(length - 1000) < 100));
});

Deno.test("asking for one of nothing is an error", () => {
  assert.throws(() => createRandom("").pick([]), /not empty/);
  assert.throws(() => createRandom("").int(0), /at least 1/);
});

Deno.test("the turn queue takes two turns, and no repeat or reversal", () => {
  const queue = [];
  const taken = ["right", "left", "up", "down", "left", "down"].map((turn) =>
    queueTurn(queue, "right", turn)
  );
  assert.deepEqual(taken, [false, false, true, false, true, false]);
  assert.equal(finalHeading(queue, "right"), "left");
});

Deno.test("grid helpers keep to the board", () => {
  assert.deepEqual(step({ x: 1, y: 1 }, "up", 2), { x: 1, y: -1 });
  assert.equal(contains({ width: 2, height: 2 }, { x: 2, y: 0 }), false);
  assert.deepEqual(neighbors({ width: 3, height: 2 }, { x: 0, y: 0 }), [{ x: 1, y: 0 }, { x: 0, y: 1 }, {
    x: 1,
    y: 1,
  }]);
  assert.deepEqual([
    joint(["up", "right"]),
    joint(["left", "down"], "round"),
    joint(["left", "right"], "double"),
  ], ["┗", "╮", "═"]);
});

Deno.test("progress runs from 0 to 1", () => {
  assert.deepEqual([50, 150, 900].map((time) => progress(time, 100, 200)), [0, 0.25, 1]);
});

Deno.test("points are listed row by row, and junk is no point", () => {
  assert.deepEqual(points({ width: 2, height: 2 }).findIndex((point) => samePoint(point, { x: 0, y: 1 })), 2);
  assert.deepEqual([{ x: 1, y: -2 }, { x: 1.5, y: 0 }, { x: 1 }, null, "x", [1, 2]].map(isPoint), [
    true,
    false,
    false,
    false,
    false,
    false,
  ]);
});

Deno.test("pointAt and indexAt count a board row by row", () => {
  const board = { width: 3, height: 2 };
  assert.deepEqual(pointAt(board, 5), { x: 2, y: 1 });
  assert.deepEqual(points(board).map((point) => indexAt(board, point)), [0, 1, 2, 3, 4, 5]);
});
