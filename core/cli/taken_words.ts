// Words that users have taken stay theirs. A command or a flag that is not reserved in manifest.ts yields to
// a plugin that its name finds, or to an option of its name. With a prefix it can always be reached.
import { UsageError } from "../base/errors.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Listing } from "../catalog/listing.ts";
import { COMMANDS, type OptionSpec, RUNTIME_FLAGS } from "../engine/game/manifest.ts";

/** No id and no option's name has a colon. */
export const BUILTIN = "builtin:";

export function unprefixed(word: string): string {
  return word.startsWith(BUILTIN) ? word.slice(BUILTIN.length) : word;
}

/** The game that a word stands for. An ambiguous word stands for none. */
export function soleMatch(catalog: Catalog, word: string): Listing | undefined {
  try {
    return catalog.match(word);
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

/** Whether a command's first word finds a plugin, even a damaged one. */
export function isTaken(catalog: Catalog, word: string): boolean {
  if (COMMANDS.includes(word)) return false;
  return soleMatch(catalog, word)?.builtin === false || catalog.problemWith(word) !== undefined;
}

/** What must be typed to run a command. */
export function commandSpelling(catalog: Catalog, name: string): string {
  return isTaken(catalog, name.split(" ")[0]) ? BUILTIN + name : name;
}

/** What must be typed for a command's flag beside these options. `--no-NAME` counts as its name too. */
export function flagSpelling(options: Record<string, OptionSpec>, name: string): string {
  const negated = `no-${name}`;
  const taken = !RUNTIME_FLAGS.includes(name) && [name, negated].some((word) => Object.hasOwn(options, word));
  return taken ? BUILTIN + name : name;
}

/** Rewrites the name in each `--builtin:NAME` and `--no-builtin:NAME`, up to `--`. */
export function mapBuiltinFlags(words: readonly string[], rename: (name: string) => string): string[] {
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  const flag = new RegExp(`(?<=^--(?:no-)?)${BUILTIN}([^=]*)`);
  return words.map((word, at) => at < end ? word.replace(flag, (_, name) => rename(name)) : word);
}
