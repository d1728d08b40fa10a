import type { Clock } from "./clock.ts";

const LONGEST_DELAY = 2 ** 31 - 1;

export const SYSTEM_CLOCK: Clock = {
  now: () => performance.now(),
  after(delay, callback): () => void {
    // Deno's setTimeout is Node's, whose first use costs 6 ms and 3 MB. This timer does not keep the process
    // alive, but the pending read of the keyboard does.
    const timer = AbortSignal.timeout(delay < LONGEST_DELAY ? delay : LONGEST_DELAY);
    timer.addEventListener("abort", callback);
    return () => timer.removeEventListener("abort", callback);
  },
};
