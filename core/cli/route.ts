// Finds the command, and the game whose options it takes, before any flag can be parsed.
import type { Catalog } from "../catalog/catalog.ts";
import type { Listing } from "../catalog/listing.ts";
import { Failure, UsageError } from "../base/errors.ts";
import type { LoadedGame } from "../engine/game/machine.ts";
import type { Manifest, OptionSpec } from "../engine/game/manifest.ts";
import { advise, listOf } from "../base/suggest.ts";
import type { Player } from "../arcade/player.ts";
import type { CommandSpec, FlagSpec } from "./command.ts";
import { COMMAND_TABLE, LAUNCHER } from "./command_table.ts";
import { adviceOn } from "./help/unknown_word.ts";
import { commandSpelling, flagSpelling, isTaken, soleMatch, unprefixed } from "./taken_words.ts";

export interface Route {
  command: CommandSpec;
  /** The words that are left for the parser. */
  words: string[];
  game?: Listing;
  /** The game's, once help has loaded it. */
  features?: LoadedGame["features"];
  /** The game's options that the command takes. */
  options: Record<string, OptionSpec>;
}

/** The commands that exist for a player. The first is `play`. */
export type CommandTable = readonly CommandSpec[];

function firstWords(table: CommandTable): string[] {
  return [...new Set(table.map(({ name }) => name.split(" ")[0]))];
}

export const FIRST_WORDS = firstWords(COMMAND_TABLE);

const ALL_FLAGS: Record<string, FlagSpec> = Object.assign({}, ...COMMAND_TABLE.map(({ flags }) => flags));

function subcommandsOf(table: CommandTable, first: string): CommandSpec[] {
  return table.filter(({ name }) => name.startsWith(`${first} `));
}

export function asksForHelp(words: readonly string[]): boolean {
  return words.includes("--help") || words.includes("-h");
}

function optionNamed(catalog: Catalog, name: string, words: readonly string[]): OptionSpec | undefined {
  return words.map((word) => soleMatch(catalog, word)?.manifest.options ?? {})
    .find((options) => Object.hasOwn(options, name))?.[name];
}

/** Whether the first of these words, a flag, takes the second as its value. */
function takesValue(catalog: Catalog, [flag, ...rest]: readonly string[]): boolean {
  if (flag.includes("=") || /^(--|-h|--help)$/.test(flag)) return false;
  const name = flag === "-o" ? "output" : flag.slice(2);
  const option = optionNamed(catalog, name, rest);
  if (option) return option.type !== "flag";
  if (name.startsWith("no-")) return false;
  if (Object.hasOwn(ALL_FLAGS, unprefixed(name))) return ALL_FLAGS[unprefixed(name)].value !== undefined;
  return !FIRST_WORDS.includes(rest[0]) && !catalog.get(rest[0] ?? "");
}

/** The index of the first word that is neither a flag nor a flag's value, or -1. */
function firstArgument(catalog: Catalog, words: readonly string[]): number {
  for (let at = 0; at < words.length; at++) {
    if (words[at] === "-" || !words[at].startsWith("-")) return at;
    if (takesValue(catalog, words.slice(at))) at++;
  }
  return -1;
}

function findCommand(
  catalog: Catalog,
  table: CommandTable,
  words: string[],
): { command: CommandSpec; words: string[] } {
  const at = firstArgument(catalog, words);
  if (at < 0) return { command: LAUNCHER, words };
  const first = words[at].toLowerCase();
  const name = unprefixed(first);
  if (firstWords(table).includes(name) && (first !== name || !isTaken(catalog, name))) {
    const command = commandNamed(table, name, words[at + 1]);
    return {
      command: { ...command, name: commandSpelling(catalog, command.name) },
      words: words.toSpliced(at, command.name.split(" ").length),
    };
  }
  if (catalog.match(first) || catalog.problemWith(first)) return { command: table[0], words };
  const advice = adviceOn(first, catalog.games.map(({ manifest }) => manifest.id), firstWords(table));
  throw new UsageError(`There is no game or command "${words[at]}": ${advice}`);
}

/** The command of one word, or of two, as in `plugin add`. */
function commandNamed(table: CommandTable, first: string, typed = ""): CommandSpec {
  const second = typed.toLowerCase();
  const command = table.find(({ name }) => name === first || name === `${first} ${second}`);
  if (command) return command;
  const names = subcommandsOf(table, first).map(({ name }) => name.split(" ")[1]);
  if (second === "" || second.startsWith("-")) {
    throw new UsageError(`${first} needs a command: use ${listOf(names)}.`);
  }
  throw new UsageError(`There is no command "${first} ${typed}": ${advise(second, names)}`);
}

/** The commands of two words that start with this one, if it is ttycade's as it is typed. */
export function groupNamed(catalog: Catalog, typed: string, table = COMMAND_TABLE): CommandSpec[] {
  const name = unprefixed(typed);
  return typed === name && isTaken(catalog, name) ? [] : subcommandsOf(table, name);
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

/** A plain word is a game's name before it is a folder's, as it was before folders could be named. */
async function gameOrFolder(catalog: Catalog, word: string): Promise<Listing> {
  const { folderListing, isFolder } = await import("./files/folder_game.ts");
  const meansFolder = /[./\\]/.test(word) || isFolder(word);
  return soleMatch(catalog, word) ?? (meansFolder ? folderListing(word) : catalog.find(word));
}

export async function route(player: Player, typed: string[], table = COMMAND_TABLE): Promise<Route> {
  const { catalog } = player.arcade;
  const { command, words } = findCommand(catalog, table, typed);
  const at = command.gameOptions ? firstArgument(catalog, words) : -1;
  if (at < 0) return { command, words, options: {} };
  if (command.gameOptions === "folder") {
    return { command, words, options: (await manifestIn(words[at]))?.options ?? {} };
  }

  const game = command.takesFolder ? await gameOrFolder(catalog, words[at]) : catalog.find(words[at]);
  const { options = {}, analyze } = game.manifest;
  if (command.gameOptions === "all") return { command, words, game, options };
  const taken = Object.entries(options).filter(([name]) => analyze?.options?.includes(name));
  return { command, words, game, options: Object.fromEntries(taken) };
}

/** The command's own flags, by the names that reach them beside the game's options. */
export function commandFlags({ command, options }: Route): Record<string, FlagSpec> {
  const flags = Object.entries(command.flags ?? {});
  return Object.fromEntries(flags.map(([name, flag]) => [flagSpelling(options, name), flag]));
}

/** All the flags of a route: the command's, and one for each of the game's options. */
export function flagsOf(route: Route): Record<string, FlagSpec> {
  const placeholders = {
    choice: "NAME",
    number: "N",
    text: "TEXT",
    size: "WxH",
    file: "FILE",
    seats: "LIST",
  };
  const own = Object.entries(route.options).map(([name, spec]): [string, FlagSpec] => [
    name,
    spec.type === "flag"
      ? { brief: spec.description, negatable: true }
      : { brief: spec.description, value: placeholders[spec.type] },
  ]);
  return { ...Object.fromEntries(own), ...commandFlags(route) };
}

/** The option that may be given without its flag, after the command's own arguments. */
export function positionalOption({ command, options }: Route): string | undefined {
  return command.gameOptions === "analyze"
    ? undefined
    : Object.keys(options).find((name) => options[name].positional);
}
