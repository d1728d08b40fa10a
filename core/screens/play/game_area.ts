import type { Picture } from "../../engine/game/machine.ts";
import { FOOTER_ROWS } from "../../engine/game/manifest.ts";
import { clamp } from "../../sdk/motion.ts";
import type { Frame, ScreenCanvas } from "../../ui/screen.ts";
import { drawnArea } from "../../ui/widgets/measure.ts";
import type { PlayContext } from "./context.ts";

// A status line and two walls.
const MOST_CROPPED_ROWS = 3;

/** A pause stops the clock, so a puzzle that is ranked by time must not be there to study. */
function hidesWhilePaused({ joined, match: { run } }: PlayContext): boolean {
  return run.header.ranking.unit === "time" && run.due === undefined && run.moves > 0 && !run.over && !joined;
}

/**
 * How many rows of its picture a game loses to the results below it, in place of being drawn again in less room.
 * The board of a real-time game tends to fill the window in whole steps, and would halve for want of a row.
 */
function rowsToCrop(
  { session: { size }, match: { run } }: PlayContext,
  canvas: ScreenCanvas,
  last?: Picture,
): number {
  const taken = size.height - canvas.height;
  return run.ticks > 0 && last?.focus && taken <= MOST_CROPPED_ROWS ? taken : 0;
}

/** Shows the middle rows of a picture that is too tall, or the nearest that hold its focus. */
function pasteCropped(canvas: ScreenCanvas, { cells, focus }: Picture): void {
  const rows = canvas.height - FOOTER_ROWS;
  const drawn = drawnArea(cells);
  const middle = drawn.y + Math.ceil((drawn.height - rows) / 2);
  const top = clamp(focus ? clamp(middle, focus.y - rows + 1, focus.y) : middle, 0, cells.height - rows);
  const stage = canvas.region({ ...canvas.bounds, height: rows });
  stage.region({ ...stage.bounds, y: -top, height: cells.height }).paste(cells);
}

/** The part of a play screen that the game draws. */
export class GameArea {
  /** The last that the game gave. */
  picture?: Picture;
  /** When the picture that is on its way was asked for. The next is timed from then, not from its arrival. */
  #askedAt?: number;

  /** Unless it is `still`, it asks for the frames that the game wants. */
  draw(frame: Frame, play: PlayContext, still: boolean): void {
    const { canvas, look } = frame;
    play.party.update();
    const { match, party: { shown, members }, controls } = play;
    // Taken before the picture brings time up to date, so that one more frame follows an animation's last.
    const wasAnimating = shown.animating;
    const cropped = rowsToCrop(play, canvas, this.picture);
    const { picture, current } = shown.picture({
      width: canvas.width,
      height: canvas.height - FOOTER_ROWS + cropped,
      look,
      keys: controls.keymap.labels(look.ascii),
      spectating: members.length === 0,
    });
    this.picture = picture;
    if (picture && cropped > 0) pasteCropped(canvas, picture);
    else if (picture && (frame.active || !hidesWhilePaused(play))) canvas.paste(picture.cells);
    if (!current) frame.markIncomplete();
    const askedAt = this.#askedAt ?? frame.now;
    this.#askedAt = current ? undefined : askedAt;
    const delay = wasAnimating || shown.animating ? 0 : picture?.frameDelay;
    if (current && !still && delay !== undefined) frame.requestFrame(delay / match.speed, askedAt);
  }
}
