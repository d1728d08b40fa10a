import { Alarm, type Clock } from "../base/time/clock.ts";

/** Milliseconds. Calls that are due within one such span are made together. */
export const BATCH_SPAN = 4;
/** Milliseconds for which calls are made before input gets a turn. */
export const SLICE = 8;
/** Milliseconds between two slices. */
export const REST = 1;

/** An object, since one function may be waiting twice. */
interface Call {
  callback: () => void;
}

/**
 * The clock of a host, whose players set thousands of timers a second. The runtime would wake up for each, and
 * when it fell behind it would run all that are due before it read a single key.
 */
export class BatchingClock implements Clock {
  readonly #clock: Clock;
  readonly #alarm: Alarm;
  /** By the time at which each is due. None is empty. */
  readonly #batches = new Map<number, Set<Call>>();
  /** The time of the batch that the alarm is set for, or that it is behind with. */
  #alarmAt?: number;
  /** Since when it has had calls that are due at every wake-up. */
  #busySince?: number;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#alarm = new Alarm(clock, () => this.#runSlice());
  }

  now(): number {
    return this.#clock.now();
  }

  after(delay: number, callback: () => void): () => void {
    const round = delay > 0 ? Math.ceil : Math.floor;
    const at = round((this.now() + Math.max(0, delay)) / BATCH_SPAN) * BATCH_SPAN;
    const call = { callback };
    this.#batches.set(at, (this.#batches.get(at) ?? new Set<Call>()).add(call));
    if (at < (this.#alarmAt ?? Infinity)) this.#setAlarm(at);
    return () => {
      this.#remove(at, call);
      if (this.#batches.size === 0) this.#setAlarm(undefined);
    };
  }

  get #firstDue(): number | undefined {
    let first = Infinity;
    for (const at of this.#batches.keys()) first = Math.min(first, at);
    return this.#batches.size > 0 ? first : undefined;
  }

  #setAlarm(at: number | undefined): void {
    this.#alarm.set(this.#alarmAt = at);
  }

  #remove(at: number, call: Call): void {
    const batch = this.#batches.get(at);
    if (batch?.delete(call) && batch.size === 0) this.#batches.delete(at);
  }

  /** Deno seldom reads its sockets unless it has nothing to do, and a slice leaves it frames to send. */
  #rest(): void {
    this.#busySince = undefined;
    this.#alarm.set(this.now() + REST);
  }

  #runSlice(): void {
    const end = (this.#busySince ??= this.now()) + SLICE;
    if (this.now() >= end) return this.#rest();
    try {
      for (let at; (at = this.#firstDue) !== undefined && at <= this.now();) {
        for (const call of this.#batches.get(at)!) {
          this.#remove(at, call);
          call.callback();
          if (this.now() >= end) return;
        }
      }
      this.#busySince = undefined;
    } finally {
      this.#setAlarm(this.#firstDue);
    }
  }
}
