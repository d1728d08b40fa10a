// People's names, in any script.
import { cleanText, textWidth } from "../sdk/text.ts";

/** In characters as a reader counts them. */
export const MAX_NAME_LENGTH = 20;
/** Room for that many of the longest emoji, and none for endless piles of accents. */
const MAX_NAME_UNITS = 16 * MAX_NAME_LENGTH;

/** Whether a character only changes the one before it: a joiner, a variant, a skin tone or a flag's tag. */
export function isJoiner(character: string): boolean {
  return /[\p{Join_Control}\p{Variation_Selector}\p{Emoji_Modifier}\u{e0020}-\u{e007f}]/u.test(character);
}

/** Where a joiner changes nothing, it could only hide text or make two names look alike. */
function modifies(previous: string, character: string): boolean {
  if (/[\u{e0020}-\u{e007f}]/u.test(character)) return /[🏴\u{e0020}-\u{e007e}]/u.test(previous);
  return previous < "\x80" ? character === "\ufe0f" && /[\d#*]/.test(previous) : isJoiner(character);
}

/** Like `cleanText`, but it keeps the invisible characters that Persian, Indic scripts and emoji are spelt with. */
export function cleanKeepingJoiners(text: string): string {
  if (cleanText(text) === text) return text;
  let [clean, previous] = ["", ""];
  for (const character of text.replace(/[\t\n\r]+/g, " ")) {
    if (cleanText(character) !== "" || modifies(previous, character)) clean += previous = character;
  }
  return clean;
}

/** Text as a reader would split it: a letter with its accents is one character, and so is a joined emoji. */
export function charactersOf(text: string): string[] {
  // The segmenter is slow to start.
  if (/^[ -~]*$/.test(text)) return [...text];
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
}

/** The one spelling of a name, however its accents were typed. Empty if nothing of it would show. */
export function normalizeName(typed: string): string {
  const name = cleanKeepingJoiners(typed).normalize().trim();
  return textWidth(name) > 0 ? name : "";
}

export function isNameTooLong(name: string): boolean {
  return name.length > MAX_NAME_LENGTH &&
    (name.length > MAX_NAME_UNITS || charactersOf(name).length > MAX_NAME_LENGTH);
}
