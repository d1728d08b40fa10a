import { type Preset, PRESETS } from "../../base/keys.ts";
import { DIRECTIONS } from "../../sdk/grid.ts";
import { clamp } from "../../sdk/motion.ts";
import type { UserEvent } from "../../terminal/events.ts";

/** Of text that scrolls: how many of its rows are out of sight, and how many show. */
export interface ScrollRange {
  overflow: number;
  page: number;
}

export const NO_SCROLL: ScrollRange = { overflow: 0, page: 0 };

/** The key that an event presses, in Latin letters. The wheel counts as the arrows. */
export function pressedKey(event: UserEvent): string | undefined {
  if (event.type === "wheel") return event.direction;
  return event.type === "key" && event.phase !== "release" ? event.latin ?? event.key : undefined;
}

/** Whether a key or a button has gone down. */
export function isPress(event: UserEvent): boolean {
  return event.type === "key"
    ? event.phase !== "release"
    : event.type === "pointer" && event.phase === "down";
}

/** A key as menus read it: the preset's letters become arrows, and Space becomes Enter. */
export function menuKey(key: string | undefined, preset: Preset): string | undefined {
  if (key === undefined) return undefined;
  const letters: readonly string[] = PRESETS[preset];
  const direction = DIRECTIONS.find((_, index) => letters.some((set) => set[index] === key));
  return direction ?? (key === "space" ? "enter" : key);
}

/** Where a key moves the selection in a list, or `undefined` if it is no such key. */
export function moveSelection(key: string | undefined, index: number, count: number): number | undefined {
  const last = Math.max(0, count - 1);
  const places: Record<string, number> = {
    up: index > 0 ? index - 1 : last,
    down: index < last ? index + 1 : 0,
    home: 0,
    end: last,
    pageup: Math.max(0, index - 10),
    pagedown: Math.min(last, index + 10),
  };
  return key !== undefined && Object.hasOwn(places, key) ? places[key] : undefined;
}

/** Where a key scrolls text to, or `undefined` if it is no such key. */
export function moveScroll(
  key: string | undefined,
  scroll: number,
  { overflow, page }: ScrollRange,
): number | undefined {
  const steps: Record<string, number> = {
    up: -1,
    down: 1,
    pageup: -page,
    pagedown: page,
    home: -overflow,
    end: overflow,
  };
  const scrolls = overflow > 0 && key !== undefined && Object.hasOwn(steps, key);
  return scrolls ? clamp(scroll + steps[key], 0, overflow) : undefined;
}
