// No vowels, so that a code spells nothing, and nothing that looks like something else, such as S and 5.
const ALPHABET = "CDFGHJKMNPQRTVWX34679";
const PUBLIC_LENGTH = 4;
// 44 bits: the code is all that keeps strangers from a private table.
const PRIVATE_LENGTH = 10;

export function newCode(isPrivate: boolean, isTaken: (code: string) => boolean): string {
  // A crowded host would otherwise run out of short codes.
  for (let length = isPrivate ? PRIVATE_LENGTH : PUBLIC_LENGTH;; length++) {
    const numbers = crypto.getRandomValues(new Uint32Array(length));
    const code = Array.from(numbers, (number) => ALPHABET[number % ALPHABET.length]).join("");
    if (!isTaken(code)) return code;
  }
}

/** A code as it was typed, in any case and with any spaces or hyphens. */
export function normalizeCode(typed: string): string {
  return typed.normalize("NFKC").replace(/[\s-]/g, "").toUpperCase();
}
