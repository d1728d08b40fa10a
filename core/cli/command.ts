import type { Listing } from "../catalog/listing.ts";
import type { TypedOptions } from "../engine/game/options.ts";
import type { LocalPlayer } from "./local_player.ts";

export interface FlagSpec {
  brief: string;
  /** What stands for its value in help. A flag without one is a switch. */
  value?: string;
  choices?: readonly string[];
  short?: "o";
  /** A switch that can also be turned off with `--no-`. */
  negatable?: boolean;
}

export interface ArgumentSpec {
  name: string;
  optional?: boolean;
  /** What the shell should offer for it. */
  offers?: "game" | "run" | "plugin" | readonly string[];
}

/** A command as it was typed. */
export interface Call {
  player: LocalPlayer;
  /** The runtime's flags. A switch is true or false, and any other flag has its text. */
  flags: Record<string, string | boolean | undefined>;
  args: (string | undefined)[];
  /** The game whose options the command takes, and those that were given. */
  game?: Listing;
  typed: TypedOptions;
}

/** Runs a command. Returns the exit code, if that is not 0. */
export type Action = (call: Call) => Promise<number | void> | number | void;

export interface CommandSpec {
  /** One word, or two, as in `plugin add`. */
  name: string;
  brief: string;
  details?: string;
  args?: ArgumentSpec[];
  flags?: Record<string, FlagSpec>;
  /** Which of a game's options it takes as flags. Its first argument names the game. */
  gameOptions?: "all" | "analyze" | "folder";
}
