// The frames of a run, as every kind of recording shows them.
import type { Work } from "../base/work/work.ts";
import { Keymap } from "../engine/match/keymap.ts";
import { FOOTER_ROWS } from "../engine/game/manifest.ts";
import { STANDARD_WINDOW } from "../engine/game/options.ts";
import type { Playback } from "../engine/run/playback.ts";
import type { Run } from "../engine/run/run.ts";
import { CellCanvas } from "../sdk/cell_canvas.ts";
import { CellBuffer } from "../sdk/cells.ts";
import type { Size } from "../sdk/grid.ts";
import { clamp } from "../sdk/motion.ts";
import type { Appearance } from "../terminal/capabilities.ts";
import { type Theme, themeFor } from "../terminal/output/themes.ts";
import { drawCaption } from "./caption.ts";

/** A board that needs more than this scrolls. */
const LARGEST_WINDOW: Size = { width: 200, height: 60 };
/** How long the last frame stays, in milliseconds. */
export const HOLD = 3000;
// Frames fall on multiples of this. Browsers slow down a GIF whose frames are any shorter.
const SHORTEST_FRAME = 20;
const ANIMATION_FRAME = 40;
// Sped up, nearly all of a picture changes in each frame, so there are fewer.
const HURRIED_FRAME = 100;

export interface Frame {
  /** Valid until the next frame. */
  cells: CellBuffer;
  /** Milliseconds from the start of the recording. */
  time: number;
}

/** The standard window, or a larger one where the board needs it. */
export function windowFor({ game: { manifest }, header }: Run): Size {
  let [width, height] = manifest.minSize;
  for (const [name, spec] of Object.entries(manifest.options ?? {})) {
    const board = header.options[name] as unknown as Size | undefined;
    if (spec.type !== "size" || !board) continue;
    const { cell = [1, 1], margin = [0, 0] } = spec;
    width = Math.max(width, board.width * cell[0] + margin[0]);
    height = Math.max(height, board.height * cell[1] + margin[1]);
  }
  return {
    width: clamp(width, STANDARD_WINDOW.width, LARGEST_WINDOW.width),
    height: clamp(height + FOOTER_ROWS, STANDARD_WINDOW.height, LARGEST_WINDOW.height),
  };
}

/** A recording paints its own background, as nothing is known of where it will be shown. */
export function themeOf({ theme }: Appearance): Theme {
  return themeFor(theme === "auto" ? "dark" : theme);
}

/** Plays from the playback's position to its end, sped up if that would take more than `longest` ms. */
export function* film(
  playback: Playback,
  style: Appearance,
  longest: number,
  onFrame: (frame: Frame) => void,
): Work<void> {
  const { run, length, position: start } = playback;
  const speed = Math.max(1, Math.ceil((length - start) / longest));
  const step = speed > 1 ? HURRIED_FRAME : SHORTEST_FRAME;
  const { width, height } = windowFor(run);
  const cells = new CellBuffer(width, height);
  const canvas = new CellCanvas(cells);
  const view = {
    width,
    height: height - FOOTER_ROWS,
    look: { ascii: style.ascii, colors: style.colors, reducedMotion: false },
    keys: new Keymap(run.game.manifest.actions).labels(style.ascii),
  };
  for (let time = 0, animatedUntil = 0;;) {
    const position = start + time * speed;
    const animation = yield* playback.playTo(position);
    // The last move's animation may outlast the playback, though not for ever.
    if (animation > 0) animatedUntil = Math.min(position + animation, length + HOLD);
    const picture = yield* playback.draw({ ...view, time: position });
    cells.clear();
    canvas.paste(picture.cells);
    drawCaption(canvas.region({ x: 0, y: view.height, width, height: FOOTER_ROWS }), run, speed);
    onFrame({ cells, time });
    yield;

    const animating = position < animatedUntil;
    if (position >= length && !animating) return;
    const untilChange = position < length ? playback.nextChange - position : Infinity;
    const untilFrame = Math.max(ANIMATION_FRAME, animating ? 0 : picture.frameDelay ?? Infinity);
    time += step * Math.max(1, Math.ceil(Math.min(untilChange, untilFrame) / speed / step));
  }
}
