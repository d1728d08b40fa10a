/** Time, injected so that tests can run it by hand. */
export interface Clock {
  /** Milliseconds since some fixed moment. */
  now(): number;
  /** Calls back after a delay. Returns a function that cancels the call. */
  after(delay: number, callback: () => void): () => void;
}

/** The earliest of some times, any of which may be missing. */
export function earliest(...times: (number | undefined)[]): number | undefined {
  let first: number | undefined;
  for (const time of times) if (time !== undefined && !(first! <= time)) first = time;
  return first;
}

/** One timer that can be moved. */
export class Alarm {
  readonly #clock: Clock;
  readonly #ring: () => void;
  #timer?: { at: number; cancel: () => void };

  constructor(clock: Clock, ring: () => void) {
    this.#clock = clock;
    this.#ring = ring;
  }

  /** Sets it to a time on the clock, or switches it off. Setting the same time again costs nothing. */
  set(at: number | undefined): void {
    if (at !== undefined && this.#timer && Math.abs(at - this.#timer.at) < 0.01) return;
    this.#timer?.cancel();
    this.#timer = undefined;
    if (at === undefined) return;
    const cancel = this.#clock.after(Math.max(0, Math.ceil(at - this.#clock.now())), () => {
      this.#timer = undefined;
      this.#ring();
    });
    this.#timer = { at, cancel };
  }
}
