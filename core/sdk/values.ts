// The plain values that pass between a game and the runtime.

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** A key bound to an action was pressed, or repeated. An action declared `held` does not repeat. */
export interface ActionInput {
  readonly type: "action";
  readonly action: string;
  /** The `held` actions whose keys are down now, the newest first. */
  readonly held: readonly string[];
  /** This press cut an animation short, so the player may have meant no more by it. */
  readonly skipped: boolean;
}

/** The key of an action declared `held` was let go. */
export interface ReleaseInput {
  readonly type: "release";
  readonly action: string;
  /** The `held` actions whose keys are still down, the newest first. */
  readonly held: readonly string[];
}

export interface PointerInput<Target = unknown> {
  readonly type: "pointer";
  readonly phase: "down" | "drag" | "up";
  readonly button: "left" | "middle" | "right";
  /** The cell of the whole canvas. */
  readonly x: number;
  readonly y: number;
  /** What `canvas.hotspot` named there in the last frame. */
  readonly target?: Target;
}

/** One printable character, typed while `typing` returns true. */
export interface TextInput {
  readonly type: "text";
  readonly text: string;
}

export type Input<Target = unknown> = ActionInput | ReleaseInput | PointerInput<Target> | TextInput;

/** A place in a game, from an option of type `seats`. */
export interface Seat {
  readonly name: string;
  /** Set where a bot plays the seat. */
  readonly bot?: string;
}

/** How one seat stands. */
export interface SeatResult {
  score: number;
  /** From 1, which wins. Seats that tie share a place; if all of them do, it is a draw. */
  place: number;
}

export interface Status {
  score: number;
  /** The index of the seat to move, in a game with seats. Without it, all seats play at once. */
  turn?: number;
  /** Ends the game. With seats it is `won` if a person won, or if only bots played. */
  outcome?: "won" | "lost" | "draw";
  /** The indexes of the seats that won. */
  winners?: number[];
  /** Each seat's own score and place, in the order of the seats. It stands in for `winners`. Needs api 2. */
  seats?: SeatResult[];
  /** The title of the results, such as "Ada wins". */
  headline?: string;
  /** Figures for the results and the leaderboard, by label. The runtime adds the score and the time. */
  stats?: Record<string, number | string>;
  /** Plain JSON that a finished game leaves for the next `start`. Needs `savedData` in the manifest. */
  saved?: unknown;
}

export interface NamedMove<Move = Json> {
  move: Move;
  /** What a player types in line mode, where case and spaces do not matter. */
  name: string;
  aliases?: string[];
  /** Line mode makes this move without asking. */
  automatic?: boolean;
}

/** The position in words, for line mode. */
export interface Description {
  /** Any number of lines. */
  text: string;
  /** The question for the person to move. */
  prompt?: string;
}

export interface Hint<Move = Json> {
  /** One sentence, shown under the game. */
  text: string;
  /** The advice as a move, for `draw` to point at. */
  move?: Move;
  /** Where undo is allowed, `lost` makes the runtime offer a rewind to the last `winnable` position. */
  verdict?: "winnable" | "lost" | "unknown";
}

/** What `ttycade analyze` prints for one position: `text`, or `data` under `--json`. */
export interface Analysis {
  text: string;
  data: Json;
}

/** The files that the manifest lists under `assets`. A name ending in `.gz` is decompressed. */
export interface Assets {
  bytes(name: string): Uint8Array;
  text(name: string): string;
  json<Value = Json>(name: string): Value;
}

/**
 * An answer, or a generator that works toward one. Yield about every millisecond of work: the runtime
 * draws and reads keys in between, and drops the generator if the position changes.
 */
export type Thinking<Answer> = Answer | Generator<void, Answer, void>;
