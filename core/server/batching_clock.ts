import { setImmediate } from "node:timers";
import type { Clock } from "../base/time/clock.ts";

/** Milliseconds. Calls that are due within one such span share a timer. */
export const BATCH_SPAN = 4;
/** Milliseconds for which calls are made before input and output get a turn. */
export const SLICE = 2;

/** Its own object, since one function may be waiting twice. */
interface Call {
  callback: () => void;
}

interface Batch {
  readonly calls: Set<Call>;
  cancelTimer(): void;
}

/**
 * The clock of a host, whose players set thousands of timers a second. The runtime would wake up for each, and
 * when it fell behind it would run all that are due before it read a single key.
 */
export class BatchingClock implements Clock {
  readonly #clock: Clock;
  readonly #afterInput: (callback: () => void) => void;
  /** By the time at which each is due. */
  readonly #batches = new Map<number, Batch>();
  /** Oldest first. */
  readonly #due = new Set<Call>();
  #running = false;

  /** `afterInput` calls back once the input that has arrived is handled. */
  constructor(clock: Clock, afterInput: (callback: () => void) => void = setImmediate) {
    this.#clock = clock;
    this.#afterInput = afterInput;
  }

  now(): number {
    return this.#clock.now();
  }

  after(delay: number, callback: () => void): () => void {
    const call = { callback };
    if (delay <= 0) {
      this.#due.add(call);
      this.#runSoon();
      return () => void this.#due.delete(call);
    }
    const now = this.now();
    const at = Math.ceil((now + delay) / BATCH_SPAN) * BATCH_SPAN;
    const batch = this.#batches.get(at) ?? this.#addBatch(at, now);
    batch.calls.add(call);
    return () => {
      this.#due.delete(call);
      if (!batch.calls.delete(call) || batch.calls.size > 0) return;
      batch.cancelTimer();
      this.#batches.delete(at);
    };
  }

  #addBatch(at: number, now: number): Batch {
    const calls = new Set<Call>();
    const cancelTimer = this.#clock.after(Math.ceil(at - now), () => {
      this.#batches.delete(at);
      for (const call of calls) this.#due.add(call);
      calls.clear();
      if (!this.#running) this.#runSlice();
    });
    const batch = { calls, cancelTimer };
    this.#batches.set(at, batch);
    return batch;
  }

  #runSoon(): void {
    if (this.#running) return;
    this.#running = true;
    this.#afterInput(() => this.#runSlice());
  }

  #runSlice(): void {
    const end = this.now() + SLICE;
    this.#running = true;
    try {
      for (const call of this.#due) {
        this.#due.delete(call);
        call.callback();
        if (this.now() >= end) break;
      }
    } finally {
      this.#running = false;
      if (this.#due.size > 0) this.#runSoon();
    }
  }
}
