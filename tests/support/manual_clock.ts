/** A clock that moves only when it is told to, and counts its wake-ups. */
export class ManualClock {
  time = 0;
  wakeUps = 0;
  timers = new Set();

  now() {
    return this.time;
  }

  after(delay, callback) {
    const timer = { at: this.time + delay, callback };
    this.timers.add(timer);
    return () => this.timers.delete(timer);
  }

  /** Fires the first timer that is due by `end`. Returns whether there was one. */
  fire(end) {
    const [timer] = [...this.timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
    if (!timer) return false;
    this.timers.delete(timer);
    this.time = Math.max(this.time, timer.at);
    this.wakeUps++;
    timer.callback();
    return true;
  }

  pass(milliseconds) {
    const end = this.time + milliseconds;
    while (this.fire(end));
    this.time = end;
  }
}
