// Turns options as people type them into the values that a game sees and a run stores.
import { isNameTooLong, MAX_NAME_LENGTH, normalizeName } from "../../base/names.ts";
import type { Size } from "../../sdk/grid.ts";
import { clamp } from "../../sdk/motion.ts";
import { cleanText } from "../../sdk/text.ts";
import type { Json, Seat } from "../../sdk/values.ts";
import { UsageError } from "../../base/errors.ts";
import { isBotAddress, refuseAddress, withoutCredentials } from "./bot_address.ts";
import type { Options } from "./machine.ts";
import {
  type Condition,
  FOOTER_ROWS,
  type Manifest,
  type OptionSpec,
  RANDOM_BOT,
  type SeatsOption,
  type SizeOption,
} from "./manifest.ts";
import { numberNamesakes } from "./seats.ts";
import { advise, didYouMean, distance, listOf } from "../../base/suggest.ts";

/** Options as they are typed, by name. */
export type TypedOptions = Record<string, string>;

export interface Surroundings {
  /** The size of the terminal. */
  window: Size;
  /** The name that `you` stands for among seats. */
  player: string;
  /** Reads the text of an option of type `file`. */
  readFile?: (path: string) => string;
  /** The name of the bot that a seat's text is the file or URL of, if it is one. Without it, none may be. */
  nameBot?: (text: string) => string | undefined;
}

/** The window that the daily game and `simulate` assume. */
export const STANDARD_WINDOW: Size = { width: 80, height: 24 };
/** For judging an option's text without acting on it. */
export const ANYWHERE: Surroundings = {
  window: STANDARD_WINDOW,
  player: "Player",
  nameBot: (text) => isBotAddress(text) ? "bot" : undefined,
};
const MAX_TEXT_LENGTH = 200;

/** An option's default, as it would be typed. Empty where it has none. */
export function defaultText(spec: OptionSpec): string {
  switch (spec.type) {
    case "flag":
      return spec.default ? "yes" : "no";
    case "choice":
      return spec.default ?? spec.choices[0];
    case "size":
      return "standard";
    case "file":
      return "";
    default:
      return String(spec.default ?? "");
  }
}

/** What may be typed for an option, in words. */
export function acceptedText(spec: OptionSpec): string {
  switch (spec.type) {
    case "flag":
      return "yes or no";
    case "choice":
      return listOf(spec.choices);
    case "number":
      return `a ${spec.decimal ? "" : "whole "}number from ${spec.min} to ${spec.max}`;
    case "text":
      return `at most ${MAX_TEXT_LENGTH} characters`;
    case "size":
      return `standard, fit, or a size from ${spec.min.join("x")} to ${spec.max.join("x")}`;
    case "file":
      return "a path";
    case "seats":
      return `${[...new Set([spec.min, spec.max])].join(" to ")} names or bots, with commas between`;
  }
}

function parseSize(spec: SizeOption, word: string, window: Size): Size | undefined {
  const { standard, min, max, cell = [1, 1], margin = [0, 0] } = spec;
  const canvas = [window.width, window.height - FOOTER_ROWS];
  const largest = word === "fit" ? max : word === "standard" ? standard : undefined;
  const [width, height] = largest
    ? canvas.map((room, axis) =>
      clamp(Math.floor((room - margin[axis]) / cell[axis]), min[axis], largest[axis])
    )
    : /^(\d+) *[x×*] *(\d+)$/.exec(word)?.slice(1).map(Number) ?? [];
  return width >= min[0] && width <= max[0] && height >= min[1] && height <= max[1]
    ? { width, height }
    : undefined;
}

/** For someone who types the number of seats. */
export function notACount(spec: OptionSpec): string {
  return `Seats are listed, not counted: give names or bots, as in ${defaultText(spec)}.`;
}

function parseSeats(
  spec: SeatsOption,
  text: string,
  bots: string[],
  around: Surroundings,
): Seat[] | undefined {
  const { player, nameBot = refuseAddress } = around;
  const words = text.split(",");
  const outside = words.map((word) => nameBot(word.trim()));
  const names = words.map((word, seat) => outside[seat] ?? normalizeName(word));
  if (spec.min > 1 && /^\d+$/.test(text)) throw new UsageError(notACount(spec));
  if (names.length < spec.min || names.length > spec.max || names.includes("")) return undefined;
  const long = names.find(isNameTooLong);
  if (long) {
    throw new UsageError(`The name "${long}" is too long: use at most ${MAX_NAME_LENGTH} characters.`);
  }
  return numberNamesakes(names.map((name, seat) => {
    if (outside[seat]) return { name, bot: name };
    const word = name.toLowerCase();
    // A name in lowercase that is one slip away from a bot's is more likely that slip than a person.
    const meant = name === word && !bots.includes(word) &&
      bots.find((bot) => bot.length > 4 && distance(word, bot) === 1);
    if (meant) {
      throw new UsageError(
        `There is no bot "${name}": did you mean ${meant}? Give a person's name a capital.`,
      );
    }
    return bots.includes(word) ? { name: word, bot: word } : { name: word === "you" ? player : name };
  }));
}

/** The value of one option. `undefined` means that the game does not see it. */
export function parseOption(
  manifest: Manifest,
  name: string,
  text: string,
  around: Surroundings,
): Json | undefined {
  const spec = manifest.options![name];
  const word = text.trim().toLowerCase();
  switch (spec.type) {
    case "flag":
      if (/^(yes|true|on|no|false|off)$/.test(word)) return /^(yes|true|on)$/.test(word);
      break;
    case "choice": {
      const choice = spec.choices.find((candidate) => candidate.toLowerCase() === word);
      if (choice !== undefined) return choice;
      if (spec.aliases && Object.hasOwn(spec.aliases, word)) return spec.aliases[word];
      const question = didYouMean(word, spec.choices);
      if (question) throw new UsageError(`--${name} cannot be "${text}": ${question}`);
      break;
    }
    case "number": {
      const value = (spec.decimal ? /^-?(\d+\.?\d*|\.\d+)$/ : /^-?\d+$/).test(word) ? Number(word) : NaN;
      if (value >= spec.min && value <= spec.max) return value + 0;
      break;
    }
    case "text":
      if (text.length <= MAX_TEXT_LENGTH) return text === "" ? undefined : cleanText(text);
      break;
    case "size": {
      const size = parseSize(spec, word, around.window);
      if (size) return { ...size };
      break;
    }
    case "file":
      return text === "" ? undefined : around.readFile?.(text) ?? text;
    case "seats": {
      const seats = parseSeats(spec, text, [...Object.keys(manifest.bots ?? {}), RANDOM_BOT], around);
      if (seats) return seats as unknown as Json;
    }
  }
  throw new UsageError(`--${name} cannot be "${withoutCredentials(text)}": use ${acceptedText(spec)}.`);
}

/** Whether a `when` holds. */
export function applies(spec: { when?: Condition }, options: Options): boolean {
  return Object.entries(spec.when ?? {}).every(([name, value]) => options[name] === value);
}

export function requireOption({ name: game, options = {} }: Manifest, name: string): void {
  if (Object.hasOwn(options, name)) return;
  const names = Object.keys(options).map((known) => `--${known}`);
  throw new UsageError(
    `${game} has no option --${name}: ${names.length > 0 ? advise(`--${name}`, names) : "it has none."}`,
  );
}

/** The options that apply with these choices, each with its text as typed or by default. */
export function optionTexts(manifest: Manifest, typed: TypedOptions): Map<string, string> {
  const texts = new Map<string, string>();
  const values: Options = {};
  for (const [name, spec] of Object.entries(manifest.options ?? {})) {
    if (!applies(spec, values)) continue;
    texts.set(name, Object.hasOwn(typed, name) ? typed[name] : defaultText(spec));
    values[name] = parseOption(manifest, name, texts.get(name)!, ANYWHERE) ??
      null;
  }
  return texts;
}

/** Adds the values that typed options imply, unless those were typed too. */
function withImplied({ options = {} }: Manifest, typed: TypedOptions): TypedOptions {
  const implied = Object.keys(typed).flatMap((name) =>
    Object.entries(options[name].implies && options[name].when || {})
  );
  return { ...Object.fromEntries(implied.map(([name, value]) => [name, String(value)])), ...typed };
}

/**
 * The values of all options. `typed` is what the player asks for now, and must all apply; `preferred` holds
 * saved choices, which fill the gaps before the manifest's defaults do.
 */
export function resolveOptions(
  manifest: Manifest,
  typed: TypedOptions,
  around: Surroundings,
  preferred: TypedOptions = {},
): Options {
  const specs = manifest.options ?? {};
  for (const name of Object.keys(typed)) requireOption(manifest, name);
  typed = withImplied(manifest, typed);
  const given = new Map(Object.entries({ ...preferred, ...typed }));
  for (const name of Object.keys(typed).filter((name) => typed[name] !== "")) {
    for (const other of specs[name].excludes ?? []) {
      if (Object.hasOwn(typed, other) && typed[other] !== "") {
        // What is wrong with the value itself, such as a missing file, is said first.
        parseOption(manifest, other, typed[other], around);
        throw new UsageError(`--${other} cannot be used with the ${name} "${typed[name]}": leave one out.`);
      }
      given.delete(other);
    }
  }
  const options: Options = {};
  for (const [name, spec] of Object.entries(specs)) {
    if (applies(spec, options)) {
      const value = parseOption(manifest, name, given.get(name) ?? defaultText(spec), around);
      if (value !== undefined) options[name] = value;
    } else if (Object.hasOwn(typed, name)) {
      const needs = Object.entries(spec.when!).map(([other, value]) => `--${other} ${value}`);
      throw new UsageError(`--${name} applies only with ${listOf(needs, "and")}.`);
    }
  }
  return options;
}
