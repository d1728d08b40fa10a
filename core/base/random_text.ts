/** Crockford's base 32, which has no letters that are mistaken for digits. */
export const DIGITS = "0123456789abcdefghjkmnpqrstvwxyz";

/** For names and local seeds, not for secrets. */
export function randomText(length: number): string {
  return Array.from({ length }, () => DIGITS[Math.floor(Math.random() * DIGITS.length)]).join("");
}

/** Five bits for each character, which nobody can guess. */
export function secretText(length: number): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => DIGITS[byte % 32]).join("");
}

export function newSeed(): string {
  return randomText(10);
}
