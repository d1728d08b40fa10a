import { ATTRIBUTE_MASK, BOLD, DIM, INVERSE, ITALIC, UNDERLINE } from "../../sdk/cells.ts";
import { RGB_TAG } from "../../sdk/color.ts";

const encoder = new TextEncoder();
const BEGIN_UPDATE = encoder.encode("\x1b[?2026h");
const END_UPDATE = encoder.encode("\x1b[?2026l");
// A smaller frame reaches the terminal in one piece and cannot tear.
const SYNCHRONIZE_FROM = 1024;
// More than one cell can need: a move, every attribute, two RGB colours, a glyph and its marks.
const CELL_BYTES = 96;
const ESC = 0x1b, BRACKET = 0x5b, SEMICOLON = 0x3b, BACKSPACE = 0x08, RETURN = 0x0d;
const UNKNOWN = -1;
// Attribute, SGR code to set it, SGR code to clear it.
const SWITCHES = [[ITALIC, 3, 23], [UNDERLINE, 4, 24], [INVERSE, 7, 27]];

function digits(value: number): number {
  return value < 10 ? 1 : value < 100 ? 2 : 3;
}

/** Bytes in a sequence such as `CSI n C`, which leaves out an n of 1. */
function stepCost(count: number): number {
  return count === 0 ? 0 : count === 1 ? 3 : 3 + digits(count);
}

/** Builds the bytes of a frame, keeping track of the terminal's cursor and pen so as to say the least. */
export class AnsiWriter {
  #bytes = new Uint8Array(4096);
  #length = BEGIN_UPDATE.length;
  x = UNKNOWN;
  y = UNKNOWN;
  attributes = UNKNOWN;
  fg = 0;
  bg = 0;

  /** Assumes nothing about the cursor or the pen. */
  forget(): void {
    this.x = this.y = this.attributes = UNKNOWN;
  }

  /** Makes room for that many more cells, so that writing them needs no checks. */
  reserve(cells: number): void {
    const needed = this.#length + (cells + 1) * CELL_BYTES;
    if (needed <= this.#bytes.length) return;
    const larger = new Uint8Array(Math.max(needed, 2 * this.#bytes.length));
    larger.set(this.#bytes.subarray(0, this.#length));
    this.#bytes = larger;
  }

  /** The frame so far, valid until the next is begun. */
  take(): Uint8Array {
    const end = this.#length;
    this.#length = BEGIN_UPDATE.length;
    if (end - BEGIN_UPDATE.length < SYNCHRONIZE_FROM) return this.#bytes.subarray(BEGIN_UPDATE.length, end);
    this.#bytes.set(BEGIN_UPDATE);
    this.#bytes.set(END_UPDATE, end);
    return this.#bytes.subarray(0, end + END_UPDATE.length);
  }

  moveTo(x: number, y: number): void {
    const down = y - this.y;
    const right = x - this.x;
    const across = this.x === UNKNOWN
      ? Infinity
      : right < 0 && right > -4
      ? -right
      : stepCost(Math.abs(right));
    const toColumn = x === 0 ? 1 : stepCost(x + 1);
    const absolute = x === 0 ? stepCost(y + 1) : 4 + digits(y + 1) + digits(x + 1);
    if (this.y === UNKNOWN || absolute <= stepCost(Math.abs(down)) + Math.min(across, toColumn)) {
      if (x === 0) this.#step(y + 1, 0x48);
      else {
        this.#open();
        this.#parameter(y + 1);
        this.#parameter(x + 1);
        this.#close(0x48);
      }
    } else {
      if (down !== 0) this.#step(Math.abs(down), down > 0 ? 0x42 : 0x41);
      if (across >= toColumn) {
        if (x === 0) this.#bytes[this.#length++] = RETURN;
        else this.#step(x + 1, 0x47);
      } else if (right < 0 && right > -4) this.#bytes.fill(BACKSPACE, this.#length, this.#length -= right);
      else if (right !== 0) this.#step(Math.abs(right), right > 0 ? 0x43 : 0x44);
    }
    this.x = x;
    this.y = y;
  }

  setPen(attributes: number, fg: number, bg: number): void {
    if (attributes === this.attributes && fg === this.fg && bg === this.bg) return;
    this.#open();
    if ((attributes | fg | bg) === 0) this.#bytes[this.#length++] = SEMICOLON;
    else {
      if (attributes !== this.attributes) this.#switchAttributes(attributes);
      if (fg !== this.fg) this.#color(fg, 30);
      if (bg !== this.bg) this.#color(bg, 40);
    }
    this.#close(0x6d);
    this.attributes = attributes;
    this.fg = fg;
    this.bg = bg;
  }

  /** Writes a character as UTF-8. The caller accounts for the cursor. */
  character(code: number): void {
    const bytes = this.#bytes;
    let at = this.#length;
    if (code < 0x80) bytes[at++] = code;
    else {
      if (code < 0x800) bytes[at++] = 0xc0 | code >> 6;
      else {
        if (code < 0x10000) bytes[at++] = 0xe0 | code >> 12;
        else {
          bytes[at++] = 0xf0 | code >> 18;
          bytes[at++] = 0x80 | code >> 12 & 63;
        }
        bytes[at++] = 0x80 | code >> 6 & 63;
      }
      bytes[at++] = 0x80 | code & 63;
    }
    this.#length = at;
  }

  forgetColumn(): void {
    this.x = UNKNOWN;
  }

  /** Blanks a row from a column to its end. */
  eraseFrom(x: number, y: number): void {
    this.reserve(1);
    this.moveTo(x, y);
    this.setPen(0, 0, 0);
    this.#step(1, 0x4b);
  }

  #switchAttributes(wanted: number): void {
    let current = this.attributes;
    if (current === UNKNOWN) {
      this.#parameter(0);
      current = this.fg = this.bg = 0;
    }
    // Bold and dim can only be cleared together.
    if (current & ~wanted & (BOLD | DIM)) {
      this.#parameter(22);
      current &= ATTRIBUTE_MASK & ~(BOLD | DIM);
    }
    if (wanted & ~current & BOLD) this.#parameter(1);
    if (wanted & ~current & DIM) this.#parameter(2);
    for (const [attribute, on, off] of SWITCHES) {
      if ((wanted ^ current) & attribute) this.#parameter(wanted & attribute ? on : off);
    }
  }

  /** `base` is 30 for the foreground and 40 for the background. */
  #color(ink: number, base: number): void {
    const index = ink & 255;
    if (ink === 0) this.#parameter(base + 9);
    else if (ink & RGB_TAG) {
      this.#parameter(base + 8);
      this.#parameter(2);
      this.#parameter(ink >> 16 & 255);
      this.#parameter(ink >> 8 & 255);
      this.#parameter(index);
    } else if (index < 16) this.#parameter(index < 8 ? base + index : base + 52 + index);
    else {
      this.#parameter(base + 8);
      this.#parameter(5);
      this.#parameter(index);
    }
  }

  #step(count: number, final: number): void {
    this.#open();
    if (count === 1) this.#bytes[this.#length++] = final;
    else {
      this.#parameter(count);
      this.#close(final);
    }
  }

  #open(): void {
    this.#bytes[this.#length++] = ESC;
    this.#bytes[this.#length++] = BRACKET;
  }

  /** Writes a number below 10,000 and a semicolon. */
  #parameter(value: number): void {
    const bytes = this.#bytes;
    let at = this.#length;
    if (value >= 1000) bytes[at++] = 48 + (value / 1000 | 0);
    if (value >= 100) bytes[at++] = 48 + (value / 100 | 0) % 10;
    if (value >= 10) bytes[at++] = 48 + (value / 10 | 0) % 10;
    bytes[at++] = 48 + value % 10;
    bytes[at++] = SEMICOLON;
    this.#length = at;
  }

  /** Puts the final byte in place of the last semicolon. */
  #close(final: number): void {
    this.#bytes[this.#length - 1] = final;
  }
}
