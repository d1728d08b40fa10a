import assert from "node:assert/strict";
import { createRandom, DIRECTIONS } from "ttycade/sdk";
import { finish } from "../../../core/base/work/work.ts";
import { bots } from "../../../plugins/arena/bots/mod.ts";
import { NONE, Position } from "../../../plugins/arena/bots/position.ts";
import { view } from "../../../plugins/arena/rules.ts";
import { advance, living } from "../../../plugins/arena/step.ts";
import { RULE_SETS } from "../../../plugins/arena/types.ts";
import { soakTest } from "../../support/soak.ts";
import { OPPONENTS, playRound, winRate } from "./duels.ts";
import { arrange, cells } from "./support.ts";

const FAR = ["9,10 8,10 7,10", "right"];

/** The way that a bot goes from a position, over several seeds. */
function choices(bot, snakes, table) {
  const state = view({ state: arrange(snakes, { table }).state, seat: 0 });
  const ways = [..."abcde"].map((seed) =>
    finish(bots[bot]({ state, seat: 0, random: createRandom(seed), memory: {} })).go
  );
  return [...new Set(ways)].sort();
}

Deno.test("the bots' board agrees with the rules, step by step and back again", () => {
  const random = createRandom("position");
  let steps = 0;
  const compare = ({ table }) => {
    const board = structuredClone(table);
    const position = new Position(board);
    const summary = () =>
      JSON.stringify([position.heads, position.healths, position.food, position.territories([0])]);
    if (board.snakes[0].death) return;
    const before = summary();
    while (position.time < 6 && living(board).length > 0) {
      const ways = board.snakes.map(({ death }, seat) =>
        death ? NONE : random.shuffle(position.safeWays(seat))[0]
      );
      if (ways.includes(undefined)) break;
      position.step(ways.map((way, seat) => way === NONE ? NONE : position.target(seat, way)));
      advance(board, ways.map((way) => DIRECTIONS[way]));
      assert.deepEqual(
        position.heads,
        board.snakes.map(({ body: [{ x, y }], death }) => death ? NONE : y * 7 + x),
      );
      steps++;
    }
    while (position.time > 0) position.stepBack();
    assert.equal(summary(), before);
  };
  for (const rules of RULE_SETS) {
    for (const seed of "abc") {
      playRound([bots.glutton, OPPONENTS.eager, bots.wanderer], seed, { side: 7, rules, onStep: compare });
    }
  }
  assert.ok(steps > 1000, `${steps}`);
});

Deno.test("every bot takes the only way that does not kill at once", () => {
  for (const bot of Object.keys(bots)) {
    assert.deepEqual(choices(bot, [["0,0 1,0 2,0", "left"], FAR]), ["down"]);
    assert.deepEqual(
      choices(bot, [["5,0 4,0 3,0", "right", { health: 15 }], FAR], { hazards: cells("6,0") }),
      ["down"],
    );
  }
});

Deno.test("a bot that goes straight on makes no move, and does not think again before the step", () => {
  const snakes = [["5,5 4,5 3,5", "right", { automatic: true }], FAR];
  const state = view({ state: arrange(snakes, { table: { food: cells("9,5") } }).state, seat: 0 });
  const call = { state, seat: 0, random: createRandom("straight"), memory: {} };
  assert.equal(finish(bots.glutton(call)), undefined);
  state.food = cells("5,1");
  assert.equal(finish(bots.glutton(call)), undefined);
  state.due += 150;
  assert.deepEqual(finish(bots.glutton(call)), { go: "up" });
});

Deno.test("glutton goes for food, but not into a dead end", () => {
  assert.deepEqual(choices("glutton", [["5,5 4,5 3,5", "right"], FAR], { food: cells("5,2") }), ["up"]);
  const coiled = ["1,0 1,1 0,1 0,2 0,3 0,4 0,5 0,6", "up"];
  assert.deepEqual(choices("glutton", [coiled, FAR], { food: cells("0,0") }), ["right"]);
});

Deno.test("hunter leaves food to a longer snake, and takes a shorter one that has no way out", () => {
  const contested = [["4,5 3,5 2,5", "right"], ["6,5 7,5 8,5 9,5", "left"]];
  assert.ok(!choices("hunter", contested, { food: cells("5,5") }).includes("right"));
  assert.deepEqual(choices("hunter", [["1,1 2,1 3,1 4,1", "left"], ["0,0 1,0 2,0", "left"]]), ["left"]);
});

Deno.test("hunter wins a duel with glutton, the same way each time", () => {
  const duel = () => playRound([bots.hunter, bots.glutton], "again", { side: 7 });
  const table = duel();
  assert.equal(table.winner, 0);
  assert.deepEqual(duel(), table);
});

for (const [name, opponent] of Object.entries({ glutton: bots.glutton, ...OPPONENTS })) {
  const least = name === "glutton" ? 0.9 : 0.8;
  soakTest(`hunter wins ${100 * least}% of duels with ${name}`, () => {
    const rate = winRate(bots.hunter, opponent, 50);
    assert.ok(rate >= least, `${rate}`);
  });
}
