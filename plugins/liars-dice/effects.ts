// What the picture remembers of events.
import type { ReactCall } from "ttycade/sdk";
import type { Showdown, Types, Ui, View } from "./types.ts";

// In milliseconds.
const BID_TIME = 450;
export const CALL_TIME = 700;
export const OPENING_TIME = 900;
export const LOSS_TIME = 900;
export const READING_TIME = 1100;

export function countingTime({ found }: Showdown): number {
  return Math.min(1800, 300 * (found + 1));
}

export function react({ ui, events, time }: ReactCall<Types, View>): number {
  const last = events.findLast(({ type }) => type !== "roll");
  ui.draft = undefined;
  if (last?.type !== "call") return BID_TIME;
  ui.calledAt = time;
  ui.dismissed = false;
  return CALL_TIME + OPENING_TIME + countingTime(last.showdown) + LOSS_TIME + READING_TIME;
}

export function showsShowdown({ showdown, bids, winner }: View, ui: Ui): boolean {
  const isFresh = ui.calledAt !== undefined && !ui.dismissed;
  return showdown !== undefined && bids.length === 0 && (isFresh || winner !== undefined);
}
