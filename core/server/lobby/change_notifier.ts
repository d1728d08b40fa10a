import { Alarm } from "../../base/time/clock.ts";
import type { Background } from "../../base/work/background.ts";
import type { Work } from "../../base/work/work.ts";

const LEAST_DELAY = 200;
// Each listener draws a frame, so the more there are, the longer changes are gathered.
const DELAY_PER_LISTENER = 10;

/** Tells those who look at the lobby of its changes. It has a timer only while a change is waiting. */
export class ChangeNotifier {
  readonly #background: Background;
  readonly #listeners = new Set<() => void>();
  readonly #alarm: Alarm;
  #waiting = false;

  /** `load` reads what has changed, once for all listeners, and gives whether there is news. It never rejects. */
  constructor(background: Background, load: () => Promise<boolean>) {
    this.#background = background;
    this.#alarm = new Alarm(background.clock, async () => {
      this.#waiting = false;
      if (await load()) background.run(this.#tellAll());
    });
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  changed(): void {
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
