// How much of a picture is in use.
import { CELL_WORDS, type CellBuffer } from "../../sdk/cells.ts";
import type { Rect, Size } from "../../sdk/grid.ts";

/** The smallest rectangle that holds all that is drawn. */
export function drawnArea({ words, width, height }: CellBuffer): Rect {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += CELL_WORDS) {
      if (words[at] === 0 && words[at + 3] === 0) continue;
      [left, top] = [Math.min(left, x), Math.min(top, y)];
      [right, bottom] = [Math.max(right, x + 1), y + 1];
    }
  }
  return { x: left, y: top, width: Math.max(0, right - left), height: Math.max(0, bottom - top) };
}

/** How many columns, and how many rows, have anything in them. */
export function inkedSize({ width, words }: CellBuffer): Size {
  const [columns, rows] = [new Set<number>(), new Set<number>()];
  for (let cell = 0; cell * CELL_WORDS < words.length; cell++) {
    const [glyph, background] = [words[cell * CELL_WORDS], words[cell * CELL_WORDS + 3]];
    if (glyph === 0 && background === 0) continue;
    columns.add(cell % width);
    rows.add(Math.floor(cell / width));
  }
  return { width: columns.size, height: rows.size };
}
