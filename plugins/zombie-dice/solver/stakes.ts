// What a turn is played for: the worth of the position that it hands on.
import type { Assets } from "ttycade/sdk";
import { GOAL, HAND_SIZE, type Rules } from "../dice.ts";
import { MAX_BRAINS, type Stake } from "./solve.ts";

/** The start of a turn between two players, as the one to move sees it. */
export interface Duel {
  /** Seat 1 moves first in a round. */
  seat: 1 | 2;
  score: number;
  opponent: number;
}

/** The mover's chance of winning at the start of a turn, with perfect play. tools/dice_values.ts finds them. */
export interface TurnValues {
  /** Official rules, by the mover's score and then the opponent's, both short of the goal. */
  first: number[][];
  second: number[][];
  /** Seat 2 in a last round or a tiebreak, by how far it is behind. */
  chase: number[];
  /** Seat 1 in a tiebreak. */
  tiebreak: number;
  /** The column's rules, under which the seat makes no difference. */
  column: number[][];
  /** Not a chance: the turns that a lone player can expect to need, by score. */
  alone: Record<Rules, number[]>;
}

/** The smallest deficit that a turn within the solver's limit cannot make up. */
export const HOPELESS = MAX_BRAINS + HAND_SIZE;

let loaded: TurnValues | undefined;

export function turnValues(assets: Assets): TurnValues {
  return loaded ??= assets.json<TurnValues>("turn_values.json");
}

export function greedyStake(rules: Rules): Stake {
  return { rules, name: "greedy", worth: (brains) => brains };
}

/** Its worth is minus the turns still needed after this one. */
export function loneStake(values: TurnValues, rules: Rules, score: number): Stake {
  return { rules, name: `alone ${score}`, worth: (brains) => -(values.alone[rules][score + brains] ?? 0) };
}

function winChance(values: TurnValues, rules: Rules, { seat, opponent }: Duel, total: number): number {
  if (rules === "column") return total >= GOAL ? 1 : 1 - values.column[opponent][total];
  if (seat === 1) {
    return 1 - (total >= GOAL ? values.chase[total - opponent] ?? 0 : values.second[opponent][total]);
  }
  if (Math.max(total, opponent) < GOAL) return 1 - values.first[opponent][total];
  return total === opponent ? 1 - values.tiebreak : Number(total > opponent);
}

/** Its worth is the chance of winning. */
export function duelStake(values: TurnValues, rules: Rules, duel: Duel): Stake {
  const { seat, score, opponent } = duel;
  // Past the goal only the gap matters, which keeps the stakes few however long a tiebreak lasts.
  const scores = opponent >= GOAL ? `behind ${Math.min(opponent - score, HOPELESS)}` : `${score}:${opponent}`;
  return {
    rules,
    name: `seat ${seat} ${scores}`,
    worth: (brains) => winChance(values, rules, duel, score + brains),
  };
}

/** The leader among the other seats. Of equals it is the last to play, who knows what to beat. */
export function rivalOf(scores: readonly number[], seat: number): number | undefined {
  let rival: number | undefined;
  for (let other = 0; other < scores.length; other++) {
    if (other !== seat && (rival === undefined || scores[other] >= scores[rival])) rival = other;
  }
  return rival;
}

/** What a seat plays for at any table: the fewest turns if it is alone, else to beat the leader. */
export function stakeAt(values: TurnValues, rules: Rules, scores: readonly number[], seat: number): Stake {
  const rival = rivalOf(scores, seat);
  if (rival === undefined) return loneStake(values, rules, scores[seat]);
  return duelStake(values, rules, {
    seat: seat < rival ? 1 : 2,
    score: scores[seat],
    opponent: scores[rival],
  });
}
