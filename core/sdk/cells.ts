// A cell is four integers: glyph, marks, foreground, background. All zero is a blank.
export const CELL_WORDS = 4;

// The glyph word: a code point (0 for a space), then flags.
export const CODE_MASK = 0x1fffff;
/** The left half of a two-column glyph. */
export const WIDE = 1 << 21;
/** The right half of a two-column glyph; it has no code point of its own. */
export const WIDE_TAIL = 1 << 22;
export const BOLD = 1 << 23;
export const DIM = 1 << 24;
export const ITALIC = 1 << 25;
export const UNDERLINE = 1 << 26;
export const INVERSE = 1 << 27;
export const ATTRIBUTE_MASK = BOLD | DIM | ITALIC | UNDERLINE | INVERSE;

/** The characters of a cell. `marks` holds up to two combining marks, sixteen bits each. */
export function cellText(glyph: number, marks: number): string {
  if (glyph & WIDE_TAIL) return "";
  let text = String.fromCodePoint(glyph & CODE_MASK || 32);
  for (; marks !== 0; marks >>>= 16) text += String.fromCharCode(marks & 0xffff);
  return text;
}

/** A grid of cells that never holds half a wide glyph and remembers which rows changed. */
export class CellBuffer {
  readonly width: number;
  readonly height: number;
  readonly words: Int32Array;
  /** 1 for each row written since its reader last reset the flag. */
  readonly dirty: Uint8Array;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.words = new Int32Array(width * height * CELL_WORDS);
    this.dirty = new Uint8Array(height).fill(1);
  }

  clear(): void {
    this.words.fill(0);
    this.dirty.fill(1);
  }

  /** Sets a cell, and the next for a wide glyph. The caller clips. A negative `bg` keeps the one there. */
  put(x: number, y: number, glyph: number, marks: number, fg: number, bg: number): void {
    const words = this.words;
    const at = (y * this.width + x) * CELL_WORDS;
    const old = words[at];
    if (old & (WIDE | WIDE_TAIL)) {
      const otherHalf = old & WIDE ? at + CELL_WORDS : at - CELL_WORDS;
      words[otherHalf] = words[otherHalf + 1] = 0;
    }
    if (bg >= 0) words[at + 3] = bg;
    if (glyph & WIDE) {
      words[at] = 0;
      this.put(x + 1, y, glyph & ATTRIBUTE_MASK | WIDE_TAIL, 0, fg, words[at + 3]);
    }
    words[at] = glyph;
    words[at + 1] = marks;
    words[at + 2] = fg;
    this.dirty[y] = 1;
  }

  /** As `put` for each of `width` cells and a narrow glyph, without a call for each: those are dear in the sandbox. */
  fillRow(x: number, y: number, width: number, glyph: number, fg: number, bg: number): void {
    // Only at the two ends can a wide glyph be cut.
    this.put(x, y, glyph, 0, fg, bg);
    this.put(x + width - 1, y, glyph, 0, fg, bg);
    const words = this.words;
    const first = (y * this.width + x) * CELL_WORDS;
    const end = first + width * CELL_WORDS;
    if (bg >= 0) {
      for (let at = first + CELL_WORDS; at < end; at += at - first) {
        words.copyWithin(at, first, first + Math.min(at - first, end - at));
      }
      return;
    }
    for (let at = first; at < end; at += CELL_WORDS) {
      words[at] = glyph;
      words[at + 1] = 0;
      words[at + 2] = fg;
    }
  }

  /** Copies whole rows of a buffer that is as wide as this one. The caller clips. */
  copyRows(source: CellBuffer, fromY: number, y: number, height: number): void {
    const row = this.width * CELL_WORDS;
    this.words.set(source.words.subarray(fromY * row, (fromY + height) * row), y * row);
    this.dirty.fill(1, y, y + height);
  }

  /** Copies `width` cells of a row. The caller clips. A wide glyph cut by either end becomes a blank. */
  copyRow(source: CellBuffer, fromX: number, fromY: number, x: number, y: number, width: number): void {
    const words = this.words;
    const first = (y * this.width + x) * CELL_WORDS;
    const last = first + (width - 1) * CELL_WORDS;
    const from = (fromY * source.width + fromX) * CELL_WORDS;
    this.put(x, y, 0, 0, 0, 0);
    this.put(x + width - 1, y, 0, 0, 0, 0);
    words.set(source.words.subarray(from, from + width * CELL_WORDS), first);
    if (words[first] & WIDE_TAIL) words[first] = 0;
    if (words[last] & WIDE) words[last] = words[last + 1] = 0;
  }

  /** The characters of each row, without trailing spaces. */
  lines(): string[] {
    const lines: string[] = [];
    for (let y = 0, at = 0; y < this.height; y++) {
      let line = "";
      for (let x = 0; x < this.width; x++, at += CELL_WORDS) {
        line += cellText(this.words[at], this.words[at + 1]);
      }
      lines.push(line.trimEnd());
    }
    return lines;
  }
}
