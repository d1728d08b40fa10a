import { BOLD, cellText, CODE_MASK, ITALIC, UNDERLINE, WIDE, WIDE_TAIL } from "../sdk/cells.ts";
import { drawnShape } from "./drawn_glyphs.ts";
import { BOLD_GLYPHS, REGULAR_GLYPHS } from "./font_table.ts";
import { BASELINE, blankMask, CELL_WIDTH, type Mask, sample, SOLID, unpackMask } from "./mask.ts";

const SLANT = 0.2;

/** The box that stands for a missing glyph, or one half of it for a wide one. */
function missingMask(glyph: number): Mask {
  const left = glyph & WIDE_TAIL ? -CELL_WIDTH : 1;
  const right = glyph & WIDE ? 2 * CELL_WIDTH : CELL_WIDTH - 1;
  return sample((x, y) => {
    const depth = Math.min(x - left, right - x, y - 3, BASELINE + 1 - y);
    return depth > 0 && depth < 1;
  });
}

function fontMask(character: string, bold: boolean): Mask | undefined {
  if (bold && character in BOLD_GLYPHS) return unpackMask(BOLD_GLYPHS[character]);
  if (!(character in REGULAR_GLYPHS)) return undefined;
  const mask = unpackMask(REGULAR_GLYPHS[character]);
  // Darker edges pass for bold, and leave a symbol where it was.
  return bold ? mask.map((ink) => Math.min(SOLID, Math.round(ink * 1.6))) : mask;
}

function slanted(mask: Mask): Mask {
  return sample((x, y) => {
    const from = Math.floor(x + (y - BASELINE + 5) * SLANT);
    return from >= 0 && from < CELL_WIDTH && mask[Math.floor(y) * CELL_WIDTH + from] / SOLID;
  });
}

function textMask(glyph: number, marks: number): Mask {
  if (glyph & (WIDE | WIDE_TAIL)) return missingMask(glyph);
  // A mark that makes no letter of the table with its base is left out.
  const bold = (glyph & BOLD) !== 0;
  const mask = fontMask(cellText(glyph, marks).normalize("NFC"), bold) ?? fontMask(cellText(glyph, 0), bold);
  return !mask ? missingMask(glyph) : glyph & ITALIC ? slanted(mask) : mask;
}

/** The ink of a cell, from its glyph word and marks. */
export function glyphMask(glyph: number, marks: number): Mask {
  const shape = drawnShape(glyph & CODE_MASK);
  const mask = shape ? sample(shape) : glyph & (CODE_MASK | WIDE_TAIL) ? textMask(glyph, marks) : blankMask();
  const underline = (BASELINE + 2) * CELL_WIDTH;
  return glyph & UNDERLINE ? mask.fill(SOLID, underline, underline + CELL_WIDTH) : mask;
}
