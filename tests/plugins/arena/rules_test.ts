import assert from "node:assert/strict";
import { contains, createRandom } from "ttycade/sdk";
import { addFood, shrink, startingFood, startingPlaces } from "../../../plugins/arena/placement.ts";
import { view } from "../../../plugins/arena/rules.ts";
import { includes } from "../../../plugins/arena/step.ts";
import { arrange, cells, play } from "./support.ts";

const headOf = (tester, seat = 0) => tester.state.table.snakes[seat].body[0];
const APART = [["5,5 4,5 3,5", "right"], ["2,8 1,8 0,8", "right"]];
const INTO_WALL = ["10,1 9,1 8,1", "right"];

Deno.test("2 to 8 snakes start evenly round the ring, each with a food on a diagonal", () => {
  const random = createRandom("places");
  for (const [width, height] of [[7, 7], [8, 7], [11, 11], [19, 19], [60, 7], [7, 40], [38, 20]]) {
    for (let count = 2; count <= 8; count++) {
      const size = { width, height };
      const places = startingPlaces(size, count, random);
      const ring = 2 * (width + height - 6);
      const along = places.map(({ x, y }) => {
        assert.equal(Math.min(x, y, width - 1 - x, height - 1 - y), 1);
        return y === 1 || x === width - 2 ? x + y - 2 : ring - (x + y - 2);
      }).sort((a, b) => a - b);
      along.forEach((at, index) =>
        assert.ok(Math.abs((along[index + 1] ?? along[0] + ring) - at - ring / count) < 1)
      );

      const food = startingFood(size, places, random);
      assert.deepEqual(food[0], { x: width >> 1, y: height >> 1 });
      assert.equal(new Set([...food, ...places].map(JSON.stringify)).size, 2 * count + 1);
      assert.ok(food.every((cell) => contains(size, cell)));
      places.forEach(({ x, y }, at) =>
        assert.equal(Math.abs((food[at + 1].x - x) * (food[at + 1].y - y)), 1)
      );
    }
  }
});

Deno.test("a round starts with stacked snakes and a countdown, in which a person may face any way", () => {
  for (const key of ["up", "down", "left", "right"]) {
    const tester = play({ options: { players: "Ada,wanderer" } });
    const { width, height, snakes: [{ body, health }] } = tester.state.table;
    assert.deepEqual([width, height, health, body], [19, 19, 100, [body[0], body[0], body[0]]]);
    assert.equal(tester.press("up", "left", key).wait(2999).state.table.step, 0);
    assert.equal(tester.wait(1).state.table.snakes[0].heading, key);
  }
});

Deno.test("a person who does nothing starts away from the wall, and a silent bot goes up", () => {
  for (const seed of "abcdef") {
    const { snakes } = play({ seed, options: { players: "Ada,Bob,Cy,wanderer" } }).state.table;
    for (const { body: [{ x, y }], heading } of snakes.slice(0, 3)) {
      assert.ok({ up: y, down: 18 - y, left: x, right: 18 - x }[heading] === 17);
    }
    assert.equal(snakes[3].heading, "up");
  }
});

Deno.test("food comes at once where there is none, else 15% of the time, and never on or beside a head", () => {
  const random = createRandom("food");
  const snakes = [{ body: cells("0,0 1,0 2,0"), death: null }];
  const board = (food) => ({ width: 3, height: 3, rules: "wrapped", food: cells(food), snakes });
  const seen = new Set();
  let added = 0;
  for (let trial = 0; trial < 2000; trial++) {
    const [empty, stocked] = [board(""), board("1,1")];
    addFood(empty, random);
    addFood(stocked, random);
    seen.add(`${empty.food[0].x},${empty.food[0].y}`);
    added += stocked.food.length - 1;
    assert.ok(!includes(stocked.food, { x: 1, y: 1 }, 1));
  }
  assert.deepEqual([...seen].sort(), ["1,1", "1,2", "2,1", "2,2"]);
  assert.ok(added > 255 && added < 345, `${added}`);
});

Deno.test("royale loses one outer line every 25 steps, until nothing is safe", () => {
  const hazardsAfter = (step, rules) =>
    arrange(APART, { table: { step }, options: { rules } }).wait(150).state.table.hazards.length;
  assert.deepEqual([23, 24, 25, 49].map((step) => hazardsAfter(step, "royale")), [0, 11, 0, 11]);
  assert.equal(hazardsAfter(24, "standard"), 0);

  const random = createRandom("shrink");
  const sides = new Set();
  for (let trial = 0; trial < 30; trial++) {
    const board = { width: 7, height: 9, hazards: [] };
    shrink(board, random);
    sides.add(JSON.stringify([board.hazards[0], board.hazards.at(-1)].map(Object.values)));
    for (let count = 0; count < 20; count++) shrink(board, random);
    assert.deepEqual([board.hazards.length, new Set(board.hazards.map(JSON.stringify)).size], [63, 63]);
  }
  assert.deepEqual([...sides].sort(), ["[[0,0],[0,8]]", "[[0,0],[6,0]]", "[[0,8],[6,8]]", "[[6,0],[6,8]]"]);
});

Deno.test("a person's turns queue and cannot reverse, but go can", () => {
  const tester = arrange(APART);
  assert.equal(tester.move("left", 0), "");
  tester.as(0).press("up", "left");
  assert.deepEqual([headOf(tester.wait(150)), headOf(tester.wait(150))], cells("5,4 4,4"));
  assert.deepEqual(headOf(tester, 1), { x: 4, y: 8 });
  tester.press("up").move({ go: "right" }, 0);
  assert.equal(tester.wait(150).state.table.snakes[0].death.cause, "snake-self-collision");
});

Deno.test("whoever gave the last order steers, so a seat can pass between a bot and a person", () => {
  const tester = arrange(APART);
  tester.move({ go: "up" }, 0);
  tester.move("down", 0);
  assert.deepEqual(headOf(tester.wait(150)), { x: 5, y: 6 });
});

Deno.test("what is not a move is refused", () => {
  const tester = arrange(APART);
  for (const move of [3, "north", [], {}, { go: "hurry" }, true]) {
    assert.match(tester.move(move, 0), /A move is/);
  }
});

Deno.test("orders are secret from other seats and from spectators", () => {
  const tester = arrange(APART);
  const views = () => [0, 1, undefined].map((seat) => view({ state: tester.state, seat }));
  const before = views();
  for (const move of ["up", { go: "down" }]) {
    tester.move(move, 0);
    assert.notDeepEqual(views()[0], before[0]);
    assert.deepEqual(views().slice(1), before.slice(1));
  }
});

Deno.test("people at one keyboard see their aim during the countdown, and the other seats do not", () => {
  const tester = arrange(APART, { table: { step: 0 } });
  tester.move("left", 0);
  const headings = [undefined, 1].map((seat) => view({ state: tester.state, seat }).snakes[0].heading);
  assert.deepEqual(headings, ["left", "right"]);
});

Deno.test("the slowest pace leaves a Battlesnake more than its 500 ms for each step", () => {
  const tester = arrange(APART, { options: { pace: "slowest" } }).wait(150);
  assert.deepEqual([tester.wait(599).state.table.step, tester.wait(1).state.table.step], [6, 7]);
});

Deno.test("the last snake alive takes the round, and the next begins afresh", () => {
  const tester = arrange([APART[0], ["5,6 5,7 5,8", "up"]]).wait(150);
  let { table } = tester.state;
  assert.deepEqual([table.phase, table.winner, table.snakes[0].knockouts], ["scores", 0, 1]);
  assert.equal(tester.move("up", 0), "");
  ({ table } = tester.wait(4500).state);
  assert.deepEqual([table.round, table.step, table.winner], [2, 0, null]);
  assert.deepEqual(table.snakes.map(({ wins, health, death }) => [wins, health, death]), [[1, 100, null], [
    0,
    100,
    null,
  ]]);
});

Deno.test("the match ends at the wins needed, with a place for each seat", () => {
  const snakes = [[...INTO_WALL, { wins: 1 }], [...APART[0], { wins: 2 }], ["0,3 1,3 2,3", "left", {
    wins: 1,
  }]];
  assert.deepEqual(arrange(snakes).wait(150).status.seats, [
    { score: 1, place: 2 },
    { score: 3, place: 1 },
    { score: 1, place: 2 },
  ]);
  const { status } = arrange(snakes.slice(0, 2), { options: { players: "Ada,wanderer" } }).wait(150);
  assert.deepEqual([status.outcome, status.score], ["lost", 1]);
});

Deno.test("nobody takes a round in which the last ones die together, and five of those end the match", () => {
  const tester = play({ options: { players: "Ada,Bob", size: "7x7", rounds: 1 } }).wait(60_000);
  assert.deepEqual([tester.state.table.round, tester.status.outcome], [5, "draw"]);
  assert.deepEqual(tester.status.seats, [{ score: 0, place: 1 }, { score: 0, place: 1 }]);
});

Deno.test("a seat that is out can hurry bots, but not people", () => {
  const stepsAfterHurry = (automatic) => {
    const tester = arrange([INTO_WALL, [...APART[0], { automatic }], [...APART[1], { automatic: true }]]).as(
      0,
    );
    return tester.press("space").wait(150).press("space").wait(300).state.table.step - 5;
  };
  assert.equal(stepsAfterHurry(true), 5);
  assert.equal(stepsAfterHurry(false), 3);
});

Deno.test("a match replays to the same state", () => {
  const options = { players: "glutton,wanderer,random", size: "7x7", rounds: 2, rules: "royale" };
  const tester = play({ options }).playOut(5000);
  assert.equal(tester.status.outcome, "won");
  assert.equal(tester.replayed().machine.snapshot(), tester.run.machine.snapshot());
});
