import assert from "node:assert/strict";
import { finish } from "../../../core/base/work/work.ts";
import { createRandom } from "../../../core/sdk/random.ts";
import { bots } from "../../../plugins/zombie-dice/bots.ts";
import { ALL_DICE, countOf, FACES, GOAL, openingPosition } from "../../../plugins/zombie-dice/dice.ts";
import { apply, scoresOf } from "../../../plugins/zombie-dice/rules.ts";
import { bustChance } from "../../../plugins/zombie-dice/solver/chances.ts";
import { bestMove, weigh } from "../../../plugins/zombie-dice/solver/solve.ts";
import { duelStake, greedyStake, loneStake, stakeAt } from "../../../plugins/zombie-dice/solver/stakes.ts";
import { soakTest } from "../../support/soak.ts";
import { bankedBy, decisions, facts, tableOf, values } from "./support.ts";

function near(actual, expected, tolerance, label = "") {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${label} ${actual} is not ${expected}`);
}

const turnWorth = (stake) => finish(weigh(stake, openingPosition(stake.rules))).roll;
const duel = (seat, score, opponent, rules = "official") =>
  duelStake(values, rules, { seat, score, opponent });

Deno.test("the dice and the goal are those of the reference", () => {
  const letters = { brain: "B", shotgun: "S", runner: "F" };
  const dice = Object.entries(FACES).map(([color, faces]) => [
    color,
    { count: countOf(ALL_DICE, color), faces: faces.map((face) => letters[face]).join("") },
  ]);
  assert.deepEqual(Object.fromEntries(dice), facts.rules.dice);
  assert.equal(GOAL, facts.rules.target);
});

Deno.test("a first roll busts as often as the reference says, under both rules", () => {
  const [part, whole] = facts.firstRollBustFraction.split("/");
  near(bustChance("official", openingPosition("official")), part / whole, 1e-15);
  near(bustChance("column", openingPosition("column")), facts.columnVersionFirstRollBust, 1e-9);
});

Deno.test("the solver finds the reference's worth of a turn, a game and a tiebreak", () => {
  near(turnWorth(greedyStake("official")), facts.maxExpectedBrainsPerTurn, 1e-8);
  near(turnWorth(duel(1, 0, 0)), facts.firstPlayerWin, 1e-9);
  near(turnWorth(duel(1, 15, 15)), facts.firstPlayerWinInTiebreak, 1e-9);
});

Deno.test("the solver reproduces every reference decision", () => {
  assert.equal(decisions.length, 60);
  for (const item of decisions) {
    const stake = duelStake(values, "official", item);
    const { roll, stop, best } = finish(weigh(stake, item));
    near(roll, item.winIfRoll, 1e-6, JSON.stringify(item));
    near(stop, item.winIfStop, 1e-6, JSON.stringify(item));
    assert.deepEqual([best, finish(bestMove(stake, item))], [item.best, item.best]);
  }
});

// These equations have one solution, so a table that satisfies them all is the right one.
Deno.test("every stored value is what solving its turn from the others gives", () => {
  for (let score = 0; score < GOAL; score++) {
    for (let opponent = 0; opponent < GOAL; opponent++) {
      near(values.first[score][opponent], turnWorth(duel(1, score, opponent)), 1e-9);
      near(values.second[score][opponent], turnWorth(duel(2, score, opponent)), 1e-9);
      near(values.column[score][opponent], turnWorth(duel(1, score, opponent, "column")), 1e-9);
    }
    for (const rules of ["official", "column"]) {
      near(values.alone[rules][score], 1 - turnWorth(loneStake(values, rules, score)), 1e-8);
    }
  }
  values.chase.forEach((value, behind) => near(value, turnWorth(duel(2, 13, 13 + behind)), 1e-9));
  near(values.tiebreak, turnWorth(duel(1, 13, 13)), 1e-9);
});

/** Seat 1's exact chance of winning, given what each seat's turns bank. */
function firstSeatWins(bankedAt) {
  const known = new Map();
  function fromRound(first, second) {
    const key = `${first}:${second}`;
    if (known.has(key)) return known.get(key);
    let wins = 0;
    let again = 0;
    bankedAt(1, first, second).forEach((chance, gain) => {
      if (chance < 1e-13) return;
      bankedAt(2, second, first + gain).forEach((replyChance, reply) => {
        const [one, two, both] = [first + gain, second + reply, chance * replyChance];
        if (gain + reply === 0 || (first >= GOAL && one === two)) again += both;
        else if (Math.max(one, two) < GOAL) wins += both * fromRound(one, two);
        else wins += both * (one === two ? fromRound(GOAL, GOAL) : Number(one > two));
      });
    });
    return known.set(key, wins / (1 - again)).get(key);
  }
  return fromRound(0, 0);
}

soakTest("optimal beats each yardstick exactly as often as the reference says", () => {
  const known = new Map();
  function optimal(seat, score, opponent) {
    const stake = duel(seat, score, opponent);
    if (!known.has(stake.name)) {
      known.set(
        stake.name,
        bankedBy((position) => finish(bestMove(stake, position))),
      );
    }
    return known.get(stake.name);
  }
  for (const [name, expected] of Object.entries(facts.optimalWinRateAgainst)) {
    const yardstick = bankedBy((turn) => {
      const move = bots[name]({ state: { rules: "official", turn } });
      return typeof move === "string" ? move : finish(move);
    });
    const asSeat1 = firstSeatWins((seat, ...scores) => seat === 1 ? optimal(seat, ...scores) : yardstick);
    const asSeat2 = 1 - firstSeatWins((seat, ...scores) => seat === 2 ? optimal(seat, ...scores) : yardstick);
    near(asSeat1, expected.asSeat1, 1e-6, name);
    near(asSeat2, expected.asSeat2, 1e-6, name);
    near((asSeat1 + asSeat2) / 2, expected.alternating, 1e-6, name);
  }
});

Deno.test("the turns that a lone player is told to expect are what the rules deal", () => {
  for (const rules of ["official", "column"]) {
    const dealer = { random: createRandom(rules), emit() {} };
    let turns = 0;
    for (let game = 0; game < 5000; game++) {
      const state = tableOf([0], rules);
      while (state.winner === null) {
        apply({
          state,
          move: finish(bestMove(stakeAt(values, rules, scoresOf(state), 0), state.turn)),
          ...dealer,
        });
      }
      turns += state.players[0].turns;
    }
    near(turns / 5000, values.alone[rules][0], 0.1, rules);
  }
});

Deno.test("past the solver's limit it rolls on while stopping would lose, and stops once it wins", () => {
  const position = { brains: 36, shotguns: "R", runners: "GG", cup: "GGGGYYYYRR" };
  assert.equal(finish(bestMove(duel(2, 0, 40), position)), "roll");
  assert.equal(finish(bestMove(duel(2, 0, 35), position)), "stop");
});

Deno.test("a search that is dropped half-way leaves nothing wrong behind", () => {
  const stake = { rules: "official", name: "dropped", worth: (brains) => brains };
  const position = { brains: 1, shotguns: "G", runners: "G", cup: "GGGYYYYRRR" };
  const dropped = bestMove(stake, position);
  for (let slice = 0; slice < 10; slice++) assert.equal(dropped.next().done, false);
  dropped.return();
  assert.equal(finish(bestMove(stake, position)), "roll");
  assert.equal(finish(bestMove(stake, { brains: 6, shotguns: "GG", runners: "RR", cup: "YYR" })), "stop");
});
