import type { Clock } from "../../base/time/clock.ts";
import { ASK_IDENTITY } from "../modes.ts";

// How long to wait for a terminal that has answered before, and for one that may never answer.
const ANSWER_WAIT = 2000;
const SILENT_WAIT = 600;

/**
 * Tells when nothing more is on its way from a terminal. Nearly every terminal says what it is when asked, and
 * that answer comes after all that it sent earlier: other answers, key releases and mouse reports.
 */
export class Fence {
  hasAnswered = false;
  readonly #clock: Clock;
  #unanswered = 0;
  #expectedSince?: number;
  #onPassed?: () => void;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get isPending(): boolean {
    return this.#unanswered > 0;
  }

  /** The question, which the caller must send. */
  ask(): string {
    this.#unanswered++;
    this.#expectedSince ??= this.#clock.now();
    return ASK_IDENTITY;
  }

  answered(): void {
    this.hasAnswered = true;
    if (--this.#unanswered <= 0) this.clear();
  }

  /** Stops waiting for answers. */
  clear(): void {
    this.#unanswered = 0;
    this.#onPassed?.();
  }

  /** Notes input of a kind that more may follow, in case this terminal never answers. */
  expectMore(): void {
    this.#expectedSince = this.#clock.now();
  }

  /** Settles once all is answered, or has been given up. */
  async passed(): Promise<void> {
    if (!this.hasAnswered) await this.#wait(this.#expectedSince! + SILENT_WAIT - this.#clock.now());
    if (this.hasAnswered) await this.#wait(ANSWER_WAIT);
    this.clear();
  }

  async #wait(delay: number): Promise<void> {
    if (!this.isPending || delay <= 0) return;
    let cancel!: () => void;
    await new Promise<void>((resolve) => cancel = this.#clock.after(delay, this.#onPassed = resolve));
    cancel();
  }
}
