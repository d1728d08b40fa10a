// Keeps a snake alive that someone else left off the track, until the planner finds a way back onto it.
import { DIRECTIONS, opposite, type Random } from "ttycade/sdk";
import { neighbor, NOWHERE } from "../board.ts";
import type { State } from "../types.ts";
import type { Timetable } from "./timetable.ts";
import type { Track } from "./track.ts";

const TRIES = 4096;
const TRIES_PER_SLICE = 512;
// Keeping to the streets every time could go round one loop for ever.
const STRAY_CHANCE = 0.05;
// New food may fall on the way out and hold the tail back, so a way with time to spare is better.
const SPARE_STEPS = [4, 1, 0];

/**
 * How many steps the snake is known to last after stepping onto `first`, were its tail `spare` steps late.
 * It is `Infinity` once the head is on its own trail, which it can then follow.
 */
function* endurance(
  state: State,
  { freeAt }: Timetable,
  first: number,
  spare: number,
): Generator<void, number, void> {
  const { board, food } = state;
  const path = new Set<number>();
  const tailSteps = (): number => Math.max(0, path.size - spare - (path.has(food) ? 1 : 0));
  const openAround = (cell: number): number[] =>
    DIRECTIONS.map((way) => neighbor(board, cell, way))
      .filter((next) => next !== NOWHERE && !path.has(next) && freeAt[next] <= tailSteps());
  // Taking the tightest cell first wastes the least room. The last of a list is taken first.
  const promise = (cell: number): number => freeAt[cell] > 0 ? 4 : -openAround(cell).length;

  const stack = [{ cell: state.head, untried: [first] }];
  let longest = 0;
  for (let tries = 1; stack.length > 0 && tries <= TRIES + state.length; tries++) {
    const cell = stack[stack.length - 1].untried.pop();
    if (cell === undefined) path.delete(stack.pop()!.cell);
    else if (freeAt[cell] > 0 || path.size > state.length + spare) return Infinity;
    else {
      longest = Math.max(longest, path.add(cell).size);
      stack.push({ cell, untried: openAround(cell).sort((a, b) => promise(a) - promise(b) || a - b) });
    }
    if (tries % TRIES_PER_SLICE === 0) yield;
  }
  return longest;
}

/** The safest cell to step onto, if any is free: by choice along a street, and not onto the food. */
export function* escape(
  state: State,
  { exits }: Track,
  timetable: Timetable,
  random: Random,
): Generator<void, number | undefined, void> {
  const { board, head, heading, food } = state;
  const options = DIRECTIONS.filter((way) => way !== opposite(heading))
    .map((way) => neighbor(board, head, way))
    .filter((cell) => cell !== NOWHERE && timetable.freeAt[cell] === 0);
  random.shuffle(options);
  if (!random.chance(STRAY_CHANCE)) {
    const rank = (cell: number): number =>
      cell === food ? 2 : cell === exits[2 * head] || cell === exits[2 * head + 1] ? 0 : 1;
    options.sort((a, b) => rank(a) - rank(b));
  }

  let best: { cell: number; steps: number } | undefined;
  for (const spare of SPARE_STEPS) {
    for (const cell of options) {
      const steps = yield* endurance(state, timetable, cell, spare);
      if (steps === Infinity) return cell;
      if (!best || steps > best.steps) best = { cell, steps };
    }
  }
  return best?.cell;
}
