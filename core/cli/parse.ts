import { UsageError } from "../base/errors.ts";
import { withoutCredentials } from "../engine/game/bot_address.ts";
import { isSeed, MAX_SEED_LENGTH } from "../engine/run/header.ts";
import { advise } from "../base/suggest.ts";
import type { Call } from "./command.ts";
import { commandFlags, flagsOf, positionalOption, type Route } from "./route.ts";
import { flagSpelling, mapBuiltinFlags, unprefixed } from "./taken_words.ts";

// What other programs call the same colour modes.
const COLOR_SYNONYMS: Record<string, string> = {
  never: "none",
  off: "none",
  no: "none",
  0: "none",
  "24bit": "truecolor",
};

export async function parse(route: Route): Promise<Omit<Call, "player" | "io">> {
  const { command, game, options } = route;
  const words = mapBuiltinFlags(route.words, (name) => flagSpelling(options, name));
  const specs = flagsOf(route);
  const title = ["ttycade", command.name, game?.manifest.id].filter(Boolean).join(" ");
  // The message is printed after "ttycade: ".
  const subject = command.name || "The launcher";
  // Most starts have no flag at all, and need not wait for the parser to load.
  const { flags, args } = words.some((word) => word.startsWith("-"))
    ? await (await import("./scanner.ts")).scan(words, specs, `${title} --help`)
    : { flags: {} as Call["flags"], args: [...words] };

  for (const [name, { choices }] of Object.entries(specs)) {
    const given = flags[name];
    if (!choices || typeof given !== "string") continue;
    const word = given.toLowerCase();
    flags[name] = name === "color" && Object.hasOwn(COLOR_SYNONYMS, word) ? COLOR_SYNONYMS[word] : word;
    if (!choices.includes(flags[name])) {
      throw new UsageError(`--${name} cannot be "${given}": ${advise(word, choices)}`);
    }
  }

  const expected = command.args ?? [];
  const missing = expected[args.length];
  if (missing && !missing.optional) {
    const fix = missing.offers === "run"
      ? 'give "last", or an id from "ttycade runs"'
      : `see "${title} --help"`;
    throw new UsageError(`${subject} needs ${missing.name}: ${fix}.`);
  }
  const extra = expected.at(-1)?.repeats ? [] : args.splice(expected.length);
  const positional = positionalOption(route);
  if (positional && extra.length > 0) {
    if (flags[positional] !== undefined) throw new UsageError(`The ${positional} is given twice: keep one.`);
    flags[positional] = extra.shift();
  }
  if (extra.length > 0) {
    throw new UsageError(
      `${subject} does not take "${withoutCredentials(extra[0])}": see "${title} --help".`,
    );
  }

  const given = Object.keys(options).filter((name) =>
    Object.hasOwn(flags, name) && flags[name] !== undefined
  );
  return {
    flags: Object.fromEntries(
      Object.keys(commandFlags(route)).map((name) => [unprefixed(name), flags[name]]),
    ),
    args,
    game,
    typed: Object.fromEntries(given.map((name) => [name, String(flags[name])])),
  };
}

/** The text of a flag that takes a value. */
export function textFlag({ flags }: Pick<Call, "flags">, name: string): string | undefined {
  return flags[name] as string | undefined;
}

/** A flag's whole number, if it was given. `more` adds to what the error says may be typed. */
export function numberFlag(
  call: Call,
  name: string,
  least: number,
  most: number,
  more = "",
): number | undefined {
  const text = textFlag(call, name);
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new UsageError(`--${name} cannot be "${text}": use a whole number from ${least} to ${most}${more}.`);
}

export function countFlag(call: Call, name: string, standard: number, most: number): number {
  return numberFlag(call, name, 1, most) ?? standard;
}

export function seedFlag(call: Pick<Call, "flags">): string | undefined {
  const seed = textFlag(call, "seed");
  if (seed === undefined || isSeed(seed)) return seed;
  throw new UsageError(`--seed cannot be that: use 1 to ${MAX_SEED_LENGTH} printable characters.`);
}
