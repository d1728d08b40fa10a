import assert from "node:assert/strict";
import { analyzed, cells } from "./support.ts";

const STEPS = JSON.parse(Deno.readTextFileSync(new URL("../../fixtures/arena-steps.json", import.meta.url)));

/** One step on 7×7, in Battlesnake's coordinates. Each snake is `[body, move, health]`, and they are a, b, c. */
function after(snakes, { rules = "standard", food = "", hazards = "" } = {}) {
  const board = {
    width: 7,
    height: 7,
    food: cells(food),
    hazards: cells(hazards),
    snakes: snakes.map(([body, _, health = 50], at) => ({ id: "abc"[at], health, body: cells(body) })),
  };
  const moves = Object.fromEntries(snakes.map(([_, move], at) => ["abc"[at], move]));
  return analyzed([{ rules, board, moves }])[0];
}

Deno.test("all 201 steps agree with Battlesnake's engine", () => {
  assert.equal(STEPS.length, 201);
  const questions = STEPS.map(({ after: _, ...question }) => question);
  assert.deepEqual(analyzed(questions), STEPS.map(({ after }) => after));
});

Deno.test("each layer of hazard takes 14, unless there is food on it", () => {
  const into = (health, setting) => after([["1,1 0,1 0,0", "right", health]], setting);
  assert.equal(into(50, { hazards: "2,1" }).snakes[0].health, 35);
  assert.equal(into(50, { hazards: "2,1 2,1 2,1" }).snakes[0].health, 7);
  assert.equal(into(16, { hazards: "2,1" }).snakes[0].health, 1);
  for (const health of [15, 1]) {
    assert.deepEqual(into(health, { hazards: "2,1" }).eliminated, { a: "hazard" });
  }
  assert.deepEqual(into(1, { hazards: "2,1 2,1", food: "2,1" }), {
    snakes: [{ id: "a", health: 100, body: cells("2,1 1,1 0,1 0,1") }],
    food: [],
    eliminated: {},
  });
});

Deno.test("starving comes before the wall, and a snake that starves is no obstacle", () => {
  assert.deepEqual(after([["0,1 1,1 2,1", "left", 1]]).eliminated, { a: "out-of-health" });
  const crossing = (health) => after([["3,3 2,3 1,3", "right", health], ["3,2 3,1 3,0", "up"]]).eliminated;
  assert.deepEqual(crossing(1), { a: "out-of-health" });
  assert.deepEqual(crossing(2), { b: "snake-collision" });
});

Deno.test("a snake that collides still stops another in the same step", () => {
  assert.deepEqual(after([["2,3 1,3 0,3", "right"], ["3,3 4,3 5,3", "left"]]).eliminated, {
    a: "snake-collision",
    b: "snake-collision",
  });
});

Deno.test("heads that meet on food all eat it, and only a longest one survives", () => {
  const snakes = [["2,3 1,3 0,3", "right"], ["4,3 5,3 6,3", "left"], ["3,2 3,1 3,0 2,0", "up"]];
  const { eliminated, food, snakes: [survivor] } = after(snakes, { food: "3,3 6,6" });
  assert.deepEqual([eliminated, food], [{ a: "head-collision", b: "head-collision" }, cells("6,6")]);
  assert.equal(survivor.body.length, 5);
});

Deno.test("a tail makes way, unless its snake has just eaten", () => {
  assert.deepEqual(after([["1,1 1,2 2,2 2,1", "right"]]).eliminated, {});
  assert.deepEqual(after([["1,1 1,2 2,2 2,1 2,1", "right"]]).eliminated, { a: "snake-self-collision" });
});

Deno.test("every edge joins its opposite in wrapped, and is a wall otherwise", () => {
  const edges = [["0,3", "left", "6,3"], ["6,3", "right", "0,3"], ["3,6", "up", "3,0"], [
    "3,0",
    "down",
    "3,6",
  ]];
  for (const [from, move, to] of edges) {
    assert.deepEqual(after([[from, move]], { rules: "wrapped" }).snakes[0].body, cells(to));
    assert.deepEqual(after([[from, move]], { rules: "royale" }).eliminated, { a: "wall-collision" });
  }
});

Deno.test("constrictor clears the food, heals, and doubles a tail only once", () => {
  const step = (body) => after([[body, "up"]], { rules: "constrictor", food: "6,6" });
  assert.deepEqual(step("1,1 1,1 1,1"), {
    snakes: [{ id: "a", health: 100, body: cells("1,2 1,1 1,1") }],
    food: [],
    eliminated: {},
  });
  assert.deepEqual(step("1,2 1,1 1,1").snakes[0].body, cells("1,3 1,2 1,1 1,1"));
});
