import {
  ATTRIBUTE_MASK,
  CELL_WORDS,
  type CellBuffer,
  CODE_MASK,
  DIM,
  INVERSE,
  WIDE_TAIL,
} from "../sdk/cells.ts";
import { RGB_TAG } from "../sdk/color.ts";
import type { Rect, Size } from "../sdk/grid.ts";
import { toAscii } from "../terminal/output/ascii.ts";
import { DIMMED, INDEXED_TAG, Palette } from "../terminal/output/palette.ts";
import type { Appearance } from "../terminal/capabilities.ts";
import { blend, type Theme } from "../terminal/output/themes.ts";
import { themeOf } from "./frames.ts";
import { glyphMask } from "./glyphs.ts";
import { CELL_HEIGHT, CELL_WIDTH, type Mask, SOLID } from "./mask.ts";

/** Pixels of background around the cells. */
export const MARGIN = 8;
const DIM_SHARE = 0.45;
// The hues of the basic colours 1 to 6, which each terminal chooses for itself.
const HUES = ["red", "green", "yellow", "blue", "purple", "cyan"] as const;

/** A rectangle of pixels as 0xRRGGBB, with `UNCHANGED` for each that stays as it was. */
export interface Patch extends Rect {
  pixels: Int32Array;
}

export const UNCHANGED = -1;

function indexedColor(index: number, theme: Theme): number {
  if (index >= 232) return (8 + 10 * (index - 232)) * 0x010101;
  if (index < 16) {
    const greys = index < 8 ? [0x000000, 0xc0c0c0] : [0x707070, 0xffffff];
    return theme.rgb[HUES[index % 8 - 1]] ?? greys[index & 1];
  }
  const level = (place: number): number => [0, 95, 135, 175, 215, 255][Math.floor((index - 16) / place) % 6];
  return level(36) << 16 | level(6) << 8 | level(1);
}

/** Paints cells as a terminal would, and tells what each frame changed. */
export class Raster {
  readonly #theme: Theme;
  readonly #palette: Palette;
  readonly #ascii: boolean;
  readonly #masks = new Map<string, Mask>();
  readonly #size: Size;
  readonly #pixels: Int32Array;
  readonly #given: Int32Array;
  #first = true;

  constructor({ width, height }: Size, style: Appearance) {
    this.#theme = themeOf(style);
    this.#palette = new Palette(this.#theme, style.colors);
    this.#ascii = style.ascii;
    this.#size = { width: width * CELL_WIDTH + 2 * MARGIN, height: height * CELL_HEIGHT + 2 * MARGIN };
    this.#pixels = new Int32Array(this.#size.width * this.#size.height).fill(this.#color(0, true));
    this.#given = new Int32Array(width * height * CELL_WORDS);
  }

  /** The whole picture at first, and later what differs from the frame before, if anything does. */
  paint(cells: CellBuffer): Patch | undefined {
    const changed = this.#changedCells(cells);
    if (changed.length === 0 && !this.#first) return undefined;
    const patch = this.#patchAround(changed, cells.width);
    for (const cell of changed) this.#paintCell(cells, cell, patch);
    if (!this.#first) return patch.pixels.some((pixel) => pixel !== UNCHANGED) ? patch : undefined;
    this.#first = false;
    return { x: 0, y: 0, ...this.#size, pixels: this.#pixels.slice() };
  }

  #changedCells({ words }: CellBuffer): number[] {
    const changed: number[] = [];
    for (let at = 0; at < words.length; at++) {
      if (words[at] === this.#given[at]) continue;
      const cell = Math.floor(at / CELL_WORDS);
      if (changed.at(-1) !== cell) changed.push(cell);
      this.#given[at] = words[at];
    }
    return changed;
  }

  #patchAround(changed: number[], columns: number): Patch {
    const [left, top] = [columns - 1, Math.floor((changed[0] ?? 0) / columns)];
    const first = changed.reduce((least, cell) => Math.min(least, cell % columns), left);
    const last = changed.reduce((most, cell) => Math.max(most, cell % columns), first);
    const width = (last - first + 1) * CELL_WIDTH;
    const height = (Math.floor((changed.at(-1) ?? 0) / columns) - top + 1) * CELL_HEIGHT;
    const pixels = new Int32Array(width * height).fill(UNCHANGED);
    return { x: MARGIN + first * CELL_WIDTH, y: MARGIN + top * CELL_HEIGHT, width, height, pixels };
  }

  #paintCell({ words, width }: CellBuffer, cell: number, patch: Patch): void {
    const [glyph, marks, fg, bg] = words.subarray(cell * CELL_WORDS);
    const mask = this.#mask(glyph, marks);
    const shades = this.#shades(glyph, fg, bg);
    const left = MARGIN + cell % width * CELL_WIDTH;
    const top = MARGIN + Math.floor(cell / width) * CELL_HEIGHT;
    for (let y = top, at = 0; y < top + CELL_HEIGHT; y++) {
      for (let x = left; x < left + CELL_WIDTH; x++) {
        const pixel = shades[mask[at++]];
        if (this.#pixels[y * this.#size.width + x] === pixel) continue;
        this.#pixels[y * this.#size.width + x] = pixel;
        patch.pixels[(y - patch.y) * patch.width + x - patch.x] = pixel;
      }
    }
  }

  #mask(glyph: number, marks: number): Mask {
    if (this.#ascii) {
      glyph = glyph & ATTRIBUTE_MASK | (glyph & WIDE_TAIL ? 0 : toAscii(glyph & CODE_MASK));
      marks = 0;
    }
    const key = `${glyph} ${marks}`;
    if (!this.#masks.has(key)) this.#masks.set(key, glyphMask(glyph, marks));
    return this.#masks.get(key)!;
  }

  /** The colour of a pixel for each amount of ink. */
  #shades(glyph: number, fg: number, bg: number): number[] {
    let [ink, paper] = [this.#color(fg, false), this.#color(bg, true)];
    if (glyph & DIM || this.#palette.ink(fg, false) & DIMMED) ink = blend(ink, paper, DIM_SHARE);
    if (glyph & INVERSE) [ink, paper] = [paper, ink];
    return Array.from({ length: SOLID + 1 }, (_, amount) => blend(paper, ink, amount / SOLID));
  }

  #color(color: number, background: boolean): number {
    const ink = this.#palette.ink(color, background);
    if (ink & RGB_TAG) return ink & 0xffffff;
    if (ink & INDEXED_TAG) return indexedColor(ink & 255, this.#theme);
    return this.#theme.rgb[background ? "background" : "text"];
  }
}
