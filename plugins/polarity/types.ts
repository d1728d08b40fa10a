import type { Direction, Size } from "ttycade/sdk";
import type { Polarity } from "./board.ts";
import type { Field } from "./items.ts";
import type { Tally } from "./scoring.ts";

export interface Options {
  size: Size;
  speed: number;
  turns: "instant" | "steady";
}

export interface State extends Field {
  tail: number;
  length: number;
  /** Coming steps on which the tail stays put. */
  growth: number;
  polarity: Polarity;
  tally: Tally;
  /** A triple was completed, and the tail has not moved since. */
  pulsing: boolean;
  speed: number;
  /** When the step timer last started, and its steps since. Null until play starts. */
  timer: { since: number; steps: number } | null;
  /** The turns that wait for a step. Null where turns are instant. */
  queue: Direction[] | null;
  /** The cell that the snake ran into. */
  hit: number | null;
}

export type Move = Direction | "flip" | "start";

export type Event = "ate" | "chained" | "lostChain" | "endgame" | "crashed" | "won";

export interface Ui {
  /** The display time at which each kind of event last happened. */
  last: Partial<Record<Event, number>>;
  /** The cell in which the last item was eaten, and the last triple completed. */
  places: { ate?: number; chained?: number };
}

export interface Types {
  state: State;
  move: Move;
  options: Options;
  event: Event;
  ui: Ui;
}
