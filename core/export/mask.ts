// At this size the font's x-height and capitals are whole pixels tall, so its text is sharp without hinting.
export const CELL_WIDTH = 10;
export const CELL_HEIGHT = 20;
/** The row of pixels just below the letters. */
export const BASELINE = 15;
/** Full coverage. So few shades are enough to smooth an edge, and they keep a frame within a GIF's palette. */
export const SOLID = 7;

/** How much ink covers each pixel of a cell, row by row, from 0 to `SOLID`. */
export type Mask = Uint8Array;

/** The ink at a point of a cell, from 0 to 1. Points are in pixels from the top left corner. */
export type Shape = (x: number, y: number) => number | boolean;

export function blankMask(): Mask {
  return new Uint8Array(CELL_WIDTH * CELL_HEIGHT);
}

/** Averages a shape over `samples` × `samples` points in each pixel. */
export function sample(shape: Shape, samples = 4): Mask {
  return blankMask().map((_, at) => {
    const left = at % CELL_WIDTH, top = Math.floor(at / CELL_WIDTH);
    let ink = 0;
    for (let row = 0.5; row < samples; row++) {
      for (let column = 0.5; column < samples; column++) {
        ink += Number(shape(left + column / samples, top + row / samples));
      }
    }
    return Math.round(SOLID * ink / samples ** 2);
  });
}

// A packed mask is printable ASCII from "(" on: its first inked row, then two pixels to a character.
const ZERO = 40;

export function packMask(mask: Mask): string {
  const top = Math.max(0, Math.floor(mask.findIndex(Boolean) / CELL_WIDTH));
  const numbers = [top];
  for (let at = top * CELL_WIDTH; at <= mask.findLastIndex(Boolean); at += 2) {
    numbers.push(mask[at] << 3 | mask[at + 1]);
  }
  return String.fromCharCode(...numbers.map((number) => ZERO + number));
}

export function unpackMask(packed: string): Mask {
  const [top, ...pairs] = [...packed].map((character) => character.charCodeAt(0) - ZERO);
  const mask = blankMask();
  mask.set(pairs.flatMap((pair) => [pair >> 3, pair & 7]), top * CELL_WIDTH);
  return mask;
}
