// What the picture remembers of events.
import type { CreateUiCall, ReactCall } from "ttycade/sdk";
import { centralHole, isWon, jumpsOf, landing } from "./board.ts";
import type { Types, Ui } from "./types.ts";

// In milliseconds.
const FLIGHT_TIME = 220;
export const CAPTURE_TIME = 160;
export const WIN_TIME = 1100;
const LOSS_TIME = 450;

export function createUi({ state, previous }: CreateUiCall<Types>): Ui {
  return { cursor: previous?.cursor ?? centralHole(state) };
}

export function react({ state, ui, events, time }: ReactCall<Types>): number {
  const jump = events.at(-1)!;
  const flight = ui.dropped ? 0 : FLIGHT_TIME;
  ui.flight = { jump, start: time, end: time + flight };
  ui.cursor = landing(jump);
  ui.selected = ui.grip = undefined;
  return flight + (isWon(state) ? WIN_TIME : jumpsOf(state).length === 0 ? LOSS_TIME : CAPTURE_TIME);
}
