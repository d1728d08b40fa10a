// All that a remote player can type. A command that is not listed here does not exist for them.
import type { Player } from "../../arcade/player.ts";
import type { ArgumentSpec, CommandSpec } from "../command.ts";
import type { Commands } from "../command_line.ts";
import { COMMAND_TABLE, RUN_DETAILS } from "../command_table.ts";
import { launcher } from "../commands/play/launcher.ts";
import { list } from "../commands/list.ts";
import { play } from "../commands/play/play.ts";
import { runs } from "../commands/runs/runs.ts";
import { scores } from "../commands/runs/scores.ts";
import { challenge } from "../commands/play/challenge.ts";
import { share } from "../commands/runs/share.ts";
import { stats } from "../commands/runs/stats.ts";
import { deleteRuns, end, restore } from "../commands/runs/tidy.ts";
import { today } from "../commands/runs/today.ts";
import { JSON_FLAG, LOOK } from "../specs/parts.ts";
import { link, name } from "./account.ts";
import { exportRun, replay } from "./stored_runs.ts";
import { join, open, ratings, resume, tables, watch } from "./tables.ts";

const RUN: ArgumentSpec = { name: "RUN" };
const LOOK_FLAGS = Object.keys(LOOK);

/**
 * A local command with only some of its flags, so that a new one, which might name a file or a URL, is not
 * offered until someone has thought about it.
 */
function shared(name: string, offered: string[], changes: Partial<CommandSpec> = {}): CommandSpec {
  const command = COMMAND_TABLE.find((each) => each.name === name)!;
  const flags = Object.entries(command.flags ?? {}).filter(([flag]) => offered.includes(flag));
  return { ...command, flags: Object.fromEntries(flags), ...changes };
}

const CODE: ArgumentSpec = { name: "CODE" };
const TABLE_FLAGS = shared("resume", ["plain", ...LOOK_FLAGS]).flags;
const SECRET_SEED = { brief: "Not at a table, whose seed is secret" };

export const REMOTE_COMMANDS: Commands<Player> = {
  table: [
    shared("play", ["seed", "daily", "level", "ghost", "bot", "plain", ...LOOK_FLAGS], {
      details: undefined,
    }),
    shared("today", ["json"]),
    shared("challenge", ["plain", ...LOOK_FLAGS]),
    {
      name: "open",
      brief: "Open a table, for others to join",
      details: "It starts when it is full, or when you fill it with bots.",
      args: [{ name: "GAME" }],
      gameOptions: "all",
      flags: {
        people: { brief: "How many people it is for, with you (default 2)", value: "N" },
        private: { brief: "Keep it out of all lists" },
        seed: { ...SECRET_SEED, value: "TEXT" },
        daily: SECRET_SEED,
        ...TABLE_FLAGS,
      },
    },
    { name: "join", brief: "Take a seat at a table, or go back to yours", args: [CODE], flags: TABLE_FLAGS },
    { name: "watch", brief: "Watch a table, or someone's solo game", args: [CODE], flags: TABLE_FLAGS },
    { name: "tables", brief: "List the tables and the games in progress", flags: JSON_FLAG },
    {
      name: "ratings",
      brief: "Show who is strongest at a game's tables",
      args: [{ name: "GAME" }],
      flags: JSON_FLAG,
    },
    shared("list", ["json"]),
    shared("resume", ["plain", ...LOOK_FLAGS]),
    shared("runs", ["json"], { brief: "List your runs, the latest first" }),
    shared("scores", ["json"], {
      brief: "Show everyone's scores",
      details: "Each table shows its best ten runs; with --json, more.",
    }),
    shared("stats", ["json"]),
    shared("share", ["json"], { args: [RUN] }),
    shared("end", []),
    shared("delete", []),
    shared("restore", ["json"]),
    shared("replay", LOOK_FLAGS, { args: [RUN], details: RUN_DETAILS }),
    shared("export", [], {
      brief: "Print a run, as a file that can be verified",
      args: [RUN],
      details: RUN_DETAILS,
    }),
    {
      name: "name",
      brief: "Show or change your name",
      args: [{ name: "NAME", optional: true, repeats: true }],
      flags: JSON_FLAG,
    },
    {
      name: "link",
      brief: "Use your account from another key or browser",
      details: "Without CODE it makes a code. With one, this key joins the account that made it.",
      args: [{ name: "CODE", optional: true }],
      flags: JSON_FLAG,
    },
  ],
  actions: {
    "": () => launcher,
    play: () => play,
    open: () => open,
    join: () => join,
    watch: () => watch,
    tables: () => tables,
    ratings: () => ratings,
    list: () => list,
    resume: () => resume,
    runs: () => runs,
    scores: () => scores,
    today: () => today,
    challenge: () => challenge,
    share: () => share,
    stats: () => stats,
    end: () => end,
    delete: () => deleteRuns,
    restore: () => restore,
    replay: () => replay,
    export: () => exportRun,
    name: () => name,
    link: () => link,
  },
};
