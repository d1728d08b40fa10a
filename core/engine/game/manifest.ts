// The shape of plugin.json. The catalog validates it; these types are what the rest of the runtime reads.

/** The newest version of the plugin contract that this runtime offers. It runs the older ones too. */
export const API_VERSION = 2;

/** Width and height. */
export type Pair = [number, number];

export interface ActionSpec {
  /** Actions that share a label share a line of help. */
  label: string;
  /** `up`, `down`, `left` and `right` get these on top of the player's preset, and may leave them out. */
  keys?: string[];
  held?: boolean;
}

interface OptionBase {
  description: string;
  positional?: boolean;
  /** Whether runs that differ in it are ranked apart. Default: true. */
  separatesScores?: boolean;
  /** It applies only while these other options have these values; otherwise the game does not see it. */
  when?: Record<string, string | number | boolean>;
  /** Options that may not be typed together with this one. Typing it also sets their saved values aside. */
  excludes?: string[];
}

export interface FlagOption extends OptionBase {
  type: "flag";
  default?: boolean;
}

export interface ChoiceOption extends OptionBase {
  type: "choice";
  choices: string[];
  aliases?: Record<string, string>;
  /** Default: the first choice. */
  default?: string;
}

export interface NumberOption extends OptionBase {
  type: "number";
  min: number;
  max: number;
  default: number;
  /** Allows fractions. */
  decimal?: boolean;
}

export interface TextOption extends OptionBase {
  type: "text";
  default?: string;
}

/** Typed as `WxH`, `standard` or `fit`; the game sees `{ width, height }`. */
export interface SizeOption extends OptionBase {
  type: "size";
  /** The default. It shrinks to fit a smaller window. */
  standard: Pair;
  min: Pair;
  max: Pair;
  /** Columns and rows that one cell of the board takes. Default: `[1, 1]`. */
  cell?: Pair;
  /** Columns and rows of the canvas that the game needs around the board. Default: `[0, 0]`. */
  margin?: Pair;
}

/** Typed as a path; the game sees the file's text, or nothing. */
export interface FileOption extends OptionBase {
  type: "file";
}

/** Typed as names and bots with commas between; the game sees a list of `Seat`. */
export interface SeatsOption extends OptionBase {
  type: "seats";
  min: number;
  max: number;
  /** `you` stands for the player. */
  default: string[];
}

export type OptionSpec =
  | FlagOption
  | ChoiceOption
  | NumberOption
  | TextOption
  | SizeOption
  | FileOption
  | SeatsOption;

export interface Manifest {
  id: string;
  name: string;
  description: string;
  version: string;
  api: number;
  revision: number;
  entry: string;
  assets?: string[];
  /** The smallest canvas. The window needs one more row, for the runtime's own line. */
  minSize: Pair;
  /** With `winsOnly`, a score counts for nothing unless the game was won, as with the time for a puzzle. */
  score: { label: string; better: "higher" | "lower"; winsOnly?: boolean };
  undo?: boolean;
  /** Goes with the `hint` callback, so that key help needs none of the game's code. */
  hint?: boolean;
  /** Paragraphs on how to play. */
  help?: string[];
  actions: Record<string, ActionSpec>;
  options?: Record<string, OptionSpec>;
  /** A description of each bot, by name. */
  bots?: Record<string, string>;
  /** What the launcher's preview plays, for a built-in game. Options are written as they are typed. */
  demo?: { bot: string; options?: Record<string, string> };
  /** Present if the game has `analyze`: what its file holds, the options that it takes, and its size limit. */
  analyze?: { description: string; options?: string[]; megabytes?: number };
}

/** Rows of the window that the runtime keeps below a game's canvas. */
export const FOOTER_ROWS = 1;

/** The bot that every game with `moves` has. */
export const RANDOM_BOT = "random";

/** What a game's options may not be named. It never grows: a later flag yields to an option of its name. */
// deno-fmt-ignore
export const RUNTIME_FLAGS: readonly string[] = [
  "seed", "daily", "bot", "plain", "against", "games", "max-ticks", "json",
  "theme", "color", "ascii", "reduced-motion", "help", "version",
];

/** What a game's id may not be. It never grows: a later command yields to a plugin that its name finds. */
// deno-fmt-ignore
export const COMMANDS: readonly string[] = [
  "play", "list", "simulate", "analyze", "resume", "runs", "scores", "replay", "verify", "export",
  "plugin", "config", "doctor", "completions", "help", "version",
];
