import { Failure } from "../../base/errors.ts";
import type { Clock } from "../../base/time/clock.ts";
import { type Awaitable, wait, type Work } from "../../base/work/work.ts";
import type { Entry } from "../run/log.ts";

// A commit that is over sooner than this is not worth a word.
const NOTICE_DELAY = 1000;
// Real time that stands still for longer needs a reason at once, and must not collect keys.
const REAL_TIME_NOTICE_DELAY = 100;

export const SAVING_WAITS = "Saving is waiting for the database.";

/** Where a match writes its log. */
export interface RunLog {
  append(entry: Entry): void;
  /** Settles once all entries so far are stored, or have failed to be. */
  flush(): Awaitable<void>;
  /**
   * Where failed writes are tried again: settles once all entries so far are stored, or never will be. It rejects
   * if the run has gone on elsewhere.
   */
  committed?(): Promise<void> | undefined;
  /** Saving is stuck, and not merely slow: a write has failed or gets no answer, and is being tried again. */
  readonly retrying?: boolean;
  close(): Awaitable<void>;
  /** The id of the stored run, if all of it is stored. */
  readonly savedId?: string;
  /** The same, but also while its latest entries are on their way, as in real time on a host they mostly are. */
  readonly storedId?: string;
  /** It is not meant to be stored. */
  readonly unsaved?: boolean;
  /** Returns, once, why it cannot be stored. */
  takeProblem?(): string | undefined;
}

/** Holds a change back until its log is stored. */
export class Saving {
  /** It has taken so long that players should be told. */
  holdsUp = false;
  readonly #log?: RunLog;
  readonly #clock: Clock;
  #closing = false;
  #stopWaiting = (): void => {};

  constructor(log: RunLog | undefined, clock: Clock) {
    this.#log = log;
    this.#clock = clock;
  }

  /** Gives whether it held the match up. It throws if the change must never be shown. */
  *commit(): Work<boolean> {
    const log = this.#log;
    const committed = log?.committed?.();
    if (!committed) {
      yield* wait(log?.flush());
      return false;
    }
    const outcome = yield* this.#waitFor(committed, NOTICE_DELAY);
    if (outcome !== "closing") return outcome === "late";
    yield* wait(log!.flush());
    if (log!.retrying) throw new Failure("The last move is not saved yet, as the database is not working.");
    yield* wait(committed);
    return true;
  }

  /** For real time, which runs ahead of its log only while saving works. Gives whether it held the match up. */
  *waitIfStuck(): Work<boolean> {
    const committed = this.#log?.retrying ? this.#log.committed?.() : undefined;
    if (committed) yield* this.#waitFor(committed, REAL_TIME_NOTICE_DELAY);
    return committed !== undefined;
  }

  /** From now on a change gets one try, since nobody stays to wait for more. */
  close(): void {
    this.#closing = true;
    this.#stopWaiting();
  }

  *#waitFor(committed: Promise<void>, noticeDelay: number): Work<"soon" | "late" | "closing"> {
    const outcome = (): Promise<boolean> =>
      new Promise((resolve, reject) => {
        committed.then(() => resolve(true), reject);
        this.#stopWaiting = () => resolve(false);
        if (this.#closing) resolve(false);
      });
    const cancel = this.#clock.after(noticeDelay, () => this.#stopWaiting());
    try {
      if (yield* wait(outcome())) return "soon";
      this.holdsUp = !this.#closing;
      return (yield* wait(outcome())) ? "late" : "closing";
    } finally {
      cancel();
      this.holdsUp = false;
    }
  }
}
