export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** How far an animation has come at `time`: 0 up to `start`, 1 from `duration` milliseconds later. */
export function progress(time: number, start: number, duration: number): number {
  return duration > 0 ? clamp((time - start) / duration, 0, 1) : 1;
}

/** For `due`: the next multiple of `period` after `now`, which gives steady ticks with nothing in the state. */
export function every(period: number, now: number): number {
  return now - now % period + period;
}
