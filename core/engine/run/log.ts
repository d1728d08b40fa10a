// What a run records: a header, then entries. The store writes each as one line of JSON.
import type { Json, Seat, Status } from "../../sdk/values.ts";
import type { Setup } from "../game/machine.ts";

export const RUN_FORMAT = 1;
/** The format of runs that record their seats. It is the newest that can be read. */
export const SEATED_RUN_FORMAT = 2;

/** The longest that a run may last, counting time that was undone. */
export const MAX_GAME_TIME = 24 * 60 * 60 * 1000;

/** Why a run is ranked apart from plain play. */
export const MARKS = ["undo", "hint", "takeover", "seed", "bot"] as const;
export type Mark = typeof MARKS[number];

/** How a run is ranked. It is stored so that scores need no manifest and outlive their plugin. */
export interface Ranking {
  /** The options that separate scores, in words. Runs of one game with the same text compete. */
  table: string;
  label: string;
  better: "higher" | "lower";
}

export interface RunHeader extends Setup {
  /** The format version, and the sign that this is a run. */
  ttycade: number;
  game: string;
  /** The hash of the installed plugin that it was recorded with. */
  package?: string;
  /** When it began, in ISO 8601. */
  date: string;
  player: string;
  ranking: Ranking;
  /** The bot in the player's seat. */
  bot?: string;
  /** The UTC date, for the daily game. */
  daily?: string;
  /** The marks that it had from the start. `undo` and `hint` follow from the entries. */
  marks?: Mark[];
  /** Who sits where, in format 2 alone. After a take-over it differs from the seats in the options. */
  seats?: Seat[];
}

export type Result = Status & Required<Pick<Status, "outcome">>;

/** Something that happened at game time `t`. With nothing else set, it is a heartbeat. */
export interface Entry {
  t: number;
  move?: Json;
  /** The seat that made the move. Only in format 2. */
  seat?: number;
  /** Set on a move that a bot made. */
  by?: "bot";
  do?: "undo" | "redo" | "hint";
  /** The checksum of the state and the generator. */
  sum?: string;
  /** Only an undo can follow a result. */
  result?: Result;
}

export interface Recording {
  header: RunHeader;
  entries: Entry[];
}

export function marksOf({ header, entries }: Recording): Mark[] {
  return MARKS.filter((mark) => header.marks?.includes(mark) || entries.some((entry) => entry.do === mark));
}

/** How a game ended for one seat; without a seat, or where the game names no winners, for all of its people. */
export function outcomeFor({ outcome, winners, seats }: Result, seat: number | undefined): Result["outcome"] {
  if (seat === undefined || !winners) return outcome;
  const allTied = seats !== undefined && seats.length > 1 && winners.length === seats.length;
  if (allTied || (outcome === "draw" && winners.length === 0)) return "draw";
  return winners.includes(seat) ? "won" : "lost";
}
