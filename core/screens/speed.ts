// How fast a replay, or a game of bots, is watched.
import { clamp } from "../sdk/motion.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

/** The speed after a key, or `undefined` if it is no key for that. */
export function speedAfter(key: string | undefined, speed: number): number | undefined {
  const steps = key === "up" || key === "+" || key === "=" ? 1 : key === "down" || key === "-" ? -1 : 0;
  return steps === 0 ? undefined : SPEEDS[clamp(SPEEDS.indexOf(speed) + steps, 0, SPEEDS.length - 1)];
}

export function speedText(speed: number, ascii: boolean): string {
  return `${speed >= 1 ? speed : ascii ? `1/${1 / speed}` : speed === 0.5 ? "½" : "¼"}×`;
}
