import assert from "node:assert/strict";
import * as fc from "fast-check";
import { createRandom } from "../../../core/sdk/mod.ts";
import { createBoard, isFree, NOWHERE, setLink } from "../../../plugins/snake/board.ts";
import { placeFood } from "../../../plugins/snake/food.ts";
import { bodyOf, stepTime } from "../../../plugins/snake/rules.ts";
import { arrange, edit, headOf, play, steps } from "./support.ts";

Deno.test("the snake waits in the middle, one cell long", () => {
  const tester = play().wait(5000);
  assert.deepEqual(headOf(tester), [19, 10]);
  assert.deepEqual(tester.status, { score: 1 });
  assert.equal(tester.run.due, undefined);
});

Deno.test("the standard board shrinks to a small window and fit fills a large one", () => {
  const sizeOf = ({ state: { board } }) => [board.width, board.height];
  assert.deepEqual(sizeOf(play({ size: { width: 200, height: 59 } })), [38, 20]);
  assert.deepEqual(sizeOf(play({ size: { width: 39, height: 11 } })), [17, 8]);
  assert.deepEqual(sizeOf(play({ size: { width: 200, height: 59 }, options: { size: "fit" } })), [98, 56]);
  assert.throws(() => play({ options: { size: "3x9" } }), /4x4 to 200x100/);
});

Deno.test("any direction starts play, by arrow or by Dvorak key, and Space heads right", () => {
  const firstSteps = [
    [["up", ","], [19, 9]],
    [["down", "o"], [19, 11]],
    [["left", "a"], [18, 10]],
    [["right", "e", "space"], [20, 10]],
  ];
  for (const [keys, head] of firstSteps) {
    for (const key of keys) assert.deepEqual(headOf(steps(play().press(key))), head, key);
  }
});

Deno.test("once started, Space, reversing and repeating do nothing and are not logged", () => {
  const tester = play().press("right").wait(50).press("space", "left", "right");
  assert.equal(tester.run.moves, 1);
  assert.equal(tester.notice, undefined);
  assert.deepEqual(headOf(steps(tester)), [20, 10]);
});

Deno.test("two turns within one step are taken on successive steps, and more are dropped", () => {
  const tester = play().press("right", "up", "left", "down", "right");
  assert.deepEqual([1, 2, 3].map(() => headOf(steps(tester))), [[19, 9], [18, 9], [17, 9]]);
});

Deno.test("typing does not move the next step", () => {
  const tester = play().press("right").wait(60).press("up").wait(64);
  assert.equal(tester.run.ticks, 0);
  assert.equal(tester.wait(1).run.ticks, 1);
});

Deno.test("each pace has its own step time, down to a floor", () => {
  const times = (pace) => [1, 9, 55, 56, 500].map((length) => stepTime(pace, length));
  assert.deepEqual(times("normal"), [125, 117, 71, 70, 70]);
  assert.deepEqual(times("slow"), [188, 176, 107, 105, 105]);
  assert.deepEqual(times("fast"), [75, 70, 43, 42, 42]);
  assert.deepEqual(times("original"), [100, 20, 10, 10, 10]);
});

Deno.test("eating adds one cell, leaves the tail in place and quickens the next step", () => {
  const tester = steps(arrange({ body: [[0, 1], [1, 1]], food: [2, 1], options: { pace: "original" } }));
  assert.deepEqual(bodyOf(tester.state), [6, 7, 8]);
  assert.equal(tester.status.score, 3);
  assert.equal(tester.run.due - tester.run.now, 50);
});

Deno.test("each wall ends the game, with the length from before the fatal step", () => {
  for (const [key, safeSteps] of [["up", 10], ["down", 9], ["left", 19], ["right", 18]]) {
    const tester = steps(edit(play(), { food: 0 }).press(key), 99);
    assert.deepEqual(tester.status, {
      score: 1,
      outcome: "lost",
      headline: "GAME OVER",
      stats: { Area: "0%", Steps: safeSteps },
    });
  }
});

Deno.test("with wrap, each edge leads to the opposite one", () => {
  for (
    const [key, count, head] of [["up", 11, [19, 19]], ["down", 10, [19, 0]], ["left", 20, [37, 10]], [
      "right",
      19,
      [0, 10],
    ]]
  ) {
    assert.deepEqual(headOf(steps(play({ options: { walls: "wrap" } }).press(key), count)), head);
  }
});

Deno.test("the tail's cell counts as body", () => {
  const square = [[1, 1], [2, 1], [2, 2], [1, 2]];
  const turnUp = (body) => steps(arrange({ body, food: [4, 1] }).press("up")).status;
  assert.equal(turnUp(square).outcome, "lost");
  assert.equal(turnUp(square).score, 4);
  assert.equal(turnUp(square.slice(1)).outcome, undefined);
});

Deno.test("a full board wins", () => {
  const rows = [0, 1, 2, 3].flatMap((y) => [0, 1, 2, 3].map((x) => [y % 2 ? 3 - x : x, y]));
  const tester = steps(arrange({ body: rows.slice(0, -1), food: [0, 3], options: { size: "4x4" } }));
  assert.equal(tester.status.outcome, "won");
  assert.equal(tester.status.score, 16);
});

Deno.test("food falls on every cell that its rule allows, and on no other", () => {
  const random = createRandom("food");
  const landings = (rule, taken) => {
    const board = createBoard({ width: 4, height: 4 }, false);
    for (const cell of taken) setLink(board, cell, "up");
    return [...new Set(Array.from({ length: 400 }, () => placeFood(board, rule, random)))].sort((a, b) =>
      a - b
    );
  };
  const all = [...Array(16).keys()];
  const except = (cells) => all.filter((cell) => !cells.includes(cell));
  assert.deepEqual(landings("inner", [5]), [6, 9, 10]);
  assert.deepEqual(landings("inner", [5, 6, 9, 10, 0]), except([5, 6, 9, 10, 0]));
  assert.deepEqual(landings("anywhere", [5]), except([5]));
  assert.deepEqual(landings("anywhere", except([3])), [3]);
  assert.deepEqual(landings("inner", all), [NOWHERE]);
});

Deno.test("a move that is no direction is refused and changes nothing", () => {
  for (const tester of [play(), play().press("up")]) {
    const before = tester.run.machine.checksum();
    for (const move of ["north", "toString", "", 1, true, ["up"], { up: 1 }]) {
      assert.equal(tester.move(move), "A move is up, down, left, right or start.");
    }
    assert.equal(tester.run.machine.checksum(), before);
  }
});

Deno.test("the listed moves are the turns that would be accepted", () => {
  const names = (tester) => tester.moves().map(({ name }) => name);
  const tester = play();
  assert.deepEqual(names(tester), ["up", "right", "down", "left", "start"]);
  assert.deepEqual(names(tester.press("up")), ["right", "left"]);
  assert.deepEqual(names(tester.press("left")), ["up", "down"]);
  assert.deepEqual(names(tester.press("down")), []);
});

Deno.test("under any keys the board holds just the snake, and the log replays", async () => {
  const keys = fc.array(fc.constantFrom("up", "down", "left", "right", "space", "wait", "wait"), {
    minLength: 60,
    maxLength: 120,
  });
  const property = fc.property(fc.nat(), fc.constantFrom("solid", "wrap"), keys, (seed, walls, typed) => {
    const tester = play({ seed: `${seed}`, options: { size: "5x4", walls } });
    for (const key of typed) {
      const { state } = key === "wait" ? tester.wait(130) : tester.press(key);
      const body = bodyOf(state);
      assert.equal(body.at(-1), state.head);
      assert.ok(!body.includes(state.food));
      const taken = [...Array(20).keys()].filter((cell) => !isFree(state.board, cell));
      assert.deepEqual(taken, body.sort((a, b) => a - b));
    }
    assert.equal(tester.replayed().machine.checksum(), tester.run.machine.checksum());
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
