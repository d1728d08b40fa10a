import { type Direction, opposite } from "./grid.ts";

// Two is enough for a U-turn typed within one step, and keeps mashed keys from steering long afterwards.
const CAPACITY = 2;

/** Where something that has `heading` now will head once its queued turns are taken. */
export function finalHeading(queue: readonly Direction[], heading: Direction): Direction {
  return queue.length > 0 ? queue[queue.length - 1] : heading;
}

/**
 * Adds a turn to a queue from which each step takes one with `shift()`. Returns false, and changes nothing,
 * for a turn that repeats or reverses the one before it, or when two are waiting.
 */
export function queueTurn(queue: Direction[], heading: Direction, turn: Direction): boolean {
  const last = finalHeading(queue, heading);
  if (queue.length >= CAPACITY || turn === last || turn === opposite(last)) return false;
  queue.push(turn);
  return true;
}
