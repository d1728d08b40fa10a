// ttycade itself, which answers each line of input on standard error: with its live memory, and with how many of
// the timers that were set since the first such line still wait. Counting them earlier would slow the host.
import process from "node:process";
import { createInterface } from "node:readline";
import { SYSTEM_CLOCK } from "../../../core/base/time/system_clock.ts";
import type { Clock } from "../../../core/base/time/clock.ts";
import { start } from "../../../core/cli/local/start.ts";
import { BatchingClock } from "../../../core/server/batching_clock.ts";

const timers = new Set<unknown>();

function countTimers(clock: Clock): void {
  const { after } = clock;
  clock.after = function (delay, callback): () => void {
    const cancel = after.call(this, delay, () => (timers.delete(cancel), callback()));
    timers.add(cancel);
    return () => (timers.delete(cancel), cancel());
  };
}

createInterface({ input: process.stdin })
  .once("line", () => [SYSTEM_CLOCK, BatchingClock.prototype].forEach(countTimers))
  .on("line", () => {
    const { gc } = globalThis as unknown as { gc(): void };
    // The second frees the buffers of what the first collected.
    for (let count = 0; count < 2; count++) gc();
    const { heapUsed, external } = Deno.memoryUsage();
    console.error(JSON.stringify({ megabytes: (heapUsed + external) / 2 ** 20, timers: timers.size }));
  });

Deno.exit(await start(Deno.args));
