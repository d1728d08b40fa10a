import {
  type ApplyCall,
  DIRECTIONS,
  isDirection,
  type NamedMove,
  queueTurn,
  type Refusal,
  refuse,
  type StartCall,
  type StateCall,
  type Status,
  type TickCall,
} from "ttycade/sdk";
import { createBoard, isFree, linkAt, neighbor, NOWHERE, setLink } from "./board.ts";
import { placeFood } from "./food.ts";
import type { Move, Pace, Snake, State } from "./types.ts";

/** Milliseconds from one step to the next. */
export function stepTime(pace: Pace, length: number): number {
  if (pace === "original") return Math.max(10, Math.floor(200 / (length + 1)));
  const tenths = pace === "slow" ? 15 : pace === "fast" ? 6 : 10;
  return Math.round(Math.max(70, 126 - length) * tenths / 10);
}

/** The cells of the snake, from its tail to its head. */
export function bodyOf({ board, tail, length }: State): number[] {
  const body = [tail];
  for (let cell = tail; body.length < length;) body.push(cell = neighbor(board, cell, linkAt(board, cell)));
  return body;
}

export function start({ options, random }: StartCall<Snake>): State {
  const board = createBoard(options.size, options.walls === "wrap");
  const middle = (board.height >> 1) * board.width + (board.width >> 1);
  setLink(board, middle, "right");
  return {
    board,
    pace: options.pace,
    foodRule: options.food,
    phase: "ready",
    head: middle,
    tail: middle,
    length: 1,
    heading: "right",
    turns: [],
    food: placeFood(board, options.food, random),
    steps: 0,
    due: 0,
  };
}

export function apply({ state, move, now }: ApplyCall<Snake>): void | Refusal {
  if (move !== "start" && !isDirection(move)) return refuse("A move is up, down, left, right or start.");
  if (state.phase === "ready") {
    if (move !== "start") state.heading = move;
    state.phase = "playing";
    state.due = now + stepTime(state.pace, state.length);
  } else if (move === "start" || !queueTurn(state.turns, state.heading, move)) return refuse();
}

export function due({ state }: StateCall<Snake>): number | undefined {
  return state.phase === "playing" ? state.due : undefined;
}

export function tick({ state, random, now, emit }: TickCall<Snake>): void {
  const { board } = state;
  if (state.turns.length > 0) state.heading = state.turns.shift()!;
  const next = neighbor(board, state.head, state.heading);
  if (next === NOWHERE || !isFree(board, next)) {
    state.phase = "lost";
    return emit({ type: "ended" });
  }

  setLink(board, state.head, state.heading);
  setLink(board, next, state.heading);
  state.head = next;
  state.steps++;
  if (next === state.food) {
    state.length++;
    state.food = placeFood(board, state.foodRule, random);
    emit({ type: "ate", cell: next, step: state.steps });
  } else {
    const { tail } = state;
    state.tail = neighbor(board, tail, linkAt(board, tail));
    setLink(board, tail);
  }
  state.due = now + stepTime(state.pace, state.length);
  if (state.food === NOWHERE) {
    state.phase = "won";
    emit({ type: "ended" });
  }
}

export function status({ state: { phase, length, board, steps } }: StateCall<Snake>): Status {
  if (phase === "ready" || phase === "playing") return { score: length };
  return {
    score: length,
    outcome: phase,
    headline: phase === "won" ? "BOARD FILLED" : "GAME OVER",
    stats: { Area: `${Math.floor(length * 100 / (board.width * board.height))}%`, Steps: steps },
  };
}

export function moves({ state }: StateCall<Snake>): NamedMove<Move>[] {
  const legal: Move[] = state.phase === "ready"
    ? [...DIRECTIONS, "start"]
    : DIRECTIONS.filter((turn) => queueTurn([...state.turns], state.heading, turn));
  return legal.map((move) => ({ move, name: move }));
}
