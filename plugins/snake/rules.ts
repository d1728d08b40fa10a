import {
  type ApplyCall,
  clamp,
  DIRECTIONS,
  isDirection,
  type NamedMove,
  points,
  queueTurn,
  type Refusal,
  refuse,
  type Size,
  type StartCall,
  type StateCall,
  type Status,
  type StatusCall,
  type TickCall,
} from "ttycade/sdk";
import { type Board, createBoard, isFree, linkAt, neighbor, NOWHERE, putWall, setLink } from "./board.ts";
import { placeFood } from "./food.ts";
import { type Maze, MAZES } from "./mazes.ts";
import type { Move, Pace, State, Types } from "./types.ts";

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

interface Layout {
  board: Board;
  head: number;
  goal?: number;
}

function layOutField(size: Size, wrap: boolean): Layout {
  return { board: createBoard(size, wrap), head: (size.height >> 1) * size.width + (size.width >> 1) };
}

/** A smaller board grows to hold the maze. On a larger one it lies in the middle, its edges drawn outward. */
function layOutMaze(size: Size, { rows, goal, wrap = false }: Maze): Layout {
  const [width, height] = [rows[0].length, rows.length];
  const board = createBoard(
    { width: Math.max(size.width, width), height: Math.max(size.height, height) },
    wrap,
  );
  const [left, top] = [board.width - width >> 1, board.height - height >> 1];
  let head = NOWHERE;
  points(board).forEach(({ x, y }, cell) => {
    const mark = rows[clamp(y - top, 0, height - 1)][clamp(x - left, 0, width - 1)];
    if (mark === "#") putWall(board, cell);
    else if (mark === "S") head = cell;
  });
  return { board, head, goal };
}

export function start({ options: { size, walls, maze, pace, food }, random }: StartCall<Types>): State {
  const layout = maze ? layOutMaze(size, MAZES[maze]) : layOutField(size, walls === "wrap");
  const { board, head } = layout;
  setLink(board, head, "right");
  return {
    ...layout,
    pace,
    foodRule: food,
    phase: "ready",
    tail: head,
    length: 1,
    heading: "right",
    turns: [],
    food: placeFood(board, food, random),
    steps: 0,
    due: 0,
  };
}

export function apply({ state, move, now }: ApplyCall<Types>): void | Refusal {
  if (move !== "start" && !isDirection(move)) return refuse("A move is up, down, left, right or start.");
  if (state.phase === "ready") {
    if (move !== "start") state.heading = move;
    state.phase = "playing";
    state.due = now + stepTime(state.pace, state.length);
  } else if (move === "start" || !queueTurn(state.turns, state.heading, move)) return refuse();
}

export function due({ state }: StateCall<Types>): number | undefined {
  return state.phase === "playing" ? state.due : undefined;
}

export function tick({ state, random, now, emit }: TickCall<Types>): void {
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
    state.food = state.length === state.goal ? NOWHERE : placeFood(board, state.foodRule, random);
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

export function status({ state: { phase, length, goal, board, steps }, now }: StatusCall<Types>): Status {
  // A race against a ghost compares the first of a maze's stats, so they are given during play too.
  const maze = goal ? { score: now, stats: { Length: `${length}/${goal}`, Steps: steps } } : undefined;
  if (phase === "ready" || phase === "playing") return maze ?? { score: length };
  if (maze) return { ...maze, outcome: phase, headline: phase === "won" ? "MAZE CLEARED" : "GAME OVER" };
  return {
    score: length,
    outcome: phase,
    headline: phase === "won" ? "BOARD FILLED" : "GAME OVER",
    stats: { Area: `${Math.floor(length * 100 / (board.width * board.height))}%`, Steps: steps },
  };
}

export function moves({ state }: StateCall<Types>): NamedMove<Move>[] {
  const legal: Move[] = state.phase === "ready"
    ? [...DIRECTIONS, "start"]
    : DIRECTIONS.filter((turn) => queueTurn([...state.turns], state.heading, turn));
  return legal.map((move) => ({ move, name: move }));
}
