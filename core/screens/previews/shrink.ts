// Makes a small picture of a frame, for games that draw none themselves.
import type { Look } from "../../sdk/canvas.ts";
import { CellCanvas } from "../../sdk/cell_canvas.ts";
import { CELL_WORDS, CellBuffer, cellText, INVERSE, WIDE_TAIL } from "../../sdk/cells.ts";
import { type Color, encodeColor } from "../../sdk/color.ts";
import type { Rect, Size } from "../../sdk/grid.ts";
import { Pixels, standsOut } from "../../sdk/pictures/pixels.ts";
import { drawnArea } from "../../ui/widgets/measure.ts";

/** A colour, and how strongly it claims the pixel that it is shrunk into. */
type Ink = [color: Color, weight: number];

const UPPER_HALF = "▀";
const LOWER_HALF = "▄";
// Pieces outweigh lines and shading, so that a lone one is not lost among them.
const WEIGHTS = { piece: 12, line: 4, ground: 1 };
// As solid pixels, what marks an empty place would drown all else.
const FILLER = /^[ .,:'`·∙░]?$/;
const LINE = /[─-╿|+-]/;
const WORD = /\p{L}\p{Ll}{2}/u;

/** What shows in one half of a cell. `y` counts half rows. */
function inkAt({ words, width }: CellBuffer, x: number, y: number): Ink | undefined {
  const at = ((y >> 1) * width + x) * CELL_WORDS;
  const glyph = cellText(words[words[at] & WIDE_TAIL ? at - CELL_WORDS : at], 0);
  const front = words[at + 2] || "text";
  const back = words[at] & INVERSE ? front : words[at + 3] || undefined;
  const isBlock = /[▀-▟]/.test(glyph);
  const isBare = FILLER.test(glyph) || glyph === (y & 1 ? UPPER_HALF : LOWER_HALF);
  const color = isBare || (standsOut(back) && !isBlock) ? back : front;
  if (color === undefined) return undefined;
  if (!standsOut(color)) return [color, WEIGHTS.ground];
  if (color === back || isBlock) return [color, WEIGHTS.piece];
  if (LINE.test(glyph)) return ["faint", WEIGHTS.line];
  // Letters cover little of their cells, so as solid pixels in the text's colour they would glare.
  return [color === "text" || color === encodeColor("text") ? "muted" : color, WEIGHTS.piece];
}

/** A copy without the lines of words above and below the board, which could not be read once shrunk. */
function withoutCaptions(frame: CellBuffer): CellBuffer {
  const rowWords = frame.width * CELL_WORDS;
  const rows = (from: number, to: number): Int32Array => frame.words.subarray(from * rowWords, to * rowWords);
  const inBoard = frame.lines().map((line, y) => rows(y, y + 1).some(Boolean) && !WORD.test(line));
  const [first, last] = [inBoard.indexOf(true), inBoard.lastIndexOf(true)];
  if (first < 0) return frame;
  const board = new CellBuffer(frame.width, last - first + 1);
  board.words.set(rows(first, last + 1));
  return board;
}

/** The colour that weighs most in an area of half cells. */
function mainColor(frame: CellBuffer, area: Rect): Color | undefined {
  const weights = new Map<Color | undefined, number>([[undefined, 0]]);
  for (let y = area.y; y < area.y + area.height; y++) {
    for (let x = area.x; x < area.x + area.width; x++) {
      const [color, weight = WEIGHTS.ground] = inkAt(frame, x, y) ?? [];
      weights.set(color, (weights.get(color) ?? 0) + weight);
    }
  }
  return [...weights].reduce((best, each) => each[1] > best[1] ? each : best)[0];
}

/** What a frame shows, in the middle of a picture of this size: as it is if it fits, and else as pixels. */
export function shrink(whole: CellBuffer, size: Size, look: Look): CellBuffer {
  const scaleOf = ({ width, height }: Size): number => Math.max(1, width / size.width, height / size.height);
  const frame = scaleOf(drawnArea(whole)) === 1 ? whole : withoutCaptions(whole);
  const picture = new CellBuffer(size.width, size.height);
  const canvas = new CellCanvas(picture);
  const drawn = drawnArea(frame);
  const scale = scaleOf(drawn);
  const [width, height] = [Math.round(drawn.width / scale), Math.round(2 * drawn.height / scale)];
  const [left, top] = [(size.width - width) >> 1, (2 * size.height - height) >> 1];
  if (scale === 1) {
    const area = { x: left - drawn.x, y: (top >> 1) - drawn.y, width: frame.width, height: frame.height };
    canvas.region(area).paste(frame);
    return picture;
  }
  const pixels = new Pixels(size);
  const column = (x: number): number => drawn.x + Math.floor(x * drawn.width / width);
  const row = (y: number): number => 2 * drawn.y + Math.floor(y * 2 * drawn.height / height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const area = { x: column(x), y: row(y), width: column(x + 1) - column(x), height: row(y + 1) - row(y) };
      pixels.set(left + x, top + y, mainColor(frame, area));
    }
  }
  pixels.draw(canvas, look);
  return picture;
}

/** Takes the colour out of a picture. */
export function fade({ words }: CellBuffer): void {
  const faint = encodeColor("faint");
  for (let at = 0; at < words.length; at += CELL_WORDS) {
    if (words[at] !== 0 && standsOut(words[at + 2] || "text")) words[at + 2] = faint;
    if (words[at + 3] !== 0 && standsOut(words[at + 3])) words[at + 3] = faint;
  }
}
