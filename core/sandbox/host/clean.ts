// Makes what a game produced safe to show: text, data and cells.
import { cleanKeepingJoiners } from "../../base/names.ts";
import { ATTRIBUTE_MASK, CELL_WORDS, type CellBuffer, CODE_MASK, WIDE, WIDE_TAIL } from "../../sdk/cells.ts";
import { MIX_STEPS, RGB_TAG, ROLE_TAG, ROLES } from "../../sdk/color.ts";
import { cleanText, codeWidth } from "../../sdk/text.ts";
import { LINE_LENGTH } from "../limits.ts";

const TEXT_LENGTH = 100_000;

/** One printable line of a bounded length. Stored results went through this, so what it drops must not change. */
export function cleanLine(text: string): string {
  return cleanText(text.slice(0, LINE_LENGTH));
}

/** Printable text of a bounded length that keeps its line breaks. */
export function cleanLines(text: string): string {
  return text.slice(0, TEXT_LENGTH).split(/\r?\n/).map(cleanKeepingJoiners).join("\n");
}

/** The colour, or the default if `encodeColor` could not have made it. */
function cleanColor(word: number): number {
  if (word >>> 24 === RGB_TAG >>> 24) return word;
  const blend = word ^ ROLE_TAG;
  const known = (blend & 31) < ROLES.length && (blend >> 5 & 31) < ROLES.length && blend >>> 10 < MIX_STEPS;
  return known ? word : 0;
}

function areMarks(marks: number): boolean {
  return codeWidth(marks & 0xffff) === 0 && (marks >>> 16 === 0 || codeWidth(marks >>> 16) === 0);
}

/** Fills `cells` from untrusted words. A glyph that the canvas could not have drawn becomes a blank. */
export function copyCleanCells(source: Int32Array, cells: CellBuffer): void {
  const { words, width, height } = cells;
  words.fill(0);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += CELL_WORDS) {
      const glyph = source[at];
      // Most of a frame is blank.
      if ((glyph | source[at + 1] | source[at + 2] | source[at + 3]) === 0) continue;
      const code = glyph & CODE_MASK;
      const marks = source[at + 1];
      const wide = (glyph & WIDE) !== 0;
      const sound = code === 0 ? !wide : codeWidth(code) === (wide ? 2 : 1) && !(wide && x === width - 1);
      const attributes = glyph & ATTRIBUTE_MASK;
      words[at] = sound ? code | attributes | glyph & WIDE : attributes;
      words[at + 1] = sound && marks !== 0 && areMarks(marks) ? marks : 0;
      words[at + 2] = cleanColor(source[at + 2]);
      words[at + 3] = cleanColor(source[at + 3]);
      if (!sound || !wide) continue;
      // The right half follows from the left, whatever the source has there.
      x++;
      at += CELL_WORDS;
      words[at] = attributes | WIDE_TAIL;
      words[at + 1] = 0;
      words[at + 2] = words[at + 2 - CELL_WORDS];
      words[at + 3] = words[at + 3 - CELL_WORDS];
    }
  }
  cells.dirty.fill(1);
}
