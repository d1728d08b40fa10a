// Days are those of UTC, so that all players have the same one.

/** In milliseconds. */
export const DAY = 86_400_000;

/** The day of a time, as "2030-01-31". */
export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

export function addDays(day: string, count: number): string {
  return dayOf(Date.parse(day) + count * DAY);
}

/** The day of a time, as days since 1970. */
export function dayNumberOf(time: number): number {
  return Math.floor(time / DAY);
}
