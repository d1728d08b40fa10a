import type { Direction, Size } from "ttycade/sdk";
import type { Board } from "./board.ts";
import type { FoodRule } from "./food.ts";

export type Pace = "slow" | "normal" | "fast" | "original";

export interface State {
  readonly board: Board;
  readonly pace: Pace;
  readonly foodRule: FoodRule;
  /** The length that wins a maze. */
  readonly goal?: number;
  phase: "ready" | "playing" | "lost" | "won";
  head: number;
  tail: number;
  length: number;
  /** The direction of the last step. */
  heading: Direction;
  turns: Direction[];
  /** `NOWHERE` once the game is won. */
  food: number;
  steps: number;
  /** The game time of the next step. */
  due: number;
}

export type Move = Direction | "start";

export interface Meal {
  readonly cell: number;
  /** The step on which it was eaten. */
  readonly step: number;
  readonly time: number;
}

export interface Ui {
  /** Oldest first. */
  meals: Meal[];
  endedAt?: number;
}

export interface Types {
  state: State;
  move: Move;
  options: { size: Size; pace: Pace; walls: "solid" | "wrap" | "maze"; maze?: string; food: FoodRule };
  ui: Ui;
  event: { type: "ate"; cell: number; step: number } | { type: "ended" };
}
