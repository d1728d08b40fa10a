// Every command, with all that parsing, help and completion need. The code of each is in actions.ts.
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
const MAX_TICKS = { brief: "Stop a game after this many ticks or moves (default 1000000)", value: "N" };
const FIXED_SEED = { brief: "Any text: the same seed gives the same output (default 0)", value: "TEXT" };
const BOT_DETAILS = "A bot is one of the game's, a file such as ./mine.ts, or a URL.";
const RUN_DETAILS = 'RUN is an id from "ttycade runs", or "last".';

const DATABASE = {
  database: { brief: "Where all is kept (default SQLite in the data folder)", value: "URL" },
};
const PLAYER: ArgumentSpec = { name: "NAME" };

export const LAUNCHER: CommandSpec = {
  name: "",
  brief: "Open the launcher",
  flags: LOOK,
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
  },
  {
    name: "list",
    brief: "List the games",
    flags: JSON_FLAG,
  },
  {
    name: "resume",
    brief: "Go on with an unfinished run",
    details: `Without an argument it takes the one played last. ${RUN_DETAILS}`,
    args: [{ name: "GAME|RUN", optional: true, offers: "game" }],
    flags: {
      bot: { brief: "The files or URLs of its outside bots, with commas between", value: "LIST" },
      ...PLAIN,
      ...LOOK,
    },
  },
  {
    name: "runs",
    brief: "List stored runs, the latest first",
    args: [{ ...GAME, optional: true }],
    flags: JSON_FLAG,
  },
  {
    name: "scores",
    brief: "Show the score tables",
    details: "Each table shows its best ten runs; with --json, all of them.",
    args: [{ ...GAME, optional: true }],
    flags: JSON_FLAG,
  },
  {
    name: "replay",
    brief: "Watch a run, and take it over if you like",
    details: RUN_DETAILS,
    args: [RUN],
    flags: LOOK,
  },
  {
    name: "verify",
    brief: "Check that a run follows from its moves",
    details: `Exits 0 only if every checksum and the result do. ${RUN_DETAILS}`,
    args: [RUN],
    flags: JSON_FLAG,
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
  },
  {
    name: "simulate",
    brief: "Let a bot play many games, unseen",
    details: BOT_DETAILS,
    args: [GAME],
    gameOptions: "all",
    flags: {
      bot: { brief: "The bot to try (required)", value: "NAME" },
      against: { brief: "Its opponent, in a game with seats; seats rotate", value: "NAME" },
      games: { brief: "How many games (default 100)", value: "N" },
      "max-ticks": MAX_TICKS,
      seed: FIXED_SEED,
      ...JSON_FLAG,
    },
  },
  {
    name: "tournament",
    brief: "Let bots play each other, on all cores",
    details:
      `${BOT_DETAILS} In a game with one seat, they play the same games and their results are compared.`,
    args: [GAME, { name: "BOT", repeats: true, offers: "bot" }],
    gameOptions: "all",
    flags: {
      games: { brief: "How many games each pairing plays (default 100)", value: "N" },
      jobs: { brief: "How many games to play at once (default: one for each core)", value: "N" },
      keep: { brief: "Write each game's run into this folder, for replay", value: "DIR" },
      "max-ticks": MAX_TICKS,
      seed: FIXED_SEED,
      ...JSON_FLAG,
    },
  },
  {
    name: "bot new",
    brief: "Start a bot of your own",
    args: [GAME, { name: "FILE" }],
  },
  {
    name: "analyze",
    brief: "Solve the positions in a file",
    details: "FILE may be - for standard input.",
    args: [GAME, { name: "FILE" }],
    gameOptions: "analyze",
    flags: JSON_FLAG,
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
  },
  {
    name: "plugin check",
    brief: "Test it against the contract; run its tests",
    args: [{ name: "DIR" }],
    flags: { seed: { brief: "Repeat the games of an earlier check", value: "TEXT" }, ...JSON_FLAG },
  },
  {
    name: "plugin pack",
    brief: "Make one file of it, to share",
    args: [{ name: "DIR" }],
    flags: { output: { brief: "Where to write (default ID.tgz)", value: "FILE", short: "o" } },
  },
  {
    name: "plugin add",
    brief: "Install a game",
    args: [{ name: "DIR|FILE|GIT-URL" }],
  },
  {
    name: "plugin list",
    brief: "List the installed games",
    flags: JSON_FLAG,
  },
  {
    name: "plugin update",
    brief: "Install again from the source: one, or all",
    args: [{ name: "ID", optional: true, offers: "plugin" }],
  },
  {
    name: "plugin remove",
    brief: "Uninstall a game; its runs stay",
    args: [{ name: "ID", offers: "plugin" }],
  },
  {
    name: "serve",
    brief: "Host an arcade, to play over SSH and in the browser",
    details: "A limit of 0 is none.",
    flags: {
      ssh: { brief: "The port for SSH (default 2222); 0 picks a free one", value: "PORT|off" },
      http: { brief: "The port for browsers (default 8080)", value: "PORT|off" },
      public: { brief: "Listen everywhere, not only on this machine" },
      name: { brief: "What the arcade is called", value: "TEXT" },
      database: { brief: "Where all is kept (default SQLite in the data folder)", value: "URL" },
      allow: { brief: "Admit only the keys in an authorized_keys file", value: "FILE" },
      "max-players": { brief: "Players at once (default 1000)", value: "N" },
      "max-per-address": { brief: "Connections from one address (default 64)", value: "N" },
      "max-idle": { brief: "Time without a key press (default 1800)", value: "SECONDS" },
      "max-tables": { brief: "Unfinished tables for one account (default 16)", value: "N" },
      "max-spectators": { brief: "Spectators of one game (default 500)", value: "N" },
      "max-turn": { brief: "Time for a turn at a table (default 60)", value: "SECONDS" },
      "max-login": { brief: "Time to log in (default 60)", value: "SECONDS" },
      "max-stored": { brief: "The runs of one account (default 256)", value: "MB" },
      "trust-proxy": { brief: "Believe the addresses that a web proxy forwards" },
      advertise: { brief: "The name and web port by which others reach this machine", value: "HOST:PORT" },
      json: { brief: "Print the ports, and then the log, as lines of JSON" },
    },
  },
  { name: "admin players", brief: "List a host's players", flags: { ...DATABASE, ...JSON_FLAG } },
  { name: "admin ban", brief: "Keep a player out, and hide their scores", args: [PLAYER], flags: DATABASE },
  { name: "admin unban", brief: "Let a player back in", args: [PLAYER], flags: DATABASE },
  { name: "admin rename", brief: "Change a player's name", args: [PLAYER, { name: "NEW" }], flags: DATABASE },
  { name: "admin remove-run", brief: "Delete a host's run", args: [{ name: "ID" }], flags: DATABASE },
  { name: "admin remove-player", brief: "Delete a player and their runs", args: [PLAYER], flags: DATABASE },
  {
    name: "admin backup",
    brief: "Write a whole host to one file",
    args: [{ name: "FILE" }],
    flags: DATABASE,
  },
  {
    name: "admin import",
    brief: "Restore a backup",
    details: "The database must have no players or runs, and no host may be using it.",
    args: [{ name: "FILE" }],
    flags: DATABASE,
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
  },
  {
    name: "doctor",
    brief: "Check the terminal and the stored files",
    flags: JSON_FLAG,
  },
  {
    name: "licenses",
    brief: "Print the licences of ttycade and of what it contains",
    flags: JSON_FLAG,
  },
  {
    name: "completions",
    brief: "Print a script for tab completion",
    details:
      'For bash, put eval "$(ttycade completions bash)" in ~/.bashrc; likewise for zsh, after compinit. ' +
      "For fish, save the script as ~/.config/fish/completions/ttycade.fish.",
    args: [{ name: SHELLS.join("|"), offers: SHELLS }],
    flags: { line: { brief: "Print the words that complete this command line instead", value: "TEXT" } },
  },
];
