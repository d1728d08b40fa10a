// What the view remembers of events. None of it changes from step to step, so a plain step stays cheap to send.
import type { ReactCall } from "ttycade/sdk";
import type { Meal, State, Types, Ui } from "./types.ts";

export const BITE_TIME = 240;
export const ENDING_TIME = 700;

export function createUi(): Ui {
  return { meals: [] };
}

/** The meals that the tail has yet to reach. Each shows as a band of colour where it was eaten. */
export function undigested({ steps, length }: State, { meals }: Ui): Meal[] {
  return meals.filter((meal) => meal.step > steps - length + 1);
}

export function react({ state, ui, events, time }: ReactCall<Types>): number | undefined {
  ui.meals = undigested(state, ui);
  for (const event of events) {
    if (event.type === "ate") ui.meals.push({ cell: event.cell, step: event.step, time });
    else ui.endedAt = time;
  }
  return ui.endedAt === undefined ? undefined : ENDING_TIME;
}
