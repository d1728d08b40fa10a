// What the picture remembers of events.
import { type CreateUiCall, pointAt, type ReactCall } from "ttycade/sdk";
import { middleOf } from "./board.ts";
import type { Types, Ui, View } from "./types.ts";

/** Also the pace of a bot. A key or a click ends it, and is not lost. */
export const RIPPLE_TIME = 130;
export const ENDING_TIME = 800;

export function createUi({ state, previous }: CreateUiCall<Types, View>): Ui {
  const cursor = pointAt(state, state.last ?? middleOf(state));
  return { cursor, usesMouse: false, scroll: previous?.scroll ?? {} };
}

export function react({ state, ui, events, time }: ReactCall<Types, View>): number {
  const { move, opened } = events[events.length - 1];
  ui.ripple = { from: move, opened: new Set(opened), time };
  ui.chances = ui.hinted = undefined;
  return state.outcome ? ENDING_TIME : RIPPLE_TIME;
}
