// What the picture remembers of events.
import type { ReactCall } from "ttycade/sdk";
import type { Types, Ui } from "./types.ts";

/** How long the results wait after the end, in milliseconds. */
export const ENDING_TIME = 1100;

export function createUi(): Ui {
  return { locks: [], scored: [] };
}

export function react({ ui, events, time }: ReactCall<Types>): number | undefined {
  for (const event of events) {
    if (event === "over") {
      ui.endedAt = time;
      return ENDING_TIME;
    }
    ui.locks[event.seat] = { ...event, time };
    if (event.points > 0) ui.scored[event.seat] = { ...event, time };
  }
}
