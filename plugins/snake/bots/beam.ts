// A beam search for a route to the food. It extends all routes one step at a time and keeps the snuggest one
// to each cell: a snake that lies against itself and the walls leaves the free cells in one piece, and that
// is what makes the next meals quick.
import { NOWHERE } from "../board.ts";
import type { Timetable } from "./timetable.ts";
import type { Track } from "./track.ts";

export interface Limits {
  /** The last time at which the head may be on each cell. */
  readonly latest: Int32Array;
  /** Whatever of the body will be gone before this time is no reason to avoid a fence. */
  readonly deadline: number;
  /** The steps before this one will be behind the tail at the meal, so their fences and contacts do not count. */
  readonly fencesFrom: number;
}

const WIDTH = 64;
const CANDIDATES = 2 * WIDTH;
/** How many contacts with the snake or a wall make up for one more step. */
const STEP_COST = 2;
const STEPS_PER_SLICE = 128;

/** The routes of one length. */
class Layer {
  size = 0;
  readonly cells = new Int32Array(CANDIDATES);
  /** The index of the route that each extends, in the layer before. */
  readonly parents = new Int32Array(CANDIDATES);
  readonly contacts = new Int32Array(CANDIDATES);
  /** The time from which the snake that took each route closes no loop, and so may eat. */
  readonly soundAt = new Int32Array(CANDIDATES);

  put(index: number, cell: number, parent: number, contacts: number, soundAt: number): void {
    this.cells[index] = cell;
    this.parents[index] = parent;
    this.contacts[index] = contacts;
    this.soundAt[index] = soundAt;
  }
}

export class Beam {
  readonly #track: Track;
  readonly #routes = new Layer();
  readonly #candidates = new Layer();
  /** For each cell, the index of the candidate that ends there, if that entry is current. */
  readonly #candidateAt: Int32Array;
  readonly #ranks = new Int32Array(CANDIDATES);
  /** A set of the track's numbers for each route of this layer and the last: the layers take turns. */
  readonly #sets: Int32Array;
  readonly #setWords: number;
  /** `cell * WIDTH + parent` for each route of each layer so far. */
  #trail = new Int32Array(WIDTH * STEPS_PER_SLICE);
  #best?: { cost: number; time: number; parent: number };

  constructor(track: Track) {
    this.#track = track;
    this.#candidateAt = new Int32Array(track.area);
    this.#setWords = Math.ceil(track.count / 32);
    this.#sets = new Int32Array(2 * WIDTH * this.#setWords);
  }

  /** The cells of a route, from the food back to the first step, after which the snake closes no loop. */
  *search(timetable: Timetable, food: number, limits: Limits): Generator<void, number[] | undefined, void> {
    const { body } = timetable;
    const { fencesFrom } = limits;
    const soundAt = fencesFrom > 0 ? fencesFrom + body.length - 1 : timetable.soundAt;
    this.#best = undefined;
    this.#sets.fill(0, 0, this.#setWords);
    this.#routes.size = 1;
    this.#routes.put(0, body[body.length - 1], 0, 0, soundAt);
    this.#occupy(0, body[body.length - 1], fencesFrom === 0);
    for (let time = 0; this.#routes.size > 0; time++) {
      this.#extend(timetable, food, limits, time);
      this.#select(time, fencesFrom);
      if (time % STEPS_PER_SLICE === STEPS_PER_SLICE - 1) yield;
    }
    return this.#retrace(food);
  }

  /** Makes a candidate of each step that a route may take at this time. */
  #extend({ freeAt, openAt }: Timetable, food: number, limits: Limits, time: number): void {
    const { exits, posts, pairs, around } = this.#track;
    const { latest, deadline } = limits;
    const lasting = time >= limits.fencesFrom;
    const routes = this.#routes;
    this.#candidates.size = 0;
    for (let route = 0; route < routes.size; route++) {
      const cell = routes.cells[route];
      const set = this.#setOf(time, route);
      const drawsFence = pairs[cell] !== NOWHERE && !this.#has(set, pairs[cell]);
      for (let side = 0; side < 2; side++) {
        const next = exits[2 * cell + side];
        if (next === NOWHERE || latest[next] <= time || freeAt[next] > time || this.#has(set, next)) continue;
        let soundAt = routes.soundAt[route];
        if (drawsFence) {
          const opening = openAt[2 * cell + side];
          if ((opening >= deadline && opening > time) || this.#has(set, posts[2 * next + side])) continue;
          soundAt = Math.max(soundAt, opening);
        }

        let contacts = routes.contacts[route];
        for (let at = 4 * next; lasting && at < 4 * next + 4; at++) {
          const other = around[at];
          if (other !== cell && (freeAt[other] > deadline || this.#has(set, other))) contacts++;
        }
        if (next !== food) this.#offer(next, route, contacts, soundAt);
        else if (soundAt <= time) this.#arrive(time, route, contacts);
      }
    }
  }

  #offer(cell: number, parent: number, contacts: number, soundAt: number): void {
    const candidates = this.#candidates;
    let index = this.#candidateAt[cell];
    if (index >= candidates.size || candidates.cells[index] !== cell) {
      index = this.#candidateAt[cell] = candidates.size++;
    } else if (candidates.contacts[index] >= contacts) return;
    candidates.put(index, cell, parent, contacts, soundAt);
  }

  #arrive(time: number, parent: number, contacts: number): void {
    const cost = STEP_COST * time - contacts;
    if (!this.#best || cost < this.#best.cost) this.#best = { cost, time, parent };
  }

  /** Makes the snuggest candidates the routes of the next layer. */
  #select(time: number, fencesFrom: number): void {
    const { size, cells, parents, contacts, soundAt } = this.#candidates;
    const ranks = this.#ranks;
    for (let index = 0; index < size; index++) ranks[index] = contacts[index] * CANDIDATES + index;
    if (size > WIDTH) ranks.subarray(0, size).sort().reverse();
    if (this.#trail.length === time * WIDTH) {
      const trail = new Int32Array(2 * this.#trail.length);
      trail.set(this.#trail);
      this.#trail = trail;
    }

    const { pairs } = this.#track;
    const routes = this.#routes;
    routes.size = Math.min(size, WIDTH);
    for (let route = 0; route < routes.size; route++) {
      const index = ranks[route] % CANDIDATES;
      const from = this.#setOf(time, parents[index]);
      const set = this.#setOf(time + 1, route);
      this.#sets.copyWithin(set, from, from + this.#setWords);
      const pair = pairs[routes.cells[parents[index]]];
      if (pair !== NOWHERE && time >= fencesFrom) this.#add(set, pair);
      this.#occupy(set, cells[index], time + 1 >= fencesFrom);
      this.#trail[time * WIDTH + route] = cells[index] * WIDTH + parents[index];
    }
    for (let route = 0; route < routes.size; route++) {
      const index = ranks[route] % CANDIDATES;
      routes.put(route, cells[index], parents[index], contacts[index], soundAt[index]);
    }
  }

  #retrace(food: number): number[] | undefined {
    if (!this.#best) return undefined;
    const route = [food];
    for (let time = this.#best.time - 1, { parent } = this.#best; time >= 0; time--) {
      const entry = this.#trail[time * WIDTH + parent];
      route.push(Math.floor(entry / WIDTH));
      parent = entry % WIDTH;
    }
    return route;
  }

  #occupy(set: number, cell: number, withPosts: boolean): void {
    this.#add(set, cell);
    if (!withPosts) return;
    this.#add(set, this.#track.posts[2 * cell]);
    this.#add(set, this.#track.posts[2 * cell + 1]);
  }

  #setOf(time: number, route: number): number {
    return ((time & 1) * WIDTH + route) * this.#setWords;
  }

  #has(set: number, item: number): boolean {
    return (this.#sets[set + (item >> 5)] >> (item & 31) & 1) === 1;
  }

  #add(set: number, item: number): void {
    this.#sets[set + (item >> 5)] |= 1 << (item & 31);
  }
}
