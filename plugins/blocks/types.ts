import type { Seat } from "ttycade/sdk";

export type Mode = "marathon" | "sprint" | "ultra" | "versus";
export type Kind = "I" | "J" | "L" | "O" | "S" | "T" | "Z";
export type Spin = "none" | "mini" | "full";

export const MOVES = ["left", "right", "down", "cw", "ccw", "drop", "hold"] as const;
export type Move = typeof MOVES[number];

/** `x` and `y` are the cell that it turns about. Rows count up from the floor. */
export interface Piece {
  kind: Kind;
  x: number;
  y: number;
  /** Quarter turns clockwise, from 0 to 3. */
  turn: number;
}

/** From the floor up to the highest block. A cell is "." if free, else a kind, or "G" for garbage. */
export type Rows = string[];

/** One player's game. */
export interface Well {
  rows: Rows;
  piece: Piece;
  /** The kinds to come, a letter each. */
  queue: string;
  held: Kind | null;
  canHold: boolean;
  /** When the piece next falls a row, if it can. */
  fallAt: number;
  /** When it locks, if it is resting. Null until it touches down on its lowest row. */
  lockAt: number | null;
  /** The lowest row that it has reached, and how often its lock has been put off since. */
  lowest: number;
  resets: number;
  /** The T-spin that locking now would be. */
  spin: Spin;
  /** How many pieces in a row have cleared lines. */
  streak: number;
  /** The last clear was a quad or a T-spin. */
  backToBack: boolean;
  /** The lines of each attack that has yet to rise, the oldest first. */
  incoming: number[];
  out: boolean;
  points: number;
  lines: number;
  pieces: number;
  sent: number;
  quads: number;
  spins: number;
}

export interface State {
  mode: Mode;
  /** Empty outside versus. */
  seats: Seat[];
  wells: Well[];
  /** The game time at which play begins. Null until the first move, which is what starts game time. */
  startsAt: number | null;
  /** The game time of the last move or tick. */
  now: number;
}

/** What a piece did as it locked. */
export interface Clear {
  /** The rows that it filled. */
  rows: number[];
  spin: Spin;
  /** 1 for the second clear in a row. */
  combo: number;
  /** It earns the bonus for following another quad or T-spin. */
  backToBack: boolean;
  allClear: boolean;
}

/** `fell` counts the rows of a hard drop. */
export type Lock = Clear & { seat: number; piece: Piece; fell: number; points: number };

export interface Ui {
  /** By seat: the last piece that locked, and the last that scored, each with its display time. */
  locks: ((Lock & { time: number }) | undefined)[];
  scored: ((Lock & { time: number }) | undefined)[];
  endedAt?: number;
}

export interface Types {
  state: State;
  move: Move;
  options: { mode: Mode; players?: Seat[] };
  ui: Ui;
  event: Lock | "over";
}
