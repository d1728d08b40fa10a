import type { Direction, Point, Seat, Size } from "ttycade/sdk";

export const RULE_SETS = ["standard", "wrapped", "royale", "constrictor"] as const;

export type RuleSet = typeof RULE_SETS[number];
export type Pace = "slowest" | "slow" | "normal" | "fast";

export type Cause =
  | "hazard"
  | "out-of-health"
  | "wall-collision"
  | "snake-self-collision"
  | "snake-collision"
  | "head-collision";

export interface Death {
  readonly cause: Cause;
  /** The step that it did not survive. */
  readonly step: number;
  /** The index of the snake that it ran into. */
  readonly by?: number;
}

export interface Snake {
  /** Head first. A cell repeats where the snake has yet to unfold. A dead snake keeps its last position. */
  body: Point[];
  health: number;
  death: Death | null;
}

/** All that one step depends on. `y` grows downward, unlike Battlesnake's. */
export interface Board<Kind extends Snake = Snake> extends Size {
  readonly rules: RuleSet;
  /** The health that a hazard takes, on top of the 1 that each step does. */
  readonly hazardDamage: number;
  /** How many steps this round has had: Battlesnake's `turn`. */
  step: number;
  food: Point[];
  /** A cell that is listed twice hurts twice. */
  hazards: Point[];
  /** Living and dead, by seat. */
  snakes: Kind[];
}

export interface Player extends Snake {
  readonly name: string;
  /** The direction of its last step, which it repeats unless it is told otherwise. */
  heading: Direction;
  /** Whether a bot gave its latest order. */
  automatic: boolean;
  wins: number;
  /** How many snakes have died on it in this match. */
  knockouts: number;
}

/** What a seat has ordered for the coming steps. Only that seat sees it. */
export interface Orders {
  /** A person's turns, one for each step. */
  turns: Direction[];
  /** A bot's direction for the next step. */
  go: Direction | null;
}

/** What everybody sees. */
export interface Table extends Board<Player> {
  readonly pace: Pace;
  /** The wins that take the match. */
  readonly goal: number;
  /** While `playing`, the next tick is a step; step 0 is the countdown. `scores` lies between rounds. */
  phase: "playing" | "scores" | "over";
  /** From 1. */
  round: number;
  /** The seat that took this round, once one has. */
  winner: number | null;
  /** How many rounds in a row nobody has taken. */
  draws: number;
  hurried: boolean;
  /** The game time of the next tick. */
  due: number;
}

export interface State {
  readonly table: Table;
  readonly seats: Seat[];
  orders: Orders[];
}

export interface View extends Table {
  /** The viewer's own. A spectator has none. */
  readonly orders: Orders | null;
}

/** A direction steers, and cannot reverse. `go` sets the next step to any direction, as Battlesnake's bots do. */
export type Move = Direction | { go: Direction } | "hurry";

export interface Types {
  state: State;
  move: Move;
  options: { players: Seat[]; size: Size; rounds: number; pace: Pace; rules: RuleSet };
  event: "over";
}
