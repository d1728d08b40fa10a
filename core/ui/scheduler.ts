import type { Clock } from "../base/clock.ts";

/** What the scheduler drives. */
export interface Scene {
  /** Lets time pass up to `now`. */
  update(now: number): void;
  /** Does one slice of long work. Returns false if there was none. */
  work(): boolean;
  /** Shows a frame. Returns a promise while that frame is on its way to the terminal. */
  present(now: number): Promise<void> | undefined;
  /** When `update` is next needed: at once if there is work, never if it is `undefined`. */
  wakeTime(): number | undefined;
}

const FRAME_INTERVAL = 1000 / 60;
// How long work may run before input and drawing get a turn.
const WORK_BUDGET = 8;
// A frame that has been on its way for this long means that the player cannot see the game.
const STALL = 200;

/** The first frame time that is at least `delay` after `now`. They lie on a grid, so lateness never adds up. */
export function frameTime(now: number, delay = 0): number {
  // The allowance keeps rounding from giving the frame time that has just come.
  const next = (Math.floor(now / FRAME_INTERVAL + 1e-6) + 1) * FRAME_INTERVAL;
  return Math.max(next, now + delay);
}

/** Runs a scene: a frame straight after input, at most one frame in flight, and no timer when nothing is due. */
export class Scheduler {
  readonly #clock: Clock;
  readonly #scene: Scene;
  #timer?: { at: number; cancel: () => void };
  #inFlightSince?: number;
  #frameOwed = false;
  #stopped = false;

  constructor(clock: Clock, scene: Scene) {
    this.#clock = clock;
    this.#scene = scene;
  }

  /** Brings the scene up to now, makes a change to it, and shows the result. */
  act(change?: (now: number) => void): void {
    if (this.#stopped) return;
    const now = this.#clock.now();
    this.#scene.update(now);
    change?.(now);
    if (this.#stopped) return;
    this.#present(now);
    this.#arm();
  }

  stop(): void {
    this.#stopped = true;
    this.#timer?.cancel();
  }

  #present(now: number): void {
    this.#frameOwed = this.#inFlightSince !== undefined;
    if (this.#frameOwed) return;
    const sent = this.#scene.present(now);
    if (!sent) return;
    this.#inFlightSince = now;
    sent.then(() => {
      this.#inFlightSince = undefined;
      if (this.#frameOwed) this.act();
    });
  }

  #arm(): void {
    const wanted = this.#scene.wakeTime();
    // A scene that could not draw still wants that frame, at a time which has passed.
    const at = wanted !== undefined && this.#frameOwed
      ? Math.max(wanted, frameTime(this.#clock.now()))
      : wanted;
    // A key that changes no deadline leaves the timer alone.
    if (at !== undefined && this.#timer && Math.abs(at - this.#timer.at) < 0.01) return;
    this.#timer?.cancel();
    this.#timer = at === undefined || this.#stopped
      ? undefined
      : { at, cancel: this.#clock.after(Math.max(0, Math.ceil(at - this.#clock.now())), () => this.#wake()) };
  }

  #wake(): void {
    this.#timer = undefined;
    if (this.#inFlightSince !== undefined && this.#clock.now() - this.#inFlightSince > STALL) {
      this.#frameOwed = true;
      return;
    }
    this.act((now) => {
      while (this.#scene.work() && this.#clock.now() - now < WORK_BUDGET);
    });
  }
}
