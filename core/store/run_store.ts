// Where one player's runs are kept. Every store passes tests/core/store/contract.ts.
import { Failure } from "../base/errors.ts";
import type { Entry, Recording, RunHeader } from "../engine/run/log.ts";
import { cleanText } from "../sdk/text.ts";
import type { RunSummary } from "./run_summary.ts";

/** Appends to one run, and holds its lock until it is closed. It never throws: the game goes on. */
export interface RunWriter {
  /** It may change until the run is first saved. */
  readonly id: string;
  /** Whether the store holds every entry so far. A run with no move is not stored. */
  readonly saved: boolean;
  /** Whether the store has the run, under an id that stays, and any later entries are only on their way. */
  readonly stored: boolean;
  /** Queues an entry behind those before it. */
  append(entry: Entry): void;
  /** Settles once all entries so far are committed or have failed. It never rejects. */
  flush(): Promise<void>;
  /** Flushes, and gives up the lock. Later entries are ignored. It never rejects. */
  close(): Promise<void>;
}

/** Is told in a sentence why a run is not being saved: once, unless saving has worked again since. */
export type SaveFailureListener = (message: string) => void;

export interface RunFilter {
  id?: string;
  /** Wherever a game is asked for, `builtin:ID` and `plugin:ID` give the runs of that kind only. */
  game?: string;
  finished?: boolean;
  /** Whether a person has a seat in it. */
  byPerson?: boolean;
  /** The UTC date of the daily games to give. */
  daily?: string;
  /** Gives the deleted runs instead, which are in no other answer. */
  deleted?: boolean;
}

export interface Page {
  limit?: number;
  offset?: number;
}

export interface LeaderboardQuery extends Page {
  game?: string;
  id?: string;
}

/** The finished runs that compete with each other. */
export interface Leaderboard {
  id: string;
  game: string;
  builtin: boolean;
  /** Of a plugin's rules. For a built-in game it is always 1. */
  revision: number;
  /** The options that its runs share, in words. */
  table: string;
  level?: string;
  /** What the game called its score in the run played last. */
  label: string;
  daily?: string;
  /** Whether it holds the marked runs. */
  assisted: boolean;
  /** How many runs it has, however many were asked for. */
  count: number;
  /** Whether its runs did not all end the same way. */
  mixedOutcomes: boolean;
  /** Wins first, then by score, then the shorter game time, then the earlier date. */
  runs: RunSummary[];
}

export interface Rank {
  /** From 1. */
  rank: number;
  of: number;
  /** A host counts only so far: the run is somewhere below the first `rank`. */
  beyond?: true;
}

export interface RunStore {
  /** Begins a run, with the entries that it takes over from another. Like `append`, it waits for nothing. */
  create(header: RunHeader, onFailure: SaveFailureListener, entries?: readonly Entry[]): RunWriter;
  /** Locks a run and reads it. Rejects with a `Failure` if it is unknown, unreadable or being played. */
  reopen(id: string, onFailure: SaveFailureListener): Promise<{ recording: Recording; writer: RunWriter }>;
  /** Rejects with a `Failure` if the run is unknown or unreadable. */
  read(id: string): Promise<Recording>;
  /** Reads a run that is to be handed over, seed and all. A store that keeps seeds from players has it. */
  export?(id: string): Promise<Recording>;
  /** The run played last comes first, whatever the clock said. A host gives only so many at once. */
  list(query?: RunFilter & Page): Promise<RunSummary[]>;
  count(filter?: RunFilter): Promise<number>;
  /** The run to go on with: the last that a person left unfinished, and that nobody is playing. */
  latestUnfinished(game?: string): Promise<RunSummary | undefined>;
  /** In the order of `compareLeaderboards`. The page applies to the runs of each, and a host may shorten it. */
  leaderboards(query?: LeaderboardQuery): Promise<Leaderboard[]>;
  /** Where a run stands on its leaderboard, if it is finished. */
  rank(id: string): Promise<Rank | undefined>;
  /** Of the player's personal runs of a game, the best for each `bestKey`. */
  bests(game: string): Promise<RunSummary[]>;
  /** The UTC dates of the daily games that the player has finished, the latest first. */
  dailyDays(): Promise<string[]>;
  /** The run whose saved data the next game gets: the last of the longest line. */
  lastSaved(game: string): Promise<RunSummary | undefined>;
  /** Puts a run among the deleted. Rejects with a `Failure` if it is unknown, being played or not the player's. */
  remove(id: string): Promise<void>;
  /** Rejects with a `Failure` if there is no such deleted run. */
  restore(id: string): Promise<void>;
  /** A sentence about each stored run that cannot be read, and so is in no list. */
  problems(): Promise<string[]>;
}

export function noSuchRun(id: string): Failure {
  return new Failure(`There is no run "${cleanText(id)}": see \`ttycade runs\`.`);
}

export function beingPlayed(id: string): Failure {
  return new Failure(`Run ${id} is being played in another ttycade: quit it there first.`);
}

export function notDeleted(id: string): Failure {
  return new Failure(`There is no deleted run "${cleanText(id)}": \`ttycade restore\` lists them.`);
}

type Terms = Pick<RunSummary, "game" | "package" | "revision" | "level" | "ranking" | "daily" | "marks">;

/** A plugin's revisions are ranked apart. A built-in game's are not, so that an upgrade hides nobody's scores. */
function rankedRevision({ package: hash, revision }: Terms): number {
  return hash === undefined ? 1 : revision;
}

/**
 * Runs with the same key compete. Scores that count in opposite directions never do, nor a plugin's with a built-in
 * game's. A host's database stores these keys, so a new term may be added only to the runs that need it.
 */
export function leaderboardKey(run: Terms): string {
  const { game, package: hash, level, ranking, daily, marks } = run;
  const terms = [rankedRevision(run), level, ranking.better, daily, marks.length > 0, ranking.table];
  return JSON.stringify([game, hash === undefined, ...terms]);
}

/** A player's best is over all days. */
export function bestKey(run: Terms): string {
  return leaderboardKey({ ...run, daily: undefined });
}

/** What a leaderboard takes from any one of its runs. */
export function termsOf(run: RunSummary): Omit<Leaderboard, "count" | "mixedOutcomes" | "runs"> {
  const { game, level, daily, marks, ranking: { table, label } } = run;
  const builtin = run.package === undefined;
  return {
    id: leaderboardKey(run),
    game,
    builtin,
    revision: rankedRevision(run),
    table,
    level,
    label,
    daily,
    assisted: marks.length > 0,
  };
}

function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** By game; then ordinary leaderboards before daily ones, the newest day or revision first; marked runs last. */
export function compareLeaderboards(a: Leaderboard, b: Leaderboard): number {
  return compareText(a.game, b.game) || Number(a.daily !== undefined) - Number(b.daily !== undefined) ||
    compareText(b.daily ?? "", a.daily ?? "") || b.revision - a.revision || compareText(a.table, b.table) ||
    compareText(a.level ?? "", b.level ?? "") ||
    Number(a.assisted) - Number(b.assisted);
}
