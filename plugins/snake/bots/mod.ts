import { type BotCall, DIRECTIONS, opposite, type Thinking } from "ttycade/sdk";
import { neighbor } from "../board.ts";
import { bodyOf } from "../rules.ts";
import type { Move, State, Types } from "../types.ts";
import { escape } from "./escape.ts";
import { crossMaze } from "./maze.ts";
import { Planner } from "./planner.ts";
import { readTimetable } from "./timetable.ts";
import { layTrack } from "./track.ts";

interface Memory {
  planner: Planner;
  /** The cells to step onto, last first, and the count of steps at which the snake will be on the last. */
  route: { cells: number[]; endsAt: number };
}

type Call = BotCall<Types, Memory>;

/** The move that takes the next step along a route, unless the snake is heading there already. */
function steer(state: State, { cells, endsAt }: Memory["route"]): Move | undefined {
  const next = cells[endsAt - state.steps - 1];
  if (state.phase === "playing" && neighbor(state.board, state.head, state.heading) === next) return;
  return DIRECTIONS.find((way) => neighbor(state.board, state.head, way) === next);
}

function* findRoute({ state, memory, random }: Call): Generator<void, Move | undefined, void> {
  const planner = memory.planner ??= new Planner(yield* layTrack(state.board));
  const timetable = readTimetable(planner.track, bodyOf(state));
  let cells = yield* planner.plan(timetable, state.food);
  // Only a snake of one cell, which has no neck in the way, can be told to reverse.
  const behind = neighbor(state.board, state.head, opposite(state.heading));
  if (!cells || (state.phase === "playing" && cells[cells.length - 1] === behind)) {
    const cell = yield* escape(state, planner.track, timetable, random);
    if (cell === undefined) return undefined;
    cells = [cell];
  }
  memory.route = { cells, endsAt: state.steps + cells.length };
  return steer(state, memory.route);
}

/** The planner's streets need an open board, so a maze has a simpler search, with no guarantee. */
function* findMazeRoute({ state, memory, random }: Call): Generator<void, Move | undefined, void> {
  const cells = yield* crossMaze(state, random);
  if (cells.length === 0) return undefined;
  memory.route = { cells, endsAt: state.steps + cells.length };
  return steer(state, memory.route);
}

/** Fills every open board with an even number of cells, and all but at most one cell of any other. */
function perfect(call: Call): Thinking<Move | undefined> {
  const { state, memory: { route } } = call;
  if (state.turns.length > 0) return undefined;
  if (route && state.steps < route.endsAt) return steer(state, route);
  return state.goal ? findMazeRoute(call) : findRoute(call);
}

export const bots = { perfect };
