import { Alarm, type Clock } from "../base/time/clock.ts";

/** What the scheduler drives. */
export interface Scene {
  /** Lets time pass up to `now`. */
  update(now: number): void;
  /** Shows a frame. Returns a promise while that frame is on its way to the terminal. */
  present(now: number): Promise<void> | undefined;
  /** The player cannot see the frames, or can again. */
  setStalled(stalled: boolean): void;
  /** When `update` is next needed, if ever. */
  wakeTime(): number | undefined;
}

const FRAME_INTERVAL = 1000 / 60;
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
  readonly #alarm: Alarm;
  #inFlightSince?: number;
  #frameOwed = false;
  #stalled = false;
  #acting = false;
  /** Changes that were asked for in the middle of another. */
  readonly #changes: ((now: number) => void)[] = [];
  #stopped = false;

  constructor(clock: Clock, scene: Scene) {
    this.#clock = clock;
    this.#scene = scene;
    this.#alarm = new Alarm(clock, () => this.act());
  }

  /** Brings the scene up to now, makes a change to it, and shows the result. The scene may call it too. */
  act(change?: (now: number) => void): void {
    if (change) this.#changes.push(change);
    if (this.#acting || this.#stopped) return;
    this.#acting = true;
    try {
      do {
        const now = this.#clock.now();
        this.#scene.update(now);
        while (this.#changes.length > 0) this.#changes.shift()!(now);
        if (!this.#stopped) this.#present(now);
      } while (this.#changes.length > 0);
    } finally {
      this.#acting = false;
    }
    this.#arm();
  }

  stop(): void {
    this.#stopped = true;
    this.#alarm.set(undefined);
  }

  #present(now: number): void {
    this.#frameOwed = this.#inFlightSince !== undefined;
    if (this.#frameOwed) return this.#setStalled(now - this.#inFlightSince! > STALL);
    const sent = this.#scene.present(now);
    if (!sent) return;
    this.#inFlightSince = now;
    sent.then(() => {
      this.#inFlightSince = undefined;
      if (this.#frameOwed) this.act(() => this.#setStalled(false));
    });
  }

  #setStalled(stalled: boolean): void {
    if (stalled !== this.#stalled) this.#scene.setStalled(this.#stalled = stalled);
  }

  #arm(): void {
    const wanted = this.#stalled || this.#stopped ? undefined : this.#scene.wakeTime();
    // A scene that could not draw still wants that frame, at a time which has passed.
    const at = wanted !== undefined && this.#frameOwed
      ? Math.max(wanted, frameTime(this.#clock.now()))
      : wanted;
    this.#alarm.set(at);
  }
}
