// When each effect shows. They switch on and off instead of fading, so each costs two small frames.
import type { DrawCall, ReactCall } from "ttycade/sdk";
import type { Event, Types, Ui } from "./types.ts";

const DURATIONS: Record<Event, number> = {
  ate: 350,
  chained: 900,
  lostChain: 1200,
  endgame: 2000,
  crashed: 750,
  won: 1200,
};
const BEAT = 250;

export function createUi(): Ui {
  return { last: {}, places: {} };
}

export function react({ state, ui, events, time }: ReactCall<Types>): number | undefined {
  for (const event of events) {
    ui.last[event] = time;
    if (event === "ate" || event === "chained") ui.places[event] = state.head;
  }
  const ending = events.find((event) => event === "crashed" || event === "won");
  return ending && DURATIONS[ending];
}

/** How far the effect of an event has come, from 0 to 1, while it shows. Asks for the frame that ends it. */
export function effect(
  { ui, time, look, requestFrame }: DrawCall<Types>,
  event: Event,
): number | undefined {
  const age = time - (ui.last[event] ?? -Infinity);
  if (look.reducedMotion || age >= DURATIONS[event]) return undefined;
  requestFrame(DURATIONS[event] - age);
  return age / DURATIONS[event];
}

/** True on every other beat since an event, starting with the first. Asks for a frame at the next. */
export function onBeat({ ui, time, look, requestFrame }: DrawCall<Types>, event: Event): boolean {
  if (look.reducedMotion) return true;
  const age = time - (ui.last[event] ?? 0);
  requestFrame(BEAT - age % BEAT);
  return Math.floor(age / BEAT) % 2 === 0;
}
