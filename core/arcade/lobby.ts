// What a player on a host can do with others. The server implements it; local play has no lobby.
import type { Listing } from "../catalog/listing.ts";
import type { LoadedGame } from "../engine/game/machine.ts";
import type { Manifest } from "../engine/game/manifest.ts";
import type { TypedOptions } from "../engine/game/options.ts";
import { seatsOptionName } from "../engine/game/seats.ts";
import type { Match } from "../engine/match/match.ts";

/** Only a game that is told who moved can be played from several terminals. */
export function hasTables(manifest: Manifest): boolean {
  return manifest.api >= 2 && seatsOptionName(manifest) !== undefined;
}

/** What has to be chosen for a game to have its seats, such as a mode. */
export function optionsForSeats(manifest: Manifest): TypedOptions {
  const { when = {} } = manifest.options![seatsOptionName(manifest)!];
  return Object.fromEntries(Object.entries(when).map(([name, value]) => [name, String(value)]));
}

/** A table, or someone's solo game, as lists show it. */
export interface TableSummary {
  code: string;
  /** The word that finds the game. */
  game: string;
  gameName: string;
  /** The names of those who have a seat. */
  people: string[];
  /** How many more people it is waiting for. */
  free: number;
  started: boolean;
  private: boolean;
  solo: boolean;
  watchable: boolean;
  spectators: number;
  /** None of its people is there. */
  empty: boolean;
}

export interface BestScore {
  gameName: string;
  player: string;
  score: number;
  /** Of the score. */
  label?: string;
  unit?: "time";
}

/** What is going on at a host. All its visitors share one of these, until the next change. */
export interface Overview {
  /** The names of all who are connected. */
  online: readonly string[];
  /** Those that are not private: first the ones that wait for people, and last solo games. */
  tables: readonly TableSummary[];
  /** Today's best score in each game that has one. */
  best: readonly BestScore[];
}

export interface TableRequest {
  people?: number;
  private?: boolean;
  typed?: TypedOptions;
  /** Standing choices, which `typed` overrides. */
  preferred?: TypedOptions;
  /** Throws if the player has no way to play the game. No table is opened then. */
  check?(game: LoadedGame): void;
}

export interface Rating {
  name: string;
  rating: number;
  games: number;
}

export interface RatingChange {
  before: number;
  after: number;
  /** A stand-in played most of it, so it counts as the last place. */
  abandoned?: boolean;
}

/** Someone who has a seat at a table. Their index among its people is that of their seat. */
export interface Person {
  readonly name: string;
  readonly present: boolean;
  /** The clock time at which a bot takes their seat, or at which they lose it in the waiting room. */
  readonly deadline?: number;
  /** The bot that is playing for them. */
  readonly standIn?: string;
  readonly wantsRematch: boolean;
  /** Set once the match is over, if it was rated. */
  readonly rating?: RatingChange;
}

/** A table as it is now. */
export interface TableView {
  readonly summary: TableSummary;
  readonly game: LoadedGame;
  readonly people: readonly Person[];
  /** The bots that have seats of their own. */
  readonly bots: readonly string[];
  /** Whether the game has a bot that could fill a seat. */
  readonly hasBot: boolean;
  /** Absent in the waiting room. A rematch brings a new one. */
  readonly match?: Match;
  /** The clock time at which a real-time match that is counting down goes on. */
  readonly startsAt?: number;
  /** The match is over, and its result and ratings are stored. */
  readonly finished: boolean;
  /** Why it is not being saved. */
  readonly problem?: string;
}

/** One connection's place at a table: in a seat, or among the spectators. */
export interface Place {
  readonly table: TableView;
  /** A spectator has none. It changes when someone leaves the waiting room, and in a rematch. */
  readonly seat?: number;
  /** Whether it may start the table early. */
  readonly isOpener: boolean;
  /** Why the host has ended it: a sentence, a failure, or that the table has moved. */
  readonly ended?: string | Error;
  /** Is called after each change to the table or to the place. */
  onChange?: () => void;
  /** The player has pressed a key, which takes the seat back from a bot. */
  touch(): void;
  /** The player cannot see the game, or can again. */
  setAway(away: boolean): void;
  /** Starts the table with bots in its free seats. */
  fillWithBots(): void;
  askForRematch(): void;
  /** The seat is kept for the player to join again, unless they `giveUp` one in the waiting room. */
  leave(giveUp?: boolean): void;
}

export type InvitationVerb = "join" | "watch" | "challenge";

/** How to get to a table or a challenge from outside. Either is missing if the host does not listen for it. */
export interface Invitation {
  ssh?: string;
  link?: string;
}

/** One visitor's way to the others. What cannot be done rejects with a `Failure`. */
export interface Lobby {
  readonly overview: Overview;
  /** The tables at which this player has a seat, private ones too. */
  readonly ownTables: readonly TableSummary[];
  /** Whether others may watch this player's games. */
  readonly watchable: boolean;
  setWatchable(watchable: boolean): Promise<void>;
  /** Brings `overview` and `ownTables` up to date. While anyone subscribes, they follow by themselves. */
  refresh(): Promise<void>;
  /** Tells of changes to the overview, a few at a time. Returns the function that stops it. */
  subscribe(listener: () => void): () => void;
  open(game: Listing, request: TableRequest): Promise<Place>;
  /** Joins the table of this game that has waited longest, or else opens one. */
  quickGame(game: Listing): Promise<Place>;
  join(code: string): Promise<Place>;
  watch(code: string): Promise<Place>;
  /** Goes to the table that the command is being run again for, after it was found to be at another node. Once. */
  followTable(): Promise<Place> | undefined;
  /** The code of the table at which this player is playing a run. */
  tableOf(run: string): Promise<string | undefined>;
  invitation(verb: InvitationVerb, code: string): Invitation;
  /** The best first. */
  ratings(game: Listing): Promise<Rating[]>;
  /** Lets others watch a solo match until it is closed. */
  share(match: Match): void;
}
