// Solves Zombie Dice and writes plugins/zombie-dice/turn_values.json.
// Run: deno run -A tools/dice_values.ts && deno fmt plugins/zombie-dice
import { finish } from "../core/base/work/work.ts";
import { GOAL, openingPosition } from "../plugins/zombie-dice/dice.ts";
import { type Stake, weigh } from "../plugins/zombie-dice/solver/solve.ts";
import {
  type Duel,
  duelStake,
  HOPELESS,
  loneStake,
  type TurnValues,
} from "../plugins/zombie-dice/solver/stakes.ts";

const TOLERANCE = 1e-13;
const DIGITS = 10;

const row = (length = GOAL): number[] => Array(length).fill(0);
const square = (): number[][] => row().map(() => row());
const values: TurnValues = {
  first: square(),
  second: square(),
  chase: row(HOPELESS),
  tiebreak: 0,
  column: square(),
  alone: { official: row(), column: row() },
};

function turnWorth(stake: Stake): number {
  return finish(weigh(stake, openingPosition(stake.rules))).roll;
}

function official(seat: Duel["seat"], score: number, opponent: number): number {
  return turnWorth(duelStake(values, "official", { seat, score, opponent }));
}

function column(score: number, opponent: number): number {
  return turnWorth(duelStake(values, "column", { seat: 1, score, opponent }));
}

/**
 * A round of busts leads back to where it began, so each value depends on itself. This calls `improve`, which
 * stores a guess and returns the value that follows from it, until the two agree. The dependence is piecewise
 * linear, so the secant method takes only a few steps.
 */
function settle(improve: (guess: number) => number): void {
  let guess = 0.5;
  let error = improve(guess) - guess;
  for (let step = error; Math.abs(error) > TOLERANCE;) {
    guess += step;
    const next = improve(guess) - guess;
    step *= next / (error - next);
    error = next;
  }
}

settle((guess) => {
  values.tiebreak = guess;
  values.chase = values.chase.map((_, behind) => official(2, GOAL, GOAL + behind));
  return official(1, GOAL, GOAL);
});

// Scores never fall, so each position needs only itself and those with higher scores.
for (let high = GOAL - 1; high >= 0; high--) {
  for (let other = GOAL - 1; other >= 0; other--) {
    settle((guess) => {
      values.first[high][other] = guess;
      values.second[other][high] = official(2, other, high);
      return official(1, high, other);
    });
    if (other > high) continue;
    settle((guess) => {
      values.column[high][other] = guess;
      values.column[other][high] = column(other, high);
      return column(high, other);
    });
  }
  for (const rules of ["official", "column"] as const) {
    settle((guess) => {
      values.alone[rules][high] = guess;
      return 1 - turnWorth(loneStake(values, rules, high));
    });
  }
}

Deno.writeTextFileSync(
  new URL("../plugins/zombie-dice/turn_values.json", import.meta.url),
  JSON.stringify(values, (_, value) => typeof value === "number" ? Number(value.toPrecision(DIGITS)) : value),
);
