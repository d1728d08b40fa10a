import type { Clock } from "../time/clock.ts";
import type { Work } from "./work.ts";

// Milliseconds that long work may run before input and drawing get a turn.
const BUDGET = 8;

/** Long work that has been started. */
export interface Task {
  cancel(): void;
}

/** Does the long work of a whole process, such as bots and hints, a slice of each in turn. */
export class Background {
  readonly clock: Clock;
  /** The next step of each task that can go on, in the order of their turns. */
  readonly #ready = new Set<() => void>();
  #cancelTimer?: () => void;

  constructor(clock: Clock) {
    this.clock = clock;
  }

  /** Neither callback is called before this returns, or after `cancel`. */
  start<Result>(work: Work<Result>, done: (result: Result) => void, failed: (error: unknown) => void): Task {
    let cancelled = false;
    const step = (): void => {
      let next;
      try {
        next = work.next();
      } catch (error) {
        return failed(error);
      }
      if (next.done) done(next.value);
      else if (!next.value) this.#ready.add(step);
      else {
        next.value.then(() => {
          if (cancelled) return;
          // An answer from another thread has already let everyone else have a turn.
          this.#ready.add(step);
          this.#takeTurn();
        });
      }
    };
    this.#ready.add(step);
    this.#cancelTimer ??= this.clock.after(0, () => this.#takeTurn());
    return {
      cancel: () => {
        cancelled = true;
        this.#ready.delete(step);
        work.return(undefined as Result);
      },
    };
  }

  run<Result>(work: Work<Result>): Promise<Result> {
    return new Promise((resolve, reject) => this.start(work, resolve, reject));
  }

  #takeTurn(): void {
    const end = this.clock.now() + BUDGET;
    for (const step of this.#ready) {
      this.#ready.delete(step);
      step();
      if (this.clock.now() >= end) break;
    }
    this.#cancelTimer?.();
    this.#cancelTimer = this.#ready.size > 0 ? this.clock.after(0, () => this.#takeTurn()) : undefined;
  }
}
