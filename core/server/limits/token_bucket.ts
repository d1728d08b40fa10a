import type { Clock } from "../../base/time/clock.ts";

/** Limits a rate: `burst` may be spent at once, and it comes back at `perSecond`. */
export class TokenBucket {
  readonly #clock: Clock;
  readonly #interval: number;
  readonly #burst: number;
  /** When all that was spent will have come back. */
  #fullAt = -Infinity;

  constructor(clock: Clock, perSecond: number, burst: number) {
    this.#clock = clock;
    this.#interval = 1000 / perSecond;
    this.#burst = burst;
  }

  get isFull(): boolean {
    return this.#fullAt <= this.#clock.now();
  }

  /** Spends tokens, on credit if need be. Gives the milliseconds until the debt is paid, which may be 0. */
  spend(count: number): number {
    const now = this.#clock.now();
    this.#fullAt = Math.max(this.#fullAt, now) + count * this.#interval;
    const debt = this.#fullAt - now - this.#burst * this.#interval;
    return debt > 1e-6 ? debt : 0;
  }

  /** Spends tokens only if they are there. */
  take(count = 1): boolean {
    const before = this.#fullAt;
    if (this.spend(count) === 0) return true;
    this.#fullAt = before;
    return false;
  }
}
