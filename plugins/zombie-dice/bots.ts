import { type Bot, clamp } from "ttycade/sdk";
import { GOAL } from "./dice.ts";
import type { Zombie } from "./ladder/zombies.ts";
import { scoresOf } from "./rules.ts";
import { bustChance } from "./solver/chances.ts";
import { bestMove } from "./solver/solve.ts";
import { greedyStake, rivalOf, stakeAt, turnValues } from "./solver/stakes.ts";
import type { Types } from "./types.ts";

function stopAt(shotguns: number): Bot<Types> {
  return ({ state }) => state.turn.shotguns.length >= shotguns ? "stop" : "roll";
}

/** Rolls while the brains that it expects to lose are fewer than its nerve, which the scores and luck sway. */
const gambler: Bot<Types> = ({ state, random }) => {
  const { turn } = state;
  const scores = scoresOf(state);
  const total = scores[turn.seat] + turn.brains;
  const rival = rivalOf(scores, turn.seat);
  const lead = rival === undefined ? 0 : total - scores[rival];
  if (turn.brains === 0 || (lead < 0 && total - lead >= GOAL)) return "roll";
  if (total >= GOAL && (rival === undefined || (lead > 0 && turn.seat === scores.length - 1))) return "stop";
  const nerve = clamp(0.8 - 0.1 * lead, 0.3, 2) * (0.6 + 0.8 * random.next());
  return bustChance(state.rules, turn) * turn.brains < nerve ? "roll" : "stop";
};

function stopWith(brains: number): Bot<Types> {
  return ({ state }) => state.turn.brains >= brains ? "stop" : "roll";
}

/** Rolls while it has nothing to lose, or the chance of a bust is at most `risk`. */
function riskUpTo(risk: number): Bot<Types> {
  return ({ state: { rules, turn } }) =>
    turn.brains === 0 || bustChance(rules, turn) <= risk ? "roll" : "stop";
}

const optimal: Bot<Types> = ({ state, assets }) =>
  bestMove(stakeAt(turnValues(assets), state.rules, scoresOf(state), state.turn.seat), state.turn);

const ladder: Record<Zombie, Bot<Types>> = {
  "tiny-nibbles": ({ state }) => state.turn.rolls === 0 ? "roll" : "stop",
  "big-chomp": stopWith(7),
  "miss-jitters": stopAt(1),
  "chef-gristle": stopWith(3),
  "sergeant-rot": stopAt(2),
  "doctor-mould": riskUpTo(0.3),
  "lucky-bones": gambler,
  "queen-carrion": optimal,
};

export const bots: Record<string, Bot<Types>> = {
  nervous: stopAt(1),
  steady: stopAt(2),
  gambler,
  greedy: ({ state }) => bestMove(greedyStake(state.rules), state.turn),
  optimal,
  ...ladder,
};
