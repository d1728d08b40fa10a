// Where a route that eats by a deadline can run. These sweeps ignore that a route gets in its own way, and
// let the head stand still, so they only steer the search: the safety of a route never rests on them.
import { NOWHERE } from "../board.ts";
import type { Timetable } from "./timetable.ts";
import type { Track } from "./track.ts";

const UNSEEN = 1 << 30;
// Beside a reached cell, but still under the snake.
const AWAITED = UNSEEN - 1;

export class Corridor {
  readonly #track: Track;
  readonly #earliest: Int32Array;
  readonly #latest: Int32Array;
  readonly #usable: Uint8Array;
  readonly #queue: Int32Array;

  constructor(track: Track) {
    this.#track = track;
    this.#earliest = new Int32Array(track.area);
    this.#latest = new Int32Array(track.area);
    this.#usable = new Uint8Array(2 * track.area);
    this.#queue = new Int32Array(track.area);
  }

  /** Whether the food seems to be within reach by the deadline. */
  reaches(timetable: Timetable, food: number, deadline: number): boolean {
    this.#sweepForward(timetable, deadline, food);
    return this.#earliest[food] <= deadline;
  }

  /** The last time at which the head may be on each cell and still eat by the deadline, or -1. */
  latestTimes(timetable: Timetable, food: number, deadline: number): Int32Array {
    this.#sweepForward(timetable, deadline, NOWHERE);
    const { entries } = this.#track;
    const latest = this.#latest.fill(-1);
    const queue = this.#queue;
    latest[queue[0] = food] = deadline;
    for (let read = 0, written = 1; read < written; read++) {
      const next = queue[read];
      const time = latest[next] - 1;
      for (let side = 0; side < 2; side++) {
        const street = entries[2 * next + side];
        if (street === NOWHERE || !this.#usable[street]) continue;
        const cell = street >> 1;
        if (latest[cell] < 0 && this.#earliest[cell] <= time) latest[queue[written++] = cell] = time;
      }
    }
    return latest;
  }

  #sweepForward({ body, freeAt, openAt }: Timetable, deadline: number, stopAt: number): void {
    const { exits, twins } = this.#track;
    const earliest = this.#earliest.fill(UNSEEN);
    const usable = this.#usable.fill(0);
    const queue = this.#queue;
    earliest[queue[0] = body[body.length - 1]] = 0;
    for (let time = 0, read = 0, written = 1; time < deadline; time++) {
      for (const end = written; read < end; read++) {
        const cell = queue[read];
        if (cell === stopAt) return;
        for (let street = 2 * cell; street < 2 * cell + 2; street++) {
          const next = exits[street];
          // A route that came by the twin may be on its way back along its own fence.
          if (next === NOWHERE || (openAt[street] >= deadline && earliest[twins[cell]] >= time)) continue;
          usable[street] = 1;
          if (earliest[next] < AWAITED) continue;
          if (freeAt[next] > time) earliest[next] = AWAITED;
          else earliest[queue[written++] = next] = time + 1;
        }
      }
      if (time > 0 && time <= body.length && earliest[body[time - 1]] === AWAITED) {
        earliest[queue[written++] = body[time - 1]] = time + 1;
      }
    }
  }
}
