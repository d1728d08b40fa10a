// Finds the command, and the game whose options it takes, before any flag can be parsed.
import type { Listing } from "../catalog/listing.ts";
import { Failure, UsageError } from "../base/errors.ts";
import type { Manifest, OptionSpec } from "../engine/game/manifest.ts";
import { advise, listOf, nearest } from "../base/suggest.ts";
import type { Player } from "../arcade/player.ts";
import type { CommandSpec, FlagSpec } from "./command.ts";
import { COMMAND_TABLE, LAUNCHER } from "./command_table.ts";

export interface Route {
  command: CommandSpec;
  /** The words that are left for the parser. */
  words: string[];
  game?: Listing;
  /** The game's options that the command takes. */
  options: Record<string, OptionSpec>;
}

export const PLUGIN_COMMANDS = COMMAND_TABLE.filter(({ name }) => name.startsWith("plugin "));
export const FIRST_WORDS = [...new Set(COMMAND_TABLE.map(({ name }) => name.split(" ")[0]))];

const ALL_FLAGS: Record<string, FlagSpec> = Object.assign({}, ...COMMAND_TABLE.map(({ flags }) => flags));

export function asksForHelp(words: readonly string[]): boolean {
  return words.includes("--help") || words.includes("-h");
}

/** The index of the first word that is neither a flag nor a flag's value, or -1. */
function firstArgument(words: readonly string[], isName: (word: string) => boolean): number {
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    if (word === "-" || !word.startsWith("-")) return at;
    if (word.includes("=") || /^(--|-h|--help|--no-.*)$/.test(word)) continue;
    const name = word === "-o" ? "output" : word.slice(2);
    // Whether a game's own flag takes a value is not known until the game is.
    if (Object.hasOwn(ALL_FLAGS, name) ? ALL_FLAGS[name].value : !isName(words[at + 1] ?? "")) at++;
  }
  return -1;
}

function findCommand(player: Player, words: string[]): { command: CommandSpec; words: string[] } {
  const at = firstArgument(
    words,
    (word) => FIRST_WORDS.includes(word) || player.arcade.catalog.get(word) !== undefined,
  );
  if (at < 0) return { command: LAUNCHER, words };
  const first = words[at].toLowerCase();
  if (first === "plugin") {
    const second = words[at + 1]?.toLowerCase() ?? "";
    const command = PLUGIN_COMMANDS.find(({ name }) => name === `plugin ${second}`);
    if (command) return { command, words: words.toSpliced(at, 2) };
    const names = PLUGIN_COMMANDS.map(({ name }) => name.split(" ")[1]);
    if (second === "" || second.startsWith("-")) {
      throw new UsageError(`plugin needs a command: use ${listOf(names)}.`);
    }
    throw new UsageError(`There is no command "plugin ${words[at + 1]}": ${advise(second, names)}`);
  }
  const command = COMMAND_TABLE.find(({ name }) => name === first);
  if (command) return { command, words: words.toSpliced(at, 1) };
  if (player.arcade.catalog.match(first) || player.arcade.catalog.problemWith(first)) {
    return { command: COMMAND_TABLE[0], words };
  }
  const match = nearest(first, [
    ...player.arcade.catalog.games.map(({ manifest }) => manifest.id),
    ...FIRST_WORDS,
  ]);
  const advice = match ? `did you mean ${match}?` : 'run "ttycade list" or "ttycade --help".';
  throw new UsageError(`There is no game or command "${words[at]}": ${advice}`);
}

/** The manifest in a plugin's folder, if it is sound. `plugin dev` shows what is wrong with one that is not. */
async function manifestIn(folder: string): Promise<Manifest | undefined> {
  const { readPluginFolder } = await import("../catalog/packages/folder.ts");
  try {
    return (await readPluginFolder(folder)).manifest;
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

export async function route(player: Player, typed: string[]): Promise<Route> {
  const { command, words } = findCommand(player, typed);
  const at = command.gameOptions
    ? firstArgument(words, (word) => player.arcade.catalog.get(word) !== undefined)
    : -1;
  if (at < 0) return { command, words, options: {} };
  if (command.gameOptions === "folder") {
    return { command, words, options: (await manifestIn(words[at]))?.options ?? {} };
  }

  const game = player.arcade.catalog.find(words[at]);
  const { options = {}, analyze } = game.manifest;
  if (command.gameOptions === "all") return { command, words, game, options };
  const taken = Object.entries(options).filter(([name]) => analyze?.options?.includes(name));
  return { command, words, game, options: Object.fromEntries(taken) };
}

/** All the flags of a route: the command's, and one for each of the game's options. */
export function flagsOf({ command, options }: Route): Record<string, FlagSpec> {
  const placeholders = {
    choice: "NAME",
    number: "N",
    text: "TEXT",
    size: "WxH",
    file: "FILE",
    seats: "LIST",
  };
  const own = Object.entries(options).map(([name, spec]): [string, FlagSpec] => [
    name,
    spec.type === "flag"
      ? { brief: spec.description, negatable: true }
      : { brief: spec.description, value: placeholders[spec.type] },
  ]);
  return { ...Object.fromEntries(own), ...command.flags };
}

/** The option that may be given without its flag, after the command's own arguments. */
export function positionalOption({ command, options }: Route): string | undefined {
  return command.gameOptions === "analyze"
    ? undefined
    : Object.keys(options).find((name) => options[name].positional);
}
