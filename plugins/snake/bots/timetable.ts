import { NOWHERE } from "../board.ts";
import type { Track } from "./track.ts";

/** When the snake will be out of the way. Times count steps from now, none of which eats. */
export interface Timetable {
  /** From tail to head. */
  readonly body: readonly number[];
  /** For each cell and the wall, the time from which the head may step onto it. */
  readonly freeAt: Int32Array;
  /** For each street, the time from which its fence closes no loop with what is left of the body. */
  readonly openAt: Int32Array;
  /** The time from which what is left of the body keeps to the streets and closes no loop. */
  readonly soundAt: number;
}

const NEVER = 1 << 30;

export function readTimetable(track: Track, body: readonly number[]): Timetable {
  const { area, exits, posts, twins } = track;
  const freeAt = new Int32Array(area + 1);
  freeAt[area] = NEVER;
  const lastAtPost = new Int32Array(track.count).fill(NOWHERE);
  const opening = (street: number): number => {
    const twin = twins[street >> 1];
    if (twin === NOWHERE) return 0;
    const last = lastAtPost[posts[2 * exits[street] + (street & 1)]];
    return last === NOWHERE || last === twin ? 0 : freeAt[last];
  };

  let soundAt = 0;
  for (let index = 0; index < body.length; index++) {
    const cell = body[index];
    if (index > 0) {
      const first = 2 * body[index - 1];
      const street = exits[first] === cell ? first : first + 1;
      soundAt = Math.max(soundAt, exits[street] === cell ? opening(street) : index);
    }
    freeAt[cell] = index + 1;
    lastAtPost[posts[2 * cell]] = lastAtPost[posts[2 * cell + 1]] = cell;
  }

  const openAt = new Int32Array(2 * area);
  for (let street = 0; street < openAt.length; street++) openAt[street] = opening(street);
  return { body, freeAt, openAt, soundAt };
}
