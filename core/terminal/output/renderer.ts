import {
  ATTRIBUTE_MASK,
  BOLD,
  CELL_WORDS,
  type CellBuffer,
  CODE_MASK,
  DIM,
  INVERSE,
  UNDERLINE,
  WIDE,
  WIDE_TAIL,
} from "../../sdk/cells.ts";
import { AnsiWriter } from "./ansi_writer.ts";
import { type GlyphSet, STAND_INS } from "./glyph_sets.ts";
import { DIMMED, INDEXED_TAG, type Palette } from "./palette.ts";

// The bits of a glyph word that make a cell's foreground visible.
const SHOWS_INK = CODE_MASK | WIDE_TAIL | UNDERLINE | INVERSE;
const STALE = -1;
// Beyond this many cells, moving the cursor is shorter than printing them again.
const LONGEST_REPRINT = 3;

/** Terminals agree that these take one column. After any other glyph, the cursor is placed afresh. */
function isSettledWidth(code: number): boolean {
  return code < 0x300 || (code >= 0x2010 && code < 0x2300) || (code >= 0x2500 && code < 0x25fd);
}

/** Turns each frame into the few bytes that make the terminal show it. */
export class Renderer {
  readonly #palette: Palette;
  readonly #standIn?: (code: number) => number;
  readonly #out = new AnsiWriter();
  #width = 0;
  #height = 0;
  /** The cells as they were last given: the quick test for a change. */
  #given = new Int32Array(0);
  /** The cells as the terminal has them, in inks. A change that reduces to the same ink costs nothing. */
  #shown = new Int32Array(0);

  constructor(palette: Palette, glyphs: GlyphSet = "unicode") {
    this.#palette = palette;
    this.#standIn = STAND_INS[glyphs];
  }

  /** Makes the next frame a whole one. */
  invalidate(): void {
    this.#width = 0;
  }

  /** Reads the dirty rows and resets their flags. The bytes are valid until the next call. */
  render(cells: CellBuffer, parkCursor = false): Uint8Array {
    const { width, height, words, dirty } = cells;
    const whole = width !== this.#width || height !== this.#height;
    // Erasing gives the terminal's own background, so a theme that paints another must write every cell.
    const erasing = whole && this.#palette.ink(0, true) === 0;
    if (whole) {
      this.#width = width;
      this.#height = height;
      this.#given = new Int32Array(words.length).fill(erasing ? 0 : STALE);
      this.#shown = this.#given.slice();
      this.#out.forget();
      dirty.fill(1);
    }
    for (let y = dirty.indexOf(1); y >= 0; y = dirty.indexOf(1, y + 1)) {
      dirty[y] = 0;
      if (erasing) this.#out.eraseFrom(0, y);
      this.#renderRow(words, y);
    }
    if (parkCursor) {
      this.#out.reserve(1);
      this.#out.moveTo(0, height - 1);
    }
    return this.#out.take();
  }

  #renderRow(words: Int32Array, y: number): void {
    const given = this.#given;
    const start = y * this.#width * CELL_WORDS;
    const end = start + this.#width * CELL_WORDS;
    let blankFrom = -1;
    for (let at = start; at < end; at += CELL_WORDS) {
      const glyph = words[at], marks = words[at + 1], fg = words[at + 2], bg = words[at + 3];
      if (
        ((glyph ^ given[at]) | (marks ^ given[at + 1]) | (fg ^ given[at + 2]) | (bg ^ given[at + 3])) === 0
      ) {
        continue;
      }
      if (blankFrom < 0) {
        this.#out.reserve(this.#width);
        for (blankFrom = end; blankFrom > start && words[blankFrom - 1] === 0;) blankFrom--;
      }
      const x = (at - start) / CELL_WORDS;
      if (at >= blankFrom && this.#eraseRest(at, end, x, y)) return;
      given[at] = glyph;
      given[at + 1] = marks;
      given[at + 2] = fg;
      given[at + 3] = bg;
      this.#renderCell(at, x, y, glyph, marks, fg, bg);
    }
  }

  /** Blanks the rest of a row with one sequence, unless spaces are shorter or the theme paints the background. */
  #eraseRest(at: number, end: number, x: number, y: number): boolean {
    const later = at + LONGEST_REPRINT * CELL_WORDS;
    if (this.#palette.ink(0, true) !== 0 || later >= end) return false;
    if (this.#shown[later] === 0 && this.#shown[later + 3] === 0) return false;
    this.#out.eraseFrom(x, y);
    this.#given.fill(0, at, end);
    this.#shown.fill(0, at, end);
    return true;
  }

  #renderCell(at: number, x: number, y: number, glyph: number, marks: number, fg: number, bg: number): void {
    const out = this.#out;
    const shown = this.#shown;
    if (this.#standIn) {
      // The second half of a wide glyph goes the way of the first.
      const code = (glyph & WIDE_TAIL ? this.#given[at - CELL_WORDS] : glyph) & CODE_MASK;
      const standIn = this.#standIn(code);
      if (standIn !== code) glyph = glyph & ATTRIBUTE_MASK | (glyph & WIDE_TAIL ? 0 : standIn);
      if (standIn < 0x300) marks = 0;
    }
    const blank = (glyph & SHOWS_INK | marks) === 0;
    const paper = this.#palette.ink(bg, true);
    let ink = blank ? 0 : this.#palette.ink(fg, false);
    if (blank) glyph = 0;
    else if (ink === 0 && paper !== 0) ink = this.#palette.textOnPaint;
    // Many terminals show bold black as grey.
    if (ink === INDEXED_TAG) glyph &= ~BOLD;
    else if (ink & DIMMED) {
      glyph |= DIM;
      ink &= ~DIMMED;
    }
    if (shown[at] === glyph && shown[at + 1] === marks && shown[at + 2] === ink && shown[at + 3] === paper) {
      return;
    }
    shown[at] = glyph;
    shown[at + 1] = marks;
    shown[at + 2] = ink;
    shown[at + 3] = paper;
    if (glyph & WIDE_TAIL) return;

    if (out.x !== x || out.y !== y) this.#goTo(at, x, y);
    // A blank looks the same in any ink, so the pen stays as it is if it can.
    if (!blank) out.setPen(glyph & ATTRIBUTE_MASK, ink, paper);
    else if (!this.#penPaintsBlank(paper)) out.setPen(0, paper === 0 ? 0 : out.fg, paper);
    const code = glyph & CODE_MASK || 32;
    out.character(code);
    for (let rest = marks; rest !== 0; rest >>>= 16) out.character(rest & 0xffff);
    if (isSettledWidth(code) && marks === 0 && !(glyph & WIDE) && x + 1 < this.#width) out.x++;
    else out.forgetColumn();
  }

  #penPaintsBlank(paper: number): boolean {
    return this.#out.bg === paper && (this.#out.attributes & (UNDERLINE | INVERSE)) === 0;
  }

  #goTo(at: number, x: number, y: number): void {
    const out = this.#out;
    const shown = this.#shown;
    const gap = x - out.x;
    let reprint = out.y === y && out.x >= 0 && gap > 0 && gap <= LONGEST_REPRINT;
    for (let cell = at - gap * CELL_WORDS; reprint && cell < at; cell += CELL_WORDS) {
      const glyph = shown[cell];
      reprint = shown[cell + 1] === 0 &&
        (glyph === 0
          ? this.#penPaintsBlank(shown[cell + 3])
          : (glyph & ~0x7f) === out.attributes && shown[cell + 2] === out.fg && shown[cell + 3] === out.bg);
    }
    if (!reprint) return out.moveTo(x, y);
    for (let cell = at - gap * CELL_WORDS; cell < at; cell += CELL_WORDS) {
      out.character(shown[cell] & 0x7f || 32);
    }
    out.x = x;
  }
}
