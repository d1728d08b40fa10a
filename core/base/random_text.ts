/** Crockford's base 32, which has no letters that are mistaken for digits. */
export const DIGITS = "0123456789abcdefghjkmnpqrstvwxyz";

/** For names and local seeds, not for secrets. */
export function randomText(length: number): string {
  return Array.from({ length }, () => DIGITS[Math.floor(Math.random() * DIGITS.length)]).join("");
}

export function newSeed(): string {
  return randomText(10);
}
