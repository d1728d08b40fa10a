// In a maze: the shortest way to the food after which the snake can still follow its own tail.
import { type Direction, DIRECTIONS, opposite, type Random } from "ttycade/sdk";
import { type Board, isWall, neighbor, NOWHERE } from "../board.ts";
import { bodyOf } from "../rules.ts";
import type { State } from "../types.ts";

// Food may fall on the way out and hold the tail back, so a way with time to spare is better.
const SPARE_STEPS = [3, 0];

interface Search {
  board: Board;
  /** From tail to head. */
  body: readonly number[];
  /** The order in which directions are tried, which picks among routes of one length. */
  ways: readonly Direction[];
  /** A cell that the first step may not take. */
  behind?: number;
}

/** The shortest route to a cell that `isEnd`, last cell first, were the tail `spare` steps late. */
function findRoute(
  { board, body, ways, behind }: Search,
  isEnd: (cell: number, isOut: boolean) => boolean,
  spare = 0,
): number[] | undefined {
  const head = body[body.length - 1];
  const blockedUntil = new Map(body.map((cell, index) => [cell, index + 1 + spare]));
  const cameFrom = new Map([[head, NOWHERE]]);
  for (let time = 1, front = [head]; front.length > 0; time++) {
    const reached: number[] = [];
    for (const cell of front) {
      for (const way of ways) {
        const next = neighbor(board, cell, way);
        if (next === NOWHERE || cameFrom.has(next) || isWall(board, next)) continue;
        if (time <= (blockedUntil.get(next) ?? 0) || (time === 1 && next === behind)) continue;
        cameFrom.set(next, cell);
        reached.push(next);
        // A snake that has moved its whole length is as free as one that is on its own trail.
        if (!isEnd(next, blockedUntil.has(next) || time > body.length + spare)) continue;
        const route = [next];
        for (let back = cell; back !== head; back = cameFrom.get(back)!) route.push(back);
        return route;
      }
    }
    front = reached;
  }
}

/** Whether the snake can get back onto its own trail after taking a route. */
function isSafe({ board, body }: Search, route: number[], food: number, spare: number): boolean {
  const after = [...body, ...[...route].reverse()].slice(-body.length - (route[0] === food ? 1 : 0));
  return findRoute({ board, body: after, ways: DIRECTIONS }, (_, isOut) => isOut, spare) !== undefined;
}

/** The cells to step onto next, last first: a way to the food, or else one step that plays for time. */
export function* crossMaze(state: State, random: Random): Generator<void, number[], void> {
  const { board, head, heading, food, length, goal } = state;
  const behind = state.phase === "playing" ? neighbor(board, head, opposite(heading)) : undefined;
  const search = { board, body: bodyOf(state), ways: random.shuffle([...DIRECTIONS]), behind };
  const meal = findRoute(search, (cell) => cell === food);
  if (meal && length + 1 === goal) return meal;
  const steps = search.ways.flatMap((way) => {
    const route = findRoute({ ...search, ways: [way] }, () => true);
    return route ? [route] : [];
  });
  for (const spare of SPARE_STEPS) {
    for (const route of meal ? [meal, ...steps] : steps) {
      yield;
      if (isSafe(search, route, food, spare)) return route;
    }
  }
  return steps[0] ?? [];
}
