// ttycade itself, which answers each line of input on standard error: with its live memory and its timers.
import process from "node:process";
import { createInterface } from "node:readline";
import { start } from "../../../core/cli/local/start.ts";
import { BatchingClock } from "../../../core/server/batching_clock.ts";

/** The calls that wait in the host's clock, which has one timer for them all. */
const calls = new Set<unknown>();
const { after } = BatchingClock.prototype;
BatchingClock.prototype.after = function (delay, callback): () => void {
  const cancel = after.call(this, delay, () => (calls.delete(cancel), callback()));
  calls.add(cancel);
  return () => (calls.delete(cancel), cancel());
};

const timers = new Set<unknown>();
const { setTimeout, clearTimeout } = globalThis;
Object.assign(globalThis, {
  setTimeout(callback: (...args: unknown[]) => void, delay: number, ...args: unknown[]) {
    const timer = setTimeout(() => (timers.delete(timer), callback(...args)), delay);
    timers.add(timer);
    return timer;
  },
  clearTimeout(timer: ReturnType<typeof setTimeout>): void {
    timers.delete(timer);
    clearTimeout(timer);
  },
});

createInterface({ input: process.stdin }).on("line", () => {
  const { gc } = globalThis as unknown as { gc(): void };
  // The second frees the buffers of what the first collected.
  for (let count = 0; count < 2; count++) gc();
  const { heapUsed, external } = Deno.memoryUsage();
  console.error(
    JSON.stringify({ megabytes: (heapUsed + external) / 2 ** 20, timers: timers.size + calls.size }),
  );
});

Deno.exit(await start(Deno.args));
