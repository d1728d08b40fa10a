import type { Clock } from "./clock.ts";

/** A clock that moves only when it is told to, for tests: the arcade's own and those of a game's author. */
export class ManualClock implements Clock {
  time = 0;
  wakeUps = 0;
  readonly timers = new Set<{ at: number; callback: () => void }>();

  now(): number {
    return this.time;
  }

  after(delay: number, callback: () => void): () => void {
    const timer = { at: this.time + delay, callback };
    this.timers.add(timer);
    return () => this.timers.delete(timer);
  }

  /** Fires the first timer that is due by `end`. Returns whether there was one. */
  fire(end: number): boolean {
    const [timer] = [...this.timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
    if (!timer) return false;
    this.timers.delete(timer);
    this.time = Math.max(this.time, timer.at);
    this.wakeUps++;
    timer.callback();
    return true;
  }

  pass(milliseconds: number): void {
    const end = this.time + milliseconds;
    while (this.fire(end));
    this.time = end;
  }
}
