import type { Clock } from "../time/clock.ts";
import type { Work } from "./work.ts";

// Milliseconds that long work may run before input and drawing get a turn.
const BUDGET = 8;

/** Long work that has been started. */
export interface Task {
  cancel(): void;
}

/** One owner's part of the time. */
interface Share {
  /** The next step of each task that can go on, in the order of their turns. */
  readonly ready: Set<() => void>;
  /** The milliseconds that its steps have taken. */
  used: number;
}

/** Gives each next step to the share that has had the least time, however many tasks it has. */
class Turns {
  readonly #clock: Clock;
  readonly #waiting = new Set<Share>();
  /** A share that has rested starts from here, so that it cannot save up time. */
  #floor = 0;
  #cancelTimer?: () => void;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  add(share: Share, step: () => void): void {
    share.ready.add(step);
    share.used = Math.max(share.used, this.#floor);
    this.#waiting.add(share);
    this.#cancelTimer ??= this.#clock.after(0, () => this.take());
  }

  remove(share: Share, step: () => void): void {
    share.ready.delete(step);
    if (share.ready.size === 0) this.#waiting.delete(share);
  }

  take(): void {
    let now = this.#clock.now();
    try {
      for (const end = now + BUDGET; this.#waiting.size > 0 && now < end;) {
        let [share] = this.#waiting;
        for (const other of this.#waiting) if (other.used < share.used) share = other;
        const [[step], began] = [share.ready, now];
        this.#floor = share.used;
        this.remove(share, step);
        step();
        now = this.#clock.now();
        share.used += now - began;
      }
    } finally {
      this.#cancelTimer?.();
      this.#cancelTimer = this.#waiting.size > 0 ? this.#clock.after(0, () => this.take()) : undefined;
    }
  }
}

/** Does the long work of a whole process, such as bots and hints, a slice of each in turn. */
export class Background {
  readonly clock: Clock;
  #turns: Turns;
  readonly #share: Share = { ready: new Set(), used: 0 };

  constructor(clock: Clock) {
    this.clock = clock;
    this.#turns = new Turns(clock);
  }

  /** A background for one player or table, which gets as much of this one's time as any other. */
  newShare(): Background {
    const share = new Background(this.clock);
    share.#turns = this.#turns;
    return share;
  }

  /** Neither callback is called before this returns, or after `cancel`. */
  start<Result>(work: Work<Result>, done: (result: Result) => void, failed: (error: unknown) => void): Task {
    const [turns, share] = [this.#turns, this.#share];
    let cancelled = false;
    const step = (): void => {
      let next;
      try {
        next = work.next();
      } catch (error) {
        return failed(error);
      }
      if (next.done) done(next.value);
      else if (!next.value) turns.add(share, step);
      else {
        next.value.then(() => {
          if (cancelled) return;
          // An answer from another thread has already let everyone else have a turn.
          turns.add(share, step);
          turns.take();
        });
      }
    };
    turns.add(share, step);
    return {
      cancel: () => {
        cancelled = true;
        turns.remove(share, step);
        work.return(undefined as Result);
      },
    };
  }

  run<Result>(work: Work<Result>): Promise<Result> {
    return new Promise((resolve, reject) => this.start(work, resolve, reject));
  }
}
