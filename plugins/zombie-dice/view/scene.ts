// What is on show at one moment. While dice tumble that is the table as it was before the roll, so nothing
// on the screen can give the result away.
import { progress } from "ttycade/sdk";
import { isBust } from "../rules.ts";
import type { Table, Turn, Ui } from "../types.ts";

export interface Scene {
  table: Table;
  /** The turn whose dice lie on the table: this one, or until its first roll the one before. */
  turn: Turn;
  /** How that turn ended, if it has. */
  ending?: "bust" | "bank";
  /** The seat whose turn it looks to be. */
  seat: number;
  /** The seat that looks. A spectator has none. */
  viewer?: number;
  /** From 0 to 1 while dice tumble. `turn.dice` are then the ones in the air. */
  tumble?: number;
  /** From 0 to 1 while the end of a turn or of the game is played out. */
  flourish?: number;
}

function restingScene(table: Table): Scene {
  const { turn, previous } = table;
  if (turn.rolls > 0 || !previous) return { table, turn, seat: turn.seat };
  return { table, turn: previous, ending: isBust(previous) ? "bust" : "bank", seat: turn.seat };
}

export function sceneAt(table: Table, { motion }: Ui, time: number, reducedMotion: boolean): Scene {
  const resting = restingScene(table);
  if (!motion || reducedMotion || time >= motion.endsAt) return resting;
  const { before, startsAt, landsAt, endsAt } = motion;
  if (time >= landsAt) {
    const seat = table.winner ?? resting.turn.seat;
    return { ...resting, seat, flourish: progress(time, landsAt, endsAt - landsAt) };
  }
  const { dice, cup } = resting.turn;
  const tumble = progress(time, startsAt, landsAt - startsAt);
  return { table: before, turn: { ...before.turn, dice, cup }, seat: before.turn.seat, tumble };
}

/** Whether the dice are only a reminder of a turn that is over, or of nothing yet. */
export function isStale({ turn, ending, flourish, table }: Scene): boolean {
  return turn.dice.length === 0 || (ending !== undefined && flourish === undefined && table.winner === null);
}
