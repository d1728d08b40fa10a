import { DIGITS, randomText } from "../base/random_text.ts";

/** Milliseconds in each step of an id's time. */
const ID_TICK = 32;

let lastTick = 0;

/** Eight digits of the time and three of chance. The ids of one process always rise. */
export function newRunId(): string {
  lastTick = Math.max(lastTick + 1, Math.floor(Date.now() / ID_TICK));
  const time = Array.from(lastTick.toString(32).padStart(8, "0"), (digit) => DIGITS[parseInt(digit, 32)]);
  return time.join("") + randomText(3);
}

/** Wider than `newRunId`, since a run that is copied in goes by its file's name. Never a path. */
export function isRunId(id: string): boolean {
  return /^\w[\w .()+-]{0,99}$/.test(id);
}
