import assert from "node:assert/strict";
import * as fc from "fast-check";
import { createRandom } from "../../../core/sdk/random.ts";
import { apply, scoresOf, status } from "../../../plugins/zombie-dice/rules.ts";
import { bank, roll, stop, tableOf } from "./support.ts";

const sorted = (pile) => [...pile].sort().join("");

Deno.test("brains and shotguns are set aside, and runners are rolled again with new dice", () => {
  const state = tableOf([0, 0]);
  roll(state, "Gb Ys Rr");
  roll(state, "Rb Gr Gr");
  const { brains, brainDice, shotguns, runners, cup } = state.turn;
  assert.deepEqual([brains, brainDice, shotguns, runners, cup], [2, "GR", "Y", "GG", "GGGYYYRR"]);
});

Deno.test("stopping banks the brains and hands on a full cup", () => {
  const state = tableOf([4, 0]);
  assert.deepEqual(bank(state, 2), [{ type: "bank", seat: 0, brains: 2, score: 6 }]);
  assert.deepEqual([scoresOf(state), status({ state }).turn, state.turn.cup.length], [[6, 0], 1, 13]);
});

Deno.test("a third shotgun ends the turn with nothing, and reports the rolls made and brains lost", () => {
  const state = tableOf([4, 0]);
  roll(state, "Gb Ys Rs");
  assert.deepEqual(roll(state, "Gb Gb Rs").at(-1), { type: "bust", seat: 0, rolls: 2, brains: 3 });
  assert.deepEqual([scoresOf(state), status({ state }).turn], [[4, 0], 1]);
});

Deno.test("brain dice go back only when cup and runners are fewer than three, and their points stay", () => {
  const state = tableOf([0, 0]);
  for (const dice of ["Gb Gb Gb", "Gb Gb Gb", "Yb Yb Yb"]) roll(state, dice);
  roll(state, "Ys Rr Rr");
  assert.equal(roll(state, "Rb Rr Rr")[0].refilled, false);
  assert.equal(roll(state, "Rr Rr Gb")[0].refilled, true);
  const { brains, brainDice, shotguns, cup } = state.turn;
  assert.deepEqual([brains, brainDice, shotguns, sorted(cup)], [11, "G", "Y", "GGGGGRYYY"]);
});

Deno.test("once someone banks 13 the round is finished, and the highest score wins", () => {
  const state = tableOf([0, 11, 12]);
  bank(state, 1);
  bank(state, 2);
  assert.deepEqual([status({ state }).outcome, status({ state }).turn], [undefined, 2]);
  bank(state, 2);
  assert.deepEqual(status({ state }), {
    score: 1,
    outcome: "won",
    winners: [2],
    seats: [3, 2, 1].map((place) => ({ score: 1, place })),
    headline: "Cy wins",
    stats: { "Brains": 14, "Best turn": 2, "Busts": 0 },
  });
});

Deno.test("13 unbanked brains win nothing under the official rules", () => {
  const state = tableOf([12]);
  roll(state, "Gb Gb Gb");
  assert.equal(state.winner, null);
  stop(state);
  assert.equal(status({ state }).headline, "15 brains in 1 turn");
});

Deno.test("tied leaders alone play further rounds, in seat order, until one leads", () => {
  const state = tableOf([12, 12, 12, 12]);
  const seats = [];
  for (const brains of [1, 2, 2, 2, 1, 0, 1, 0, 0, 1, 0]) {
    seats.push(status({ state }).turn);
    bank(state, brains);
  }
  assert.deepEqual(seats, [0, 1, 2, 3, 1, 2, 3, 1, 3, 1, 3]);
  assert.deepEqual(status({ state }).winners, [1]);
});

Deno.test("the column's rules have no cup, so any number of dice can be red", () => {
  const state = tableOf([0, 0], "column");
  for (const dice of ["Rb Rb Rr", "Rb Rb Rb"]) roll(state, dice);
  assert.deepEqual([state.turn.brains, state.turn.cup], [5, ""]);
});

Deno.test("under the column's rules reaching 13 wins at once, unless that roll busts", () => {
  const [won, bust] = [tableOf([11, 12], "column"), tableOf([11, 12], "column")];
  for (const state of [won, bust]) roll(state, "Gb Rs Rs");
  roll(won, "Gb Gr Gr");
  roll(bust, "Gb Gb Gs");
  assert.deepEqual([status({ state: won }).winners, scoresOf(won)], [[0], [13, 12]]);
  assert.deepEqual([status({ state: bust }).turn, scoresOf(bust)], [1, [11, 12]]);
});

Deno.test("the outcome is a loss only when a bot beats a person, whose turns are the score", () => {
  for (const [people, outcome, score] of [[[1], "lost", 0], [[0], "won", 1], [[], "won", 1]]) {
    const state = tableOf([12, 0], "column");
    state.players.forEach((player, seat) => player.person = people.includes(seat));
    roll(state, "Gb Gr Gr");
    assert.deepEqual([status({ state }).outcome, status({ state }).score], [outcome, score]);
  }
});

Deno.test("a stop before the first roll, or anything that is no move, is refused and changes nothing", () => {
  const state = tableOf([0, 0]);
  for (const move of ["stop", "ROLL", 0, ["roll"], { move: "roll" }]) {
    assert.ok(apply({ state, move }).reason);
  }
  assert.deepEqual(state, tableOf([0, 0]));
});

Deno.test("only people's real choices are kept for the review, and never more than 500", () => {
  const state = tableOf([0, 3]);
  state.players[1].person = false;
  bank(state, 0);
  bank(state, 0);
  assert.deepEqual(state.decisions, [["stop", 1, 0, [0, 3], 0, "", "GGG", "GGGYYYYRRR"]]);
  for (let turn = 0; turn < 1100; turn++) bank(state, 0);
  assert.equal(state.decisions.length, 500);
});

Deno.test("any game keeps all 13 dice, stays plain JSON, and ends with one leader on 13 or more", () => {
  const games = fc.tuple(fc.string(), fc.integer({ min: 1, max: 4 }), fc.constantFrom("official", "column"));
  fc.assert(
    fc.property(games, ([seed, seats, rules]) => {
      const state = tableOf(Array(seats).fill(0), rules);
      const random = createRandom(seed);
      while (state.winner === null) {
        apply({
          state,
          move: state.turn.rolls > 0 && random.chance(0.3) ? "stop" : "roll",
          random,
          emit() {},
        });
        const { cup, runners, shotguns, brainDice } = state.turn;
        if (rules === "official") assert.equal(sorted(cup + runners + shotguns + brainDice), "GGGGGGRRRYYYY");
      }
      assert.deepEqual(JSON.parse(JSON.stringify(state)), state);
      const { score } = state.players[state.winner];
      assert.ok(score >= 13);
      assert.equal(scoresOf(state).filter((other) => other >= score).length, 1);
    }),
    { seed: 1, numRuns: 200 },
  );
});
