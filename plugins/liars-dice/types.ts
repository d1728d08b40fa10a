import type { Seat } from "ttycade/sdk";
import type { Bid } from "./bids.ts";

export type Move = Bid | "call";

export interface Options {
  players: Seat[];
  dice: number;
  wild: boolean;
}

export interface SeatBid extends Bid {
  seat: number;
}

interface Player {
  name: string;
  /** How many dice the player has left. */
  dice: number;
  /** Set once the player is out. */
  place?: number;
}

/** A call, and all that it laid open. */
export interface Showdown {
  hands: number[][];
  bids: SeatBid[];
  caller: number;
  /** How many dice counted for the last bid. */
  found: number;
  loser: number;
}

/** What everyone knows. */
export interface Table {
  wild: boolean;
  /** How many dice each player began with. */
  dice: number;
  players: Player[];
  round: number;
  turn: number;
  bids: SeatBid[];
  /** How the round before this one ended. */
  showdown?: Showdown;
  winner?: number;
}

export interface State {
  table: Table;
  hands: number[][];
  /** The seats that people had at the start. They decide the outcome of the run as a whole, and no more. */
  people: number[];
}

export interface View extends Table {
  /** The dice of the seat that looks. A spectator has none. */
  hand: number[];
}

export type Event =
  | { type: "bid"; bid: SeatBid }
  | { type: "call"; showdown: Showdown }
  /** For one seat alone. */
  | { type: "roll"; hand: number[] };

export interface Ui {
  draft?: Bid;
  /** The display time of the latest call, unless it was before this viewer came. */
  calledAt?: number;
  dismissed?: boolean;
}

/** An action's name, or a face to bid on. */
export type Target = string | number;

export interface Types {
  state: State;
  move: Move;
  options: Options;
  ui: Ui;
  event: Event;
  target: Target;
}
