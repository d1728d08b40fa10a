// Plans one meal at a time. The snake eats only where its fences close no loop (see track.ts), so after each
// meal it lies on a cycle through every cell, and can reach the next food wherever that falls. Between meals
// it does not grow, and is free to close loops that its tail will have opened again in time.
import { Beam } from "./beam.ts";
import { Corridor } from "./corridor.ts";
import type { Timetable } from "./timetable.ts";
import type { Track } from "./track.ts";

/** The steps that a route may spend, beyond the least, on lying snugly. */
const SLACK = 8;
/** Routes to one cell differ in length by whole blocks. */
const BLOCK = 4;
const SWEEPS_PER_SLICE = 4;

export class Planner {
  readonly track: Track;
  readonly #corridor: Corridor;
  readonly #beam: Beam;

  constructor(track: Track) {
    this.track = track;
    this.#corridor = new Corridor(track);
    this.#beam = new Beam(track);
  }

  /** The cells of a route, from the food back to the first step. A sound snake always gets one. */
  *plan(timetable: Timetable, food: number): Generator<void, number[] | undefined, void> {
    const { area } = this.track;
    const soonest = yield* this.#soonestMeal(timetable, food);
    for (let delay = 0; soonest + delay <= area; delay = 2 * delay + BLOCK) {
      const deadline = soonest + delay + SLACK;
      const latest = this.#corridor.latestTimes(timetable, food, deadline);
      const fencesFrom = Math.max(0, soonest + delay - timetable.body.length);
      const route = yield* this.#beam.search(timetable, food, { latest, deadline, fencesFrom });
      if (route) return route;
      yield;
    }
    // A route that never closes a loop is always part of a cycle through every cell. So it can always go on,
    // and since it takes no cell twice it must come to the food.
    const latest = new Int32Array(area).fill(area);
    return yield* this.#beam.search(timetable, food, { latest, deadline: 0, fencesFrom: 0 });
  }

  *#soonestMeal(timetable: Timetable, food: number): Generator<void, number, void> {
    let tooSoon = timetable.soundAt;
    let enough = this.track.area;
    for (let sweeps = 1; enough - tooSoon > 1; sweeps++) {
      const deadline = tooSoon + enough >> 1;
      if (this.#corridor.reaches(timetable, food, deadline)) enough = deadline;
      else tooSoon = deadline;
      if (sweeps % SWEEPS_PER_SLICE === 0) yield;
    }
    return enough;
  }
}
