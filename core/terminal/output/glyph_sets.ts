// What is drawn in place of a glyph that a terminal cannot show in one column.
import { codeWidth } from "../../sdk/text.ts";
import { toAscii } from "./ascii.ts";

/**
 * "unambiguous" is for terminals that give two columns to glyphs of ambiguous width, and "console" for the
 * Linux console, whose fonts hold a few hundred glyphs.
 */
export type GlyphSet = "unicode" | "unambiguous" | "console" | "ascii";

// The symbols that are in both the kernel's font and those of console-setup, and what each also stands for.
// deno-fmt-ignore
const CONSOLE_SYMBOLS: Record<string, string> = {
  "─": "━╌╍┄┅┈┉╴╶╸╺╼╾", "│": "┃╎╏┆┇┊┋╵╷╹╻", "┌": "╭┏", "┐": "╮┓", "└": "╰┗", "┘": "╯┛",
  "├": "┣", "┤": "┫", "┬": "┳", "┴": "┻", "┼": "╋",
  "═": "", "║": "", "╔": "", "╗": "", "╚": "", "╝": "", "╠": "", "╣": "", "╦": "", "╩": "", "╬": "",
  "█": "", "░": "", "▒": "▓", "■": "▪◼▣", "•": "", "·": "∙⋅", "♦": "◆",
  "▲": "▴", "▼": "▾", "◀": "◂◄", "▶": "▸►", "←": "", "↑": "", "→": "", "↓": "",
};
const FOR_CONSOLE = new Map(
  Object.entries(CONSOLE_SYMBOLS).flatMap(([symbol, others]) =>
    [...symbol + others].map((glyph) => [glyph.charCodeAt(0), symbol.charCodeAt(0)])
  ),
);

/** Letters are kept, since a console's font is chosen for its user's alphabet. */
function forConsole(code: number): number {
  return FOR_CONSOLE.get(code) ?? (code >= 0xc0 && code < 0x500 && code !== 0xd7 ? code : toAscii(code));
}

/** Glyphs that are wide everywhere are kept, and so are the scripts that have no ambiguous letters. */
function unambiguous(code: number): number {
  const kept = (code >= 0x460 && code < 0x2000) || (code >= 0xff61 && code < 0xffe0) || codeWidth(code) === 2;
  return kept ? code : toAscii(code);
}

/** For each set, the function that gives the code point to draw for another. */
export const STAND_INS: Record<GlyphSet, ((code: number) => number) | undefined> = {
  unicode: undefined,
  unambiguous,
  console: forConsole,
  ascii: toAscii,
};
