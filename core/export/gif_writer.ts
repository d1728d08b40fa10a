import { GIFEncoder, nearestColorIndex, quantize } from "gifenc/dist/gifenc.esm.js";
import { type Patch, UNCHANGED } from "./raster.ts";

// Index 0 of each palette is transparent.
const MOST_COLORS = 255;
const KEEP_PREVIOUS = 1;
// Bytes from the start of a frame to its position: a control extension and the image separator.
const POSITION_OFFSET = 9;

function channels(rgb: number): number[] {
  return [rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255];
}

/** Numbers the colours of some pixels from 1, in the order that they come. `UNCHANGED` is 0. */
function numberColors(pixels: Int32Array): { colors: number[]; numbers: Uint32Array } {
  const known = new Map([[UNCHANGED, 0]]);
  const numbers = new Uint32Array(pixels.length);
  for (let at = 0, previous = UNCHANGED, number = 0; at < pixels.length; at++) {
    if (pixels[at] !== previous) {
      previous = pixels[at];
      number = known.get(previous) ?? known.size;
      known.set(previous, number);
    }
    numbers[at] = number;
  }
  return { colors: [...known.keys()].slice(1), numbers };
}

/** The colours are exact unless there are too many. Then the commonest are, so that flat areas show no seams. */
function toIndexed(pixels: Int32Array): { palette: number[][]; indexes: Uint8Array } {
  const { colors, numbers } = numberColors(pixels);
  const all = colors.map(channels);
  if (all.length <= MOST_COLORS) return { palette: [[0, 0, 0], ...all], indexes: new Uint8Array(numbers) };

  const counts = new Uint32Array(all.length + 1);
  for (const number of numbers) counts[number]++;
  const ranked = [...all.keys()].sort((a, b) => counts[b + 1] - counts[a + 1]).map((at) => all[at]);
  const exact = ranked.splice(0, MOST_COLORS >> 2);
  const rest = new Uint8Array(ranked.flatMap((color) => [...color, 255]));
  // The quantizer's time grows with the square of the colours that it tells apart.
  const format = ranked.length > 1000 ? "rgb444" : "rgb565";
  const chosen = [...exact, ...quantize(rest, MOST_COLORS - exact.length, { format })];
  const nearest = [0, ...all.map((color) => nearestColorIndex(chosen, color) + 1)];
  return {
    palette: [[0, 0, 0], ...chosen],
    indexes: new Uint8Array(numbers.map((number) => nearest[number])),
  };
}

/** Builds a looping GIF from a whole picture and the patches that follow it. */
export class GifWriter {
  readonly #encoder = GIFEncoder();

  add({ x, y, width, height, pixels }: Patch, milliseconds: number): void {
    const { palette, indexes } = toIndexed(pixels);
    const start = this.#encoder.bytesView().length;
    this.#encoder.writeFrame(indexes, width, height, {
      palette,
      delay: milliseconds,
      transparent: start > 0,
      dispose: KEEP_PREVIOUS,
      colorDepth: Math.ceil(Math.log2(palette.length)),
    });
    // The encoder puts every frame in the corner, which suits only the first.
    if (start > 0) this.#encoder.bytesView().set([x & 255, x >> 8, y & 255, y >> 8], start + POSITION_OFFSET);
  }

  finish(): Uint8Array {
    this.#encoder.finish();
    return this.#encoder.bytes();
  }
}
