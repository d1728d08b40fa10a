import { WIDE_BOUNDS } from "./wide_ranges.ts";

const PLAIN = /^[ -~]*$/;
const NON_JOINER = "\u200c";

/** The patterns are in here because merely parsing them takes a millisecond, and most runs never need them. */
function invisibleWidth(character: string): -1 | 0 | undefined {
  // The non-joiner of Persian takes no room in any terminal, so it rides on its letter as an accent does.
  if (character === NON_JOINER) return 0;
  // Terminals disagree on the width of joined emoji, so joiners, variation selectors and skin tones go too.
  if (/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Variation_Selector}\p{Emoji_Modifier}]/u.test(character)) return -1;
  return /[\p{Mn}\p{Me}\u1160-\u11ff]/u.test(character) ? 0 : undefined;
}

/** Columns that a code point takes: 1 or 2, 0 for a combining mark, and -1 for one that is never printed. */
export function codeWidth(code: number): -1 | 0 | 1 | 2 {
  if (code < 0x300) return code < 0x20 || (code >= 0x7f && code < 0xa0) || code === 0xad ? -1 : 1;
  if ((code >= 0x2500 && code < 0x25fd) || (code >= 0x2010 && code < 0x2028)) return 1;
  // Arrows and symbols are common in games and hold nothing invisible, so they skip the slow patterns.
  if (code < 0x2100 || code >= 0x2c00) {
    if (code > 0x10ffff) return -1;
    const width = invisibleWidth(String.fromCodePoint(code));
    if (width !== undefined) return width;
  }
  let low = 0;
  for (let high = WIDE_BOUNDS.length; low < high;) {
    const middle = (low + high) >> 1;
    if (WIDE_BOUNDS[middle] <= code) low = middle + 1;
    else high = middle;
  }
  return low % 2 === 1 ? 2 : 1;
}

function characterWidth(character: string): number {
  return Math.max(0, codeWidth(character.codePointAt(0)!));
}

/** Columns that `text` takes on the canvas. */
export function textWidth(text: string): number {
  if (PLAIN.test(text)) return text.length;
  let width = 0;
  for (const character of text) width += characterWidth(character);
  return width;
}

/** One printable line: breaks and tabs become a space, other control characters go. */
export function cleanText(text: string): string {
  if (PLAIN.test(text)) return text;
  let clean = "";
  for (const character of text.replace(/[\t\n\r]+/g, " ")) {
    if (character !== NON_JOINER && codeWidth(character.codePointAt(0)!) >= 0) clean += character;
  }
  return clean;
}

function takeColumns(text: string, columns: number): string {
  let taken = "";
  for (const character of text) {
    columns -= characterWidth(character);
    if (columns < 0) break;
    taken += character;
  }
  return taken;
}

/** `text`, cut to `width` columns with an ellipsis if it is longer. */
export function truncate(text: string, width: number): string {
  if (textWidth(text) <= width) return text;
  return width < 1 ? "" : takeColumns(text, width - 1) + "…";
}

/** `text` as lines of at most `width` columns, broken at spaces where it can be and at each line break. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const paragraph of text.split("\n")) {
    let line: string | undefined;
    for (const word of paragraph.split(" ")) {
      if (line !== undefined && textWidth(line) + 1 + textWidth(word) <= width) {
        line += ` ${word}`;
        continue;
      }
      if (line) lines.push(line.trimEnd());
      line = word;
      for (let head; textWidth(line) > width && (head = takeColumns(line, width));) {
        lines.push(head);
        line = line.slice(head.length);
      }
    }
    lines.push(line ?? "");
  }
  return lines;
}

/** `1234567` as "1,234,567", the same on every machine. */
export function formatNumber(value: number): string {
  const [whole, fraction] = String(value).split(".");
  return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
}

/** Milliseconds as "3:07", or "1:03:07" from an hour. */
export function formatTime(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  const pad = (part: number): string => String(part % 60).padStart(2, "0");
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes)}`}:${pad(seconds)}`;
}
