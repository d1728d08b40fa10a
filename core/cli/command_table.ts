// Every command, with all that parsing, help and completion need. The code of each is in actions.ts.
import type { ArgumentSpec, CommandSpec, FlagSpec } from "./command.ts";
import { BOT_COMMANDS } from "./specs/bots.ts";
import { HOST_COMMANDS } from "./specs/host.ts";
import { GAME, JSON_FLAG, LEVEL, LOOK } from "./specs/parts.ts";
import { PLUGIN_COMMANDS } from "./specs/plugins.ts";

export const SHELLS = ["bash", "zsh", "fish"] as const;

const PLAIN: Record<string, FlagSpec> = {
  plain: { brief: "Play as prompts and lines of text, without moving the cursor", needs: "lineMode" },
};
const RUN: ArgumentSpec = { name: "RUN|FILE", offers: "run" };
const STORED_RUN: ArgumentSpec = { ...RUN, name: "RUN" };
export const RUN_DETAILS = 'RUN is an id from "ttycade runs", or "last".';
const FOLDER: ArgumentSpec = { name: "DIR", optional: true };
const REPLAY_DETAILS = `${RUN_DETAILS} DIR is a plugin's folder, whose code is then used.`;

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
      ...LEVEL,
      ghost: { brief: "Race a recorded run of a real-time game", value: "best|RUN|FILE", needs: "ticks" },
      bot: { brief: "Watch a bot play in your place", value: "NAME" },
      ...PLAIN,
      ...LOOK,
    },
  },
  {
    name: "today",
    brief: "Show today's daily games, and your streak",
    flags: JSON_FLAG,
  },
  {
    name: "challenge",
    brief: "Play a game that someone shared, with their score to beat",
    args: [{ name: "CODE", repeats: true }],
    flags: { ...PLAIN, ...LOOK },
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
    brief: "Show the leaderboards",
    details: "Each shows its best ten runs; with --json, all of them.",
    args: [{ ...GAME, optional: true }],
    flags: JSON_FLAG,
  },
  {
    name: "stats",
    brief: "Show the days that you played, and your progress",
    args: [{ ...GAME, optional: true }],
    flags: JSON_FLAG,
  },
  {
    name: "share",
    brief: "Print a result to paste into a chat, with a code for the same game",
    details: RUN_DETAILS,
    args: [RUN],
    flags: JSON_FLAG,
  },
  {
    name: "end",
    brief: "End an unfinished run, and take its score",
    details: RUN_DETAILS,
    args: [STORED_RUN],
  },
  {
    name: "delete",
    brief: "Delete runs; restore brings them back",
    details: RUN_DETAILS,
    args: [{ ...STORED_RUN, repeats: true }],
  },
  {
    name: "restore",
    brief: "Bring back deleted runs, or list them",
    args: [{ name: "RUN", optional: true, repeats: true }],
    flags: JSON_FLAG,
  },
  {
    name: "replay",
    brief: "Watch a run, and take it over if you like",
    details: REPLAY_DETAILS,
    args: [RUN, FOLDER],
    flags: LOOK,
  },
  {
    name: "verify",
    brief: "Check that a run follows from its moves",
    details: `Exits 0 only if every checksum and the result do. ${REPLAY_DETAILS}`,
    args: [RUN, FOLDER],
    flags: JSON_FLAG,
  },
  {
    name: "export",
    brief: "Write a run as a file, an asciicast or a GIF",
    details: REPLAY_DETAILS,
    args: [RUN, FOLDER],
    flags: {
      output: { brief: "Where to write; it ends in .jsonl, .cast or .gif", value: "FILE", short: "o" },
      ...LOOK,
    },
  },
  ...BOT_COMMANDS,
  ...PLUGIN_COMMANDS,
  ...HOST_COMMANDS,
  {
    name: "config",
    brief: "Show or change the settings",
    details: "KEY is a setting such as theme, options.GAME.OPTION or keys.GAME.ACTION. " +
      "For keys, VALUE has spaces between the keys.",
    args: [
      {
        name: "KEY",
        optional: true,
        offers: [
          "name",
          "theme",
          "color",
          "ascii",
          "reducedMotion",
          "preset",
          "repeatDelay",
          "repeatInterval",
          "indexes",
        ],
      },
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
