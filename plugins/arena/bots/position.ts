// A board made for searching. Each cell remembers which snake entered it and when, so a step writes one cell a
// snake, and it is known in advance when a tail will have left.
import { contains, DIRECTIONS, indexAt, points } from "ttycade/sdk";
import { ahead, FULL_HEALTH } from "../step.ts";
import type { Board } from "../types.ts";

/** Stands for a wall, for no snake, and for the head of a dead one. */
export const NONE = -1;

/** Longer than any board has cells: a body of this length never moves off one. */
const ENDLESS = 10_000;

let lastExits: { shape: string; exits: Int16Array } | undefined;

function exitsOf(board: Board): Int16Array {
  const shape = `${board.width} ${board.height} ${board.rules}`;
  if (lastExits?.shape !== shape) {
    const cells = points(board).flatMap((from) =>
      DIRECTIONS.map((direction) => ahead(board, from, direction))
    );
    const exits = Int16Array.from(cells, (to) => contains(board, to) ? indexAt(board, to) : NONE);
    lastExits = { shape, exits };
  }
  return lastExits.exits;
}

/** What a snake can reach before any other. */
export interface Territory {
  cells: number;
  food: number;
  /** The steps to the nearest of that food, or `Infinity`. */
  foodDistance: number;
}

/** Cells are numbered row by row, snakes by seat, and ways as in `DIRECTIONS`. */
export class Position {
  readonly area: number;
  readonly heads: number[];
  readonly lengths: number[];
  readonly healths: number[];
  readonly food: Uint8Array;
  /** The health that a hazard takes in each cell. */
  readonly damage: number[];
  /** Steps taken since the real position. */
  time = 0;
  readonly #board: Board;
  readonly #exits: Int16Array;
  readonly #owners: Int8Array;
  readonly #entered: Int16Array;
  readonly #undo: number[] = [];
  readonly #territories: Territory[];
  readonly #queue: Int16Array;
  readonly #claims: Int8Array;
  readonly #distances: Int16Array;

  constructor(board: Board) {
    const area = this.area = board.width * board.height;
    const grows = board.rules === "constrictor";
    this.#board = board;
    this.#exits = exitsOf(board);
    this.heads = board.snakes.map(({ body, death }) => death ? NONE : indexAt(board, body[0]));
    this.lengths = board.snakes.map(({ body }) => body.length + (grows ? ENDLESS : 0));
    this.healths = board.snakes.map(({ health }) => grows ? ENDLESS : health);
    this.food = new Uint8Array(area);
    for (const food of board.food) this.food[indexAt(board, food)] = 1;
    this.damage = Array(area).fill(0);
    for (const hazard of board.hazards) this.damage[indexAt(board, hazard)] += board.hazardDamage;
    this.#owners = new Int8Array(area).fill(NONE);
    this.#entered = new Int16Array(area);
    board.snakes.forEach(({ body, death }, snake) => {
      for (let age = body.length - 1; age >= 0 && !death; age--) {
        this.#owners[indexAt(board, body[age])] = snake;
        this.#entered[indexAt(board, body[age])] = -age;
      }
    });
    this.#territories = board.snakes.map(() => ({ cells: 0, food: 0, foodDistance: 0 }));
    this.#queue = new Int16Array(area + board.snakes.length);
    this.#claims = new Int8Array(area);
    this.#distances = new Int16Array(area);
  }

  /** The cell that a snake would enter by going that way. */
  target(snake: number, way: number): number {
    return this.#exits[4 * this.heads[snake] + way];
  }

  /** The steps between two cells of an empty board. */
  distance(from: number, to: number): number {
    const { width, height, rules } = this.#board;
    const across = Math.abs(from % width - to % width);
    const down = Math.abs(Math.floor(from / width) - Math.floor(to / width));
    return rules === "wrapped"
      ? Math.min(across, width - across) + Math.min(down, height - down)
      : across + down;
  }

  /** Whether a snake survives going that way, unless it meets a head there. */
  isSafe(snake: number, way: number): boolean {
    const cell = this.target(snake, way);
    return cell !== NONE && this.#isClear(cell, this.time + 1) &&
      (this.food[cell] === 1 || this.healths[snake] > 1 + this.damage[cell]);
  }

  safeWays(snake: number): number[] {
    const ways: number[] = [];
    for (let way = 0; way < 4; way++) if (this.isSafe(snake, way)) ways.push(way);
    return ways;
  }

  /** Takes a step in which each snake enters its cell in `targets`. One whose target is `NONE` dies. */
  step(targets: readonly number[]): void {
    const { heads, lengths, healths, food } = this;
    const undo = this.#undo;
    for (let snake = 0; snake < heads.length; snake++) {
      undo.push(heads[snake], lengths[snake], healths[snake]);
      heads[snake] = targets[snake];
      for (let other = 0; other < heads.length; other++) {
        if (other !== snake && targets[other] === targets[snake] && lengths[other] >= lengths[snake]) {
          heads[snake] = NONE;
        }
      }
    }
    this.time++;
    for (let snake = 0; snake < heads.length; snake++) {
      const cell = heads[snake];
      if (cell === NONE) continue;
      undo.push(this.#owners[cell], this.#entered[cell], food[cell]);
      this.#owners[cell] = snake;
      this.#entered[cell] = this.time;
      healths[snake] = food[cell] ? FULL_HEALTH : healths[snake] - 1 - this.damage[cell];
      lengths[snake] += food[cell];
      food[cell] = 0;
    }
  }

  stepBack(): void {
    const { heads } = this;
    const undo = this.#undo;
    this.time--;
    for (let snake = heads.length - 1; snake >= 0; snake--) {
      const cell = heads[snake];
      if (cell === NONE) continue;
      this.food[cell] = undo.pop()!;
      this.#entered[cell] = undo.pop()!;
      this.#owners[cell] = undo.pop()!;
    }
    for (let snake = heads.length - 1; snake >= 0; snake--) {
      this.healths[snake] = undo.pop()!;
      this.lengths[snake] = undo.pop()!;
      heads[snake] = undo.pop()!;
    }
  }

  /**
   * Floods the board from the heads of some snakes at once. A tie goes to the one listed first. The answer is by
   * seat, and lasts until the next call.
   */
  territories(snakes: readonly number[]): readonly Territory[] {
    const { food, damage, time } = this;
    const exits = this.#exits, queue = this.#queue, claims = this.#claims, distances = this.#distances;
    let end = 0;
    claims.fill(NONE);
    for (const snake of snakes) {
      const head = queue[end++] = this.heads[snake];
      claims[head] = snake;
      distances[head] = 0;
      const territory = this.#territories[snake];
      territory.cells = territory.food = 0;
      territory.foodDistance = Infinity;
    }
    for (let at = 0; at < end; at++) {
      const from = queue[at];
      const distance = distances[from] + 1;
      const territory = this.#territories[claims[from]];
      for (let exit = 4 * from; exit < 4 * from + 4; exit++) {
        const cell = exits[exit];
        if (cell === NONE || claims[cell] !== NONE || !this.#isClear(cell, time + distance)) continue;
        claims[cell] = claims[from];
        distances[cell] = distance;
        queue[end++] = cell;
        // A hazard is room to pass through, but not to live in.
        territory.cells += damage[cell] > 0 ? 0.25 : 1;
        if (food[cell] === 1 && territory.food++ === 0) territory.foodDistance = distance;
      }
    }
    return this.#territories;
  }

  #isClear(cell: number, time: number): boolean {
    const owner = this.#owners[cell];
    return owner === NONE || this.#entered[cell] + this.lengths[owner] <= time || this.heads[owner] === NONE;
  }
}
