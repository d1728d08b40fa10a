import type { Work } from "../../base/work.ts";
import type { Look } from "../../sdk/canvas.ts";
import type { CellBuffer } from "../../sdk/cells.ts";
import type { Point, Size } from "../../sdk/grid.ts";
import type { Analysis, Description, Hint, Input, Json, NamedMove, Status } from "../../sdk/values.ts";
import type { Manifest } from "./manifest.ts";

/** The values of a game's options, as it sees them and as a run stores them. */
export type Options = Record<string, Json>;

export interface Setup {
  options: Options;
  seed: string;
  revision: number;
}

/** Where a game stands after a change. */
export interface Standing {
  status: Status;
  /** The game time of the next tick. Never set once the game is over. */
  due?: number;
}

export interface Advance extends Standing {
  ticks: number;
  /** The game time reached: the one asked for, unless the game ended or the tick limit came first. */
  now: number;
}

export interface Refused {
  refused: string;
}

export interface View extends Size {
  look: Look;
  time: number;
  now: number;
  keys: Record<string, string>;
  spectating: boolean;
  hint?: Hint;
}

export interface Picture {
  /** Valid until the next `draw`. */
  cells: CellBuffer;
  /** Milliseconds until the game wants another frame. */
  frameDelay?: number;
  focus?: Point;
}

/** The kinds of long work, each with what it is asked and what it answers. */
export interface Questions {
  bot: { ask: { name: string; seat: number; now: number }; answer: Json | undefined };
  hint: { ask: null; answer: Hint };
  review: { ask: null; answer: string[] };
  analyze: { ask: { text: string; options: Options }; answer: Analysis[] | Refused };
}

export type Slice<Answer = unknown> = { done: false } | { done: true; answer: Answer };

/**
 * One game in progress: its state, generator, ui and bots' notes. All but the cells of a picture goes in and
 * out as JSON, so the same calls reach a game in this realm and one in the sandbox. Any may throw `GameFault`.
 */
export interface Machine {
  start(setup: Setup): Standing | Refused;
  apply(move: Json, now: number): Standing | Refused;
  /** Runs the ticks due at or before `until`, at most `maxTicks` of them. */
  advance(until: number, maxTicks: number): Advance;
  checksum(): string;
  /** The state, the generator and the game time of the last change, as JSON text. */
  snapshot(): string;
  /** Goes to a snapshot of the same run, after `start`. */
  restore(snapshot: string): Standing;

  /** Creates the ui, and from now on keeps events for `react` or `describe`. */
  watch(): void;
  /** Hands over the events so far. Returns how many milliseconds of animation to wait for. */
  react(time: number): number;
  input(input: Input, time: number): { move?: Json } | Refused;
  typing(): boolean;
  draw(view: View): Picture;
  moves(): NamedMove[];
  /** Describes the position and the events so far. */
  describe(): Description;

  /** Drops any work under way, starts on a question and does the first slice. */
  think<Kind extends keyof Questions>(kind: Kind, ask: Questions[Kind]["ask"]): Slice;
  /** Does the next slice. */
  thinkOn(): Slice;
  /** Frees what the machine holds. */
  dispose(): void;
}

/** Which optional parts a game has. */
export interface Features {
  moves: boolean;
  describe: boolean;
  review: boolean;
  analyze: boolean;
  /** The names of its own bots. */
  bots: string[];
}

/** A game whose code is ready to run. */
export interface LoadedGame {
  readonly manifest: Manifest;
  readonly features: Features;
  /** The hash of an installed plugin's package. */
  readonly package?: string;
  createMachine(): Machine;
  /** Ends all its machines and frees its sandbox. */
  unload(): void;
}

export function* ask<Kind extends keyof Questions>(
  machine: Machine,
  kind: Kind,
  question: Questions[Kind]["ask"],
): Work<Questions[Kind]["answer"]> {
  let slice = machine.think(kind, question);
  for (; !slice.done; slice = machine.thinkOn()) yield;
  return slice.answer as Questions[Kind]["answer"];
}
