import { formatChance, type Hint, type StateCall } from "ttycade/sdk";
import { scoresOf } from "./rules.ts";
import { bustChance } from "./solver/chances.ts";
import { weigh } from "./solver/solve.ts";
import { rivalOf, stakeAt, turnValues } from "./solver/stakes.ts";
import type { Move, Table, Types } from "./types.ts";

export function isAlone({ players }: Table): boolean {
  return players.length === 1;
}

export function isEstimate({ players, rules }: Table): boolean {
  return players.length > 2 || (players.length === 2 && rules !== "official");
}

/** A worth as a chance of winning or, for a lone player, as the turns still needed after this one. */
export function figure(table: Table, worth: number): string {
  if (isAlone(table)) return Math.abs(worth).toFixed(2);
  return (isEstimate(table) ? "~" : "") + formatChance(worth, 1);
}

export function* hint({ state: table, assets }: StateCall<Types>): Generator<void, Hint<Move>> {
  const { rules, turn, players } = table;
  const scores = scoresOf(table);
  const { roll, stop, best } = yield* weigh(stakeAt(turnValues(assets), rules, scores, turn.seat), turn);
  const odds = `roll ${figure(table, roll)}${turn.rolls > 0 ? `, stop ${figure(table, stop)}` : ""}`;
  const bust = `Bust ${formatChance(bustChance(rules, turn), 0)}.`;
  if (isAlone(table)) return { move: best, text: `${bust} Turns after this: ${odds}. Best to ${best}.` };
  const rival = players.length > 2 ? `: against ${players[rivalOf(scores, turn.seat)!].name} alone` : "";
  const closing = isEstimate(table) ? `Not exact${rival}.` : `Best to ${best}.`;
  return { move: best, text: `${bust} Win: ${odds}. ${closing}` };
}
