import type { Clock } from "./clock.ts";

// setTimeout takes a longer delay for none at all.
const LONGEST_DELAY = 2 ** 31 - 1;

export const SYSTEM_CLOCK: Clock = {
  now: () => performance.now(),
  after(delay, callback): () => void {
    const timer = setTimeout(callback, Math.min(delay, LONGEST_DELAY));
    return () => clearTimeout(timer);
  },
};
