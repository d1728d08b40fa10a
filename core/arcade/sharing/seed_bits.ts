// A seed in a code. Each form that ttycade makes itself has a short way to be written.
import { DIGITS } from "../../base/random_text.ts";
import { DAY, dayOf } from "../../base/time/days.ts";
import { dailySeed } from "../../engine/run/header.ts";
import { BadBits, type BitReader, type BitWriter } from "./bits.ts";

/** Stands in for the seed of a host's daily game, which is secret while that day lasts. */
export interface SecretSeed {
  day: string;
  /** Fifteen bits that tell one host from another. */
  host: number;
}

const KINDS = ["local", "daily", "hex", "text", "secret", "host daily", "base 32"] as const;
const HEX = "0123456789abcdef";
const DAY_BITS = 16;

/** Days since 1970, if the text is a date that fits. */
function dayNumber(day: string | undefined): number | undefined {
  const number = Date.parse(day ?? "") / DAY;
  return number >= 0 && number < 2 ** DAY_BITS && dayText(number) === day ? number : undefined;
}

function dayText(number: number): string {
  return dayOf(number * DAY);
}

export async function writeSeed(out: BitWriter, seed: string | SecretSeed): Promise<void> {
  const begin = (kind: typeof KINDS[number]): void => out.count(KINDS.indexOf(kind));
  const digits = (text: string, alphabet: string): void =>
    [...text].forEach((digit) => out.fixed(alphabet.indexOf(digit), Math.log2(alphabet.length)));
  if (typeof seed !== "string") {
    begin("secret");
    out.fixed(dayNumber(seed.day)!, DAY_BITS);
    return out.fixed(seed.host, 15);
  }
  const [, date, secret] = /^daily-(.{10})(?:-([0-9a-f]{32}))?$/.exec(seed) ?? [];
  const day = dayNumber(date);
  if (day !== undefined) {
    begin(secret ? "host daily" : "daily");
    out.fixed(day, DAY_BITS);
    digits(secret ?? "", HEX);
  } else if (/^[0-9a-f]{32}$/.test(seed)) {
    begin("hex");
    digits(seed, HEX);
  } else if ([...seed].every((digit) => DIGITS.includes(digit))) {
    begin(seed.length === 10 ? "local" : "base 32");
    if (seed.length !== 10) out.count(seed.length, 3);
    digits(seed, DIGITS);
  } else {
    begin("text");
    await out.text(seed);
  }
}

export async function readSeed(from: BitReader): Promise<string | SecretSeed> {
  const digit = (alphabet: string): string => alphabet[from.fixed(Math.log2(alphabet.length))];
  const digits = (length: number, alphabet: string): string =>
    Array.from({ length }, () => digit(alphabet)).join("");
  const day = (): string => dayText(from.fixed(DAY_BITS));
  switch (KINDS[from.count()]) {
    case "local":
      return digits(10, DIGITS);
    case "daily":
      return dailySeed(day());
    case "hex":
      return digits(32, HEX);
    case "text":
      return await from.text();
    case "secret":
      return { day: day(), host: from.fixed(15) };
    case "host daily":
      return dailySeed(day(), digits(32, HEX));
    case "base 32":
      return from.list(3, () => digit(DIGITS)).join("");
    default:
      throw new BadBits();
  }
}
