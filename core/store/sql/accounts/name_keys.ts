// When one name could pass for another.
import unhomoglyph from "unhomoglyph";

/** Without what the eye passes over: spaces, dividers and invisible characters. */
function bare(name: string): string {
  return name.normalize("NFKD").replace(/[\s\p{Default_Ignorable_Code_Point}\p{Pc}\p{Pd}.\u2800]/gu, "");
}

function foldCase(text: string): string {
  return text.toLowerCase().toUpperCase().toLowerCase();
}

/** Unicode's skeleton, in which look-alikes are equal. A capital I looks like l, so i must equal it too. */
function skeleton(text: string): string {
  return unhomoglyph(foldCase(unhomoglyph(text))).normalize("NFD").replaceAll("i", "l");
}

/**
 * Two names clash if either key is equal. One key cannot do both jobs: the Greek Ν has the shape of N, and its
 * small letter ν that of v.
 */
export function nameKeys(name: string): { spelling: string; shape: string } {
  return { spelling: skeleton(foldCase(bare(name))), shape: skeleton(bare(name)) };
}

function looksLike(a: string, b: string): boolean {
  const [first, second] = [nameKeys(a), nameKeys(b)];
  return first.spelling === second.spelling || first.shape === second.shape;
}

/** Whether it has the word "bot", or is a bot's name, alone or numbered as it would be at a table. */
export function passesForBot(name: string, bots: readonly string[]): boolean {
  const unnumbered = name.normalize("NFKC").replace(/\s+\d+$/, "");
  return name.split(/[\s\p{P}\p{S}]+/u).some((word) => looksLike(word, "bot")) ||
    bots.some((bot) => looksLike(name, bot) || looksLike(unnumbered, bot));
}
