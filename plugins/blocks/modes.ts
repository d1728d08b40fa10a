// What each mode asks for, how fast it gets, and when it ends.
import type { Mode, State, Well } from "./types.ts";

const MINUTE = 60_000;

/** The lines that win, or the milliseconds that it lasts. */
export const GOALS: Record<Mode, { lines?: number; time?: number }> = {
  marathon: { lines: 150 },
  sprint: { lines: 40 },
  ultra: { time: 2 * MINUTE },
  versus: { time: 10 * MINUTE },
};

/** Milliseconds a row, from level 1: (0.8 - 0.007 n) to the power n seconds, where n is the level less 1. */
const FALL_TIMES = [1000, 793, 618, 473, 355, 262, 190, 135, 94, 64, 43, 28, 18, 11, 7];

export function timePlayed({ startsAt }: State, now: number): number {
  return Math.max(0, now - (startsAt ?? now));
}

export function levelOf(state: State, { lines }: Well): number {
  const steps = state.mode === "marathon"
    ? lines / 10
    : state.mode === "versus"
    ? timePlayed(state, state.now) / MINUTE
    : 0;
  return Math.min(1 + Math.floor(steps), FALL_TIMES.length);
}

export function fallTime(state: State, well: Well): number {
  return FALL_TIMES[levelOf(state, well) - 1];
}

export function reachedGoal(state: State): boolean {
  const { lines = Infinity, time = Infinity } = GOALS[state.mode];
  return state.wells[0].lines >= lines || timePlayed(state, state.now) >= time;
}

export function isOver(state: State): boolean {
  return reachedGoal(state) || state.wells.some((well) => well.out);
}

export function piecesPerSecond(state: State, { pieces }: Well): string {
  return (1000 * pieces / Math.max(1000, timePlayed(state, state.now))).toFixed(2);
}

/** Whoever is left standing wins. When time is up, whoever sent more does. */
export function placesOf({ wells }: State): number[] {
  const merits = wells.map((well) => wells.some(({ out }) => out) ? Number(!well.out) : well.sent);
  return merits.map((merit) => merit < Math.max(...merits) ? 2 : 1);
}
