import type { Seat } from "ttycade/sdk";
import type { Die, Pile, Position, Rules } from "./dice.ts";
import type { Opponent } from "./ladder/opponent.ts";

export type Move = "roll" | "stop";

export interface Options {
  players: Seat[];
  rules: Rules;
}

interface Player {
  name: string;
  person: boolean;
  score: number;
  turns: number;
  bestTurn: number;
  busts: number;
  /** What the player's latest turn came to. */
  latest: number | "bust" | null;
}

export interface Turn extends Position {
  seat: number;
  rolls: number;
  brainDice: Pile;
  /** The latest roll, with the runners that were rolled again first. */
  dice: Die[];
}

/** The game as it lies on the table. */
export interface Table {
  rules: Rules;
  players: Player[];
  round: number;
  /** The score that the leaders shared when this tiebreak round began, or 0. Those below it are out. */
  tiedAt: number;
  turn: Turn;
  /** The turn that ended last, whose dice stay on the table until the next roll. */
  previous: Turn | null;
  winner: number | null;
  /** Absent from other games, which keep the state and checksums that they had before the ladder. */
  opponent?: Opponent;
}

/** A choice that a person made. A tuple, because a game holds dozens. */
// deno-fmt-ignore
export type Decision = [
  move: Move, round: number, seat: number, scores: number[],
  brains: number, shotguns: Pile, runners: Pile, cup: Pile,
];

export interface State extends Table {
  decisions: Decision[];
}

export type Event =
  | { type: "roll"; seat: number; dice: Die[]; refilled: boolean; brains: number; shotguns: number }
  | { type: "bust"; seat: number; rolls: number; brains: number }
  | { type: "bank"; seat: number; brains: number; score: number };

export interface Ui {
  current: Table;
  motion?: { before: Table; startsAt: number; landsAt: number; endsAt: number };
}

export interface Types {
  state: State;
  move: Move;
  options: Options;
  ui: Ui;
  event: Event;
  target: Move;
}
