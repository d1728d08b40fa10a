// What is on show at one moment. The rules roll again as soon as a bid is called, but the picture stays with
// the showdown until the next bid, or until the player who opens has seen enough.
import { type Canvas, type Look, progress } from "ttycade/sdk";
import { CALL_TIME, countingTime, LOSS_TIME, OPENING_TIME, READING_TIME, showsShowdown } from "../effects.ts";
import type { SeatBid, Showdown, Target, Ui, View } from "../types.ts";
import type { Layout } from "./layout.ts";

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

export interface Scene {
  canvas: Canvas<Target>;
  look: Look;
  layout: Layout;
  view: View;
  /** The seat that looks. */
  own?: number;
  reveal?: Reveal;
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
