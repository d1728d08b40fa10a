// What a run records: a header, then entries. The store writes each as one line of JSON.
import type { Json, Seat, Status } from "../../sdk/values.ts";
import type { Setup } from "../game/machine.ts";

/** The newest format that can be read. A run that needs nothing of it is written in format 1. */
export const NEWEST_RUN_FORMAT = 2;

/** The longest that a run may last, counting time that was undone. */
export const MAX_GAME_TIME = 24 * 60 * 60 * 1000;

/** Why a run is ranked apart from plain play. */
export const MARKS = ["undo", "hint", "takeover", "seed", "bot", "practice"] as const;
export type Mark = typeof MARKS[number];

/** How a run is ranked. It is stored so that scores need no manifest and outlive their plugin. */
export interface Ranking {
  /** The options that separate scores, in words. Runs of one game with the same text compete. */
  table: string;
  label: string;
  better: "higher" | "lower";
  unit?: "time";
  /** Where it is missing, as under api 1, that of the manifest's own `score` counts. */
  winsOnly?: boolean;
}

/** What a run was handed by the one before it. */
export interface SavedData {
  /** How many runs came before it in that line. Unlike a date, this cannot be upset by a clock. */
  generation: number;
  data?: Json;
}

/** The most characters of JSON that a game may leave for the next. */
export const MAX_SAVED_LENGTH = 4096;

/** Whom a run is played against, in a challenge or a race. The rules never see it. */
export interface Rival {
  /** The seat that it had, and that the player has now. */
  seat: number;
  /** Missing if it did not finish. */
  target?: Pick<Result, "outcome" | "score">;
  /** The id of the stored run that is raced. */
  run?: string;
}

export interface RunHeader extends Omit<Setup, "saved"> {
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
  /** Who sits where, under api 2. After a take-over it differs from the seats in the options. */
  seats?: Seat[];
  /** The id of the level that it is. */
  level?: string;
  saved?: SavedData;
  rival?: Rival;
}

export type Result = Status & Required<Pick<Status, "outcome">>;

/** Something that happened at game time `t`. With nothing else set, it is a heartbeat. */
export interface Entry {
  t: number;
  move?: Json;
  /** The seat that made the move. Only where the header has `seats`. */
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
