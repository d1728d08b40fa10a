import { type Manifest, type OptionSpec, RANDOM_BOT } from "../../engine/game/manifest.ts";
import { acceptedText, defaultText } from "../../engine/game/options.ts";
import { listOf } from "../../base/suggest.ts";
import { keymapFor, type Player } from "../../arcade/player.ts";
import { keyRows } from "../../screens/key_help.ts";
import { creditLines } from "../../screens/help.ts";
import { parText } from "../../screens/levels/wording.ts";
import { textWidth, wrap } from "../../sdk/text.ts";
import type { CommandSpec, FlagSpec, Io } from "../command.ts";
import { LAUNCHER } from "../command_table.ts";
import {
  commandFlags,
  type CommandTable,
  flagsOf,
  groupNamed,
  positionalOption,
  type Route,
  route,
} from "../route.ts";
import { withOfferedFlags } from "./offered_flags.ts";
import { commandSpelling } from "../taken_words.ts";

const WIDTH = 80;

/** A heading over terms and what they mean. */
function section(heading: string, entries: string[][]): string[] {
  if (entries.length === 0) return [];
  const indent = Math.max(...entries.map(([term]) => textWidth(term))) + 4;
  const lines = entries.flatMap(([term, meaning]) =>
    wrap(meaning, WIDTH - indent).map((line, row) => {
      const lead = row === 0 ? `  ${term}` : "";
      return lead + " ".repeat(indent - textWidth(lead)) + line;
    })
  );
  return ["", `${heading}:`, ...lines];
}

function usageOf({ name, args = [] }: CommandSpec): string {
  return [
    name,
    ...args.map(({ name, optional, repeats }) => {
      const term = repeats ? `${name}...` : name;
      return optional ? `[${term}]` : term;
    }),
  ].filter(Boolean).join(" ");
}

function flagEntry(name: string, { brief, value, choices, short, negatable }: FlagSpec): string[] {
  const term = `${short ? `-${short}, ` : ""}--${negatable ? "[no-]" : ""}${name}${value ? ` ${value}` : ""}`;
  return [term, choices ? `${brief}: ${listOf(choices)}` : brief];
}

function optionEntry(name: string, flag: FlagSpec, spec: OptionSpec): string[] {
  const [term, brief] = flagEntry(name, flag);
  const needs = Object.entries(spec.when ?? {}).map(([other, value]) => `--${other} ${value}`);
  const parts = [
    brief.replace(/\.$/, ""),
    ...["flag", "text", "file"].includes(spec.type) ? [] : [`Takes ${acceptedText(spec)}`],
    ...defaultText(spec) === "" ? [] : [`Default: ${defaultText(spec)}`],
    ...needs.length === 0 ? [] : [`Only with ${listOf(needs, "and")}`],
  ];
  return [term, `${parts.join(". ")}.`];
}

function commandEntries({ arcade: { catalog } }: Player, commands: readonly CommandSpec[]): string[][] {
  return commands.map((
    command,
  ) => [usageOf({ ...command, name: commandSpelling(catalog, command.name) }), command.brief]);
}

function overview(player: Player, table: CommandTable, io: Io): string[] {
  return [
    "ttycade, the terminal arcade",
    ...section("Usage", [[io.spell(""), LAUNCHER.brief], [io.spell("GAME"), "Play a game"], [
      io.spell("COMMAND"),
      "One of those below",
    ]]),
    ...section(
      "Games",
      player.arcade.catalog.games.map(({ manifest }) => [manifest.id, manifest.description]),
    ),
    ...section("Commands", commandEntries(player, table)),
    ...section("Flags", [
      ...Object.entries(LAUNCHER.flags!).map(([name, flag]) => flagEntry(name, flag)),
      ["-h, --help", "Help, also after a game or a command"],
      ["--version", "The version"],
    ]),
  ];
}

function levelEntries(manifest: Manifest): string[][] {
  const { levels = [] } = manifest;
  return levels.map((level, index) => [
    `${String(index + 1).padStart(String(levels.length).length)}  ${level.id}`,
    [level.name, parText(manifest, level)].filter(Boolean).join(", "),
  ]);
}

function gameSections(player: Player, { command: { name }, features }: Route, manifest: Manifest): string[] {
  if (name === "analyze") return manifest.analyze ? ["", ...wrap(manifest.analyze.description, WIDTH)] : [];
  const bots = section("Bots", [
    ...Object.entries(manifest.bots ?? {}),
    ...features?.moves && !manifest.bots?.[RANDOM_BOT] ? [[RANDOM_BOT, "Makes any legal move"]] : [],
  ]);
  if (name !== "play") return bots;
  const keys = keyRows(manifest, keymapFor(player, manifest), true).map((
    { label, keys },
  ) => [label, keys.join("  ")]);
  const credits = creditLines(manifest);
  return [
    ...section("Levels", levelEntries(manifest)),
    ...bots,
    ...section("Keys", keys),
    ...(manifest.help ?? []).flatMap((text) => ["", ...wrap(text, WIDTH)]),
    ...credits.length > 0 ? ["", ...credits] : [],
  ];
}

function commandHelp(player: Player, found: Route): string[] {
  const { command, game, options } = found;
  const flags = flagsOf(found);
  const positional = positionalOption(found);
  const usage = usageOf(command).replace("GAME", game?.manifest.id ?? "GAME") +
    (positional ? ` [${positional.toUpperCase()}]` : "");
  const more = command.gameOptions && command.gameOptions !== "folder" && !game
    ? [`For a game's own options, run "ttycade ${command.name} GAME --help".`]
    : [];
  const about = game && command.name === "play"
    ? `${game.manifest.name}: ${game.manifest.description}`
    : `${command.brief}.`;
  return [
    `Usage: ttycade ${usage}${Object.keys(flags).length > 0 ? " [flags]" : ""}`,
    "",
    ...wrap([about, command.details ?? "", ...more].filter(Boolean).join(" "), WIDTH),
    ...section(
      "Options",
      Object.entries(options).filter(([, { type }]) => player.files || type !== "file")
        .map(([name, spec]) => optionEntry(name, flags[name], spec)),
    ),
    ...section("Flags", Object.entries(commandFlags(found)).map(([name, flag]) => flagEntry(name, flag))),
    ...game ? gameSections(player, found, game.manifest) : [],
  ];
}

/** Help on whatever the words name: the arcade, a command, or a game. */
export async function helpFor(
  player: Player,
  words: string[],
  table: CommandTable,
  io: Io,
): Promise<string[]> {
  const typed = words.filter((word) => !word.startsWith("-")).join(" ");
  const group = groupNamed(player.arcade.catalog, typed, table);
  if (group.length > 0) {
    return [`Usage: ttycade ${typed} COMMAND`, ...section("Commands", commandEntries(player, group))];
  }
  const found = await route(player, words, table);
  return found.command === LAUNCHER
    ? overview(player, table, io)
    : commandHelp(player, await withOfferedFlags(found));
}
