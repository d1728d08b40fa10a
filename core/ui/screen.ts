import type { Look } from "../sdk/canvas.ts";
import type { CellCanvas } from "../sdk/cell_canvas.ts";
import type { Size } from "../sdk/grid.ts";
import type { UserEvent } from "../terminal/events.ts";

/** What a click on a hotspot does. */
export type Click = () => void;
export type ScreenCanvas = CellCanvas<Click>;

export interface Frame {
  readonly canvas: ScreenCanvas;
  readonly look: Look;
  readonly now: number;
  /** No other screen lies over this one. */
  readonly active: boolean;
  /** Asks for a frame after `delay` milliseconds, or the next one. */
  requestFrame(delay?: number): void;
}

/** One of a stack of screens. Only the top one gets input and time. */
export interface Screen {
  /** The screen below shows around this one. */
  readonly overlay?: boolean;
  /** The smallest window that it works in. */
  readonly minSize?: Size;
  draw(frame: Frame): void;
  handle(event: UserEvent, now: number): void;
  update?(now: number): void;
  /** Does one slice of long work. Returns false if there was none. */
  work?(): boolean;
  /** When `update` or `work` is next needed. */
  wakeTime?(): number | undefined;
  /** It has come to the top, for the first time or again. */
  activate?(now: number): void;
  /** Another screen now lies over it. */
  deactivate?(): void;
  /** The player cannot see it: the process was stopped, or the window is too small. */
  interrupt?(): void;
  close?(): void;
}

/** The window that the arcade's own screens are made to work in. */
export const SMALLEST_WINDOW: Size = { width: 39, height: 12 };
