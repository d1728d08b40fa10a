// Every command, with all that parsing, help and completion need. The code of each is loaded when it runs.
import { COLOR_MODES, THEMES } from "../base/appearance.ts";
import type { ArgumentSpec, CommandSpec, FlagSpec } from "./command.ts";

export const SHELLS = ["bash", "zsh", "fish"] as const;

const LOOK: Record<string, FlagSpec> = {
  theme: { brief: "The colours to use", value: "NAME", choices: THEMES },
  color: { brief: "How many colours the terminal has", value: "MODE", choices: COLOR_MODES },
  ascii: { brief: "Draw with ASCII only", negatable: true },
  "reduced-motion": { brief: "No animation or flashing", negatable: true },
};
const JSON_FLAG = { json: { brief: "Print JSON" } };
const PLAIN = { plain: { brief: "Play as prompts and lines of text, without moving the cursor" } };
const GAME: ArgumentSpec = { name: "GAME", offers: "game" };
const RUN: ArgumentSpec = { name: "RUN|FILE", offers: "run" };
const RUN_DETAILS = 'RUN is an id from "ttycade runs", or "last".';

export const LAUNCHER: CommandSpec = {
  name: "",
  brief: "Open the launcher",
  flags: LOOK,
  load: async () => (await import("./commands/launcher.ts")).launcher,
};

export const COMMAND_TABLE: readonly CommandSpec[] = [
  {
    name: "play",
    brief: "Play a game; the word play is optional",
    args: [GAME],
    gameOptions: "all",
    flags: {
      seed: { brief: "Any text: the same seed gives the same game", value: "TEXT" },
      daily: { brief: "Today's game, the same for everyone" },
      bot: { brief: "Watch a bot play in your place", value: "NAME" },
      ...PLAIN,
      ...LOOK,
    },
    load: async () => (await import("./commands/play.ts")).play,
  },
  {
    name: "list",
    brief: "List the games",
    flags: JSON_FLAG,
    load: async () => (await import("./commands/list.ts")).list,
  },
  {
    name: "resume",
    brief: "Go on with an unfinished run",
    details: `Without an argument it takes the one played last. ${RUN_DETAILS}`,
    args: [{ name: "GAME|RUN", optional: true, offers: "game" }],
    flags: { ...PLAIN, ...LOOK },
    load: async () => (await import("./commands/resume.ts")).resume,
  },
  {
    name: "runs",
    brief: "List stored runs, the latest first",
    args: [{ ...GAME, optional: true }],
    flags: JSON_FLAG,
    load: async () => (await import("./commands/runs.ts")).runs,
  },
  {
    name: "scores",
    brief: "Show the score tables",
    details: "Each table shows its best ten runs; with --json, all of them.",
    args: [{ ...GAME, optional: true }],
    flags: JSON_FLAG,
    load: async () => (await import("./commands/scores.ts")).scores,
  },
  {
    name: "replay",
    brief: "Watch a run, and take it over if you like",
    details: RUN_DETAILS,
    args: [RUN],
    flags: LOOK,
    load: async () => (await import("./commands/replay.ts")).replay,
  },
  {
    name: "verify",
    brief: "Check that a run follows from its moves",
    details: `Exits 0 only if every checksum and the result do. ${RUN_DETAILS}`,
    args: [RUN],
    flags: JSON_FLAG,
    load: async () => (await import("./commands/verify.ts")).verify,
  },
  {
    name: "export",
    brief: "Write a run as a file, an asciicast or a GIF",
    details: RUN_DETAILS,
    args: [RUN],
    flags: {
      output: { brief: "Where to write; it ends in .jsonl, .cast or .gif", value: "FILE", short: "o" },
      ...LOOK,
    },
    load: async () => (await import("./commands/export.ts")).exportRun,
  },
  {
    name: "simulate",
    brief: "Let a bot play many games, unseen",
    args: [GAME],
    gameOptions: "all",
    flags: {
      bot: { brief: "The bot to try (required)", value: "NAME" },
      against: { brief: "Its opponent, in a game with seats; seats rotate", value: "NAME" },
      games: { brief: "How many games (default 100)", value: "N" },
      "max-ticks": { brief: "Stop a game after this many ticks or moves (default 1000000)", value: "N" },
      seed: { brief: "Any text: the same seed gives the same output (default 0)", value: "TEXT" },
      ...JSON_FLAG,
    },
    load: async () => (await import("./commands/simulate.ts")).simulateGames,
  },
  {
    name: "analyze",
    brief: "Solve the positions in a file",
    details: "FILE may be - for standard input.",
    args: [GAME, { name: "FILE" }],
    gameOptions: "analyze",
    flags: JSON_FLAG,
    load: async () => (await import("./commands/analyze.ts")).analyze,
  },
  {
    name: "plugin new",
    brief: "Start a game of your own",
    args: [{ name: "DIR" }],
    flags: {
      template: {
        brief: "What to start from (default realtime)",
        value: "NAME",
        choices: ["realtime", "turns"],
      },
    },
    load: async () => (await import("./commands/plugin_new.ts")).pluginNew,
  },
  {
    name: "plugin dev",
    brief: "Play it, reloading as you save",
    details: "It also takes the game's own options. Nothing is stored.",
    args: [{ name: "DIR" }],
    gameOptions: "folder",
    flags: {
      seed: { brief: "Any text: the same seed gives the same game", value: "TEXT" },
      bot: { brief: "Watch a bot play in your place", value: "NAME" },
      ...LOOK,
    },
    load: async () => (await import("./commands/plugin_dev.ts")).pluginDev,
  },
  {
    name: "plugin check",
    brief: "Test it against the contract; run its tests",
    args: [{ name: "DIR" }],
    flags: { seed: { brief: "Repeat the games of an earlier check", value: "TEXT" }, ...JSON_FLAG },
    load: async () => (await import("./commands/plugin_check.ts")).pluginCheck,
  },
  {
    name: "plugin pack",
    brief: "Make one file of it, to share",
    args: [{ name: "DIR" }],
    flags: { output: { brief: "Where to write (default ID.tgz)", value: "FILE", short: "o" } },
    load: async () => (await import("./commands/plugin_pack.ts")).pluginPack,
  },
  {
    name: "plugin add",
    brief: "Install a game",
    args: [{ name: "DIR|FILE|GIT-URL" }],
    load: async () => (await import("./commands/plugin_manage.ts")).pluginAdd,
  },
  {
    name: "plugin list",
    brief: "List the installed games",
    flags: JSON_FLAG,
    load: async () => (await import("./commands/plugin_manage.ts")).pluginList,
  },
  {
    name: "plugin update",
    brief: "Install again from the source: one, or all",
    args: [{ name: "ID", optional: true, offers: "plugin" }],
    load: async () => (await import("./commands/plugin_manage.ts")).pluginUpdate,
  },
  {
    name: "plugin remove",
    brief: "Uninstall a game; its runs stay",
    args: [{ name: "ID", offers: "plugin" }],
    load: async () => (await import("./commands/plugin_manage.ts")).pluginRemove,
  },
  {
    name: "config",
    brief: "Show or change the settings",
    details: "KEY is a setting such as theme, options.GAME.OPTION or keys.GAME.ACTION. " +
      "For keys, VALUE has spaces between the keys.",
    args: [
      { name: "KEY", optional: true, offers: ["name", "theme", "color", "ascii", "reducedMotion", "preset"] },
      { name: "VALUE", optional: true },
    ],
    flags: { reset: { brief: "Put KEY back to its default" }, ...JSON_FLAG },
    load: async () => (await import("./commands/config.ts")).config,
  },
  {
    name: "doctor",
    brief: "Check the terminal and the stored files",
    flags: JSON_FLAG,
    load: async () => (await import("./commands/doctor.ts")).doctor,
  },
  {
    name: "licenses",
    brief: "Print the licences of ttycade and of what it contains",
    flags: JSON_FLAG,
    load: async () => (await import("./commands/licenses.ts")).licenses,
  },
  {
    name: "completions",
    brief: "Print a script for tab completion",
    details:
      'For bash, put eval "$(ttycade completions bash)" in ~/.bashrc; likewise for zsh, after compinit. ' +
      "For fish, save the script as ~/.config/fish/completions/ttycade.fish.",
    args: [{ name: SHELLS.join("|"), offers: SHELLS }],
    flags: { line: { brief: "Print the words that complete this command line instead", value: "TEXT" } },
    load: async () => (await import("./commands/completions.ts")).completions,
  },
];
