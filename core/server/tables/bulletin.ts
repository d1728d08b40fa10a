import type { Overview } from "../../arcade/lobby.ts";
import { Alarm } from "../../base/time/clock.ts";
import type { Background } from "../../base/work/background.ts";
import type { Work } from "../../base/work/work.ts";

const LEAST_DELAY = 200;
// Each listener draws a frame, so the more there are, the longer changes are gathered.
const DELAY_PER_LISTENER = 10;

/** The overview, worked out once for all who look at it. It has a timer only while a change is waiting. */
export class Bulletin {
  readonly #background: Background;
  readonly #compose: () => Overview;
  readonly #listeners = new Set<() => void>();
  readonly #alarm: Alarm;
  #overview?: Overview;
  #waiting = false;

  constructor(background: Background, compose: () => Overview) {
    this.#background = background;
    this.#compose = compose;
    this.#alarm = new Alarm(background.clock, () => {
      this.#waiting = false;
      background.run(this.#tellAll());
    });
  }

  get overview(): Overview {
    return this.#overview ??= this.#compose();
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  changed(): void {
    this.#overview = undefined;
    if (this.#waiting || this.#listeners.size === 0) return;
    this.#waiting = true;
    const delay = Math.max(LEAST_DELAY, this.#listeners.size * DELAY_PER_LISTENER);
    this.#alarm.set(this.#background.clock.now() + delay);
  }

  stop(): void {
    this.#listeners.clear();
    this.#alarm.set(undefined);
  }

  /** In slices, so that hundreds of frames make no game's tick late. */
  *#tellAll(): Work<void> {
    for (const listener of [...this.#listeners]) {
      if (this.#listeners.has(listener)) listener();
      yield;
    }
  }
}
