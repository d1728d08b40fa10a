// What is on show at one moment. The rules roll again as soon as a bid is called, but the picture stays with
// the showdown until the next bid, or until the player who opens has seen enough.
import { progress } from "ttycade/sdk";
import type { Bid } from "../bids.ts";
import type { Event, SeatBid, Showdown, View } from "../rules.ts";

export interface Ui {
  draft?: Bid;
  /** The display time of the latest call, unless it was before this viewer came. */
  calledAt?: number;
  dismissed?: boolean;
}

/** How far a showdown has been played out. */
export interface Reveal extends Showdown {
  bid: SeatBid;
  /** The share of all dice that lie open, from 0 to 1. */
  opened: number;
  /** How many of the dice that count have been counted, once counting has begun. */
  counted?: number;
  /** From 0 to 1 as the loser's die goes, once the verdict is in. */
  loss?: number;
  moving: boolean;
}

// In milliseconds.
const BID_TIME = 450;
const CALL_TIME = 700;
const OPENING_TIME = 900;
const LOSS_TIME = 900;
const READING_TIME = 1100;

function countingTime({ found }: Showdown): number {
  return Math.min(1800, 300 * (found + 1));
}

export function react(ui: Ui, events: readonly Event[], time: number): number {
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

export function revealAt(view: View, ui: Ui, time: number): Reveal | undefined {
  if (!showsShowdown(view, ui)) return undefined;
  const showdown = view.showdown!;
  const opensAt = (ui.calledAt ?? -Infinity) + CALL_TIME;
  const countsAt = opensAt + OPENING_TIME;
  const endsAt = countsAt + countingTime(showdown);
  const counted = Math.floor(progress(time, countsAt, countingTime(showdown)) * (showdown.found + 1));
  return {
    ...showdown,
    bid: showdown.bids.at(-1)!,
    opened: progress(time, opensAt, OPENING_TIME),
    counted: time < countsAt ? undefined : Math.min(showdown.found, counted),
    loss: time < endsAt ? undefined : progress(time, endsAt, LOSS_TIME),
    moving: time < endsAt + LOSS_TIME + READING_TIME,
  };
}
