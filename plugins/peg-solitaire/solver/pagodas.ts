// A pagoda function gives each hole a weight, such that a jump's landing never outweighs the two pegs that it
// takes up. No jump can then raise the total weight of the pegs, so a position that weighs less than the target
// hole is lost. Linear programming finds one to order; whole-number arithmetic checks it.
import { type Hole, holesOf, jumped, landing, linesFrom, MAX_SIDE, origin, sameHole } from "../board.ts";
import { type Field, type Pegs, ROW_PATTERNS, tabulate } from "./field.ts";
import { separatingWeights } from "./simplex.ts";

const CAPACITY = 32;
const SCALE = 4096;
// Keeps the sum over a full board within 32 bits.
const MAX_WEIGHT = 1 << 24;

/** The pagoda functions that have proved most useful on one board. */
export class Pagodas {
  readonly #holes: Hole[];
  readonly #target: number;
  /** For each jump, what it takes from each hole. */
  readonly #takings: Int8Array[];
  /** By row, row pattern and function: the weight of those pegs. */
  readonly #sums = new Int32Array(MAX_SIDE * ROW_PATTERNS * CAPACITY);
  readonly #needs = new Int32Array(CAPACITY);
  readonly #uses = new Int32Array(CAPACITY);
  #count = 0;

  constructor({ board }: Field) {
    const holes = this.#holes = holesOf(board);
    const indexOf = (hole: Hole): number => holes.findIndex((other) => sameHole(hole, other));
    this.#target = indexOf(board.target);
    this.#takings = holes.flatMap((hole) => linesFrom(board, hole)).map((jump) => {
      const taking = new Int8Array(holes.length);
      taking[indexOf(origin(jump))] = taking[indexOf(jumped(jump))] = 1;
      taking[indexOf(landing(jump))] = -1;
      return taking;
    });
  }

  /** Whether a known function proves the position lost. */
  refute(pegs: Pegs): boolean {
    const sums = this.#sums;
    // The searches spend most of their time here, so the nine rows are spelled out.
    const a = pegs[0] * CAPACITY;
    const b = (pegs[1] + ROW_PATTERNS) * CAPACITY;
    const c = (pegs[2] + 2 * ROW_PATTERNS) * CAPACITY;
    const d = (pegs[3] + 3 * ROW_PATTERNS) * CAPACITY;
    const e = (pegs[4] + 4 * ROW_PATTERNS) * CAPACITY;
    const f = (pegs[5] + 5 * ROW_PATTERNS) * CAPACITY;
    const g = (pegs[6] + 6 * ROW_PATTERNS) * CAPACITY;
    const h = (pegs[7] + 7 * ROW_PATTERNS) * CAPACITY;
    const i = (pegs[8] + 8 * ROW_PATTERNS) * CAPACITY;
    for (let at = 0; at < this.#count; at++) {
      const weight = sums[a + at] + sums[b + at] + sums[c + at] + sums[d + at] + sums[e + at] + sums[f + at] +
          sums[g + at] + sums[h + at] + sums[i + at] | 0;
      if (weight >= this.#needs[at]) continue;
      this.#uses[at]++;
      return true;
    }
    return false;
  }

  /** Looks for a new function that proves the position lost, and keeps it if there is one. */
  learn(pegs: Pegs): boolean {
    const surplus = this.#holes.map(([row, column], at) =>
      (pegs[row] >> column & 1) - Number(at === this.#target)
    );
    // Adding one to every weight gives each jump a margin of one, which covers the rounding.
    const weights = separatingWeights(this.#takings, surplus)?.map((weight) =>
      Math.round(weight * SCALE) + 1
    );
    if (!weights?.every((weight) => Math.abs(weight) < MAX_WEIGHT)) return false;
    if (weigh(weights, surplus) >= 0 || this.#takings.some((taking) => weigh(weights, taking) < 0)) {
      return false;
    }
    this.#keep(weights);
    return true;
  }

  #keep(weights: readonly number[]): void {
    const uses = this.#uses;
    const slot = this.#count < CAPACITY ? this.#count++ : uses.indexOf(Math.min(...uses));
    // Old uses fade, and a newcomer starts at the mean so that it is not the next to go.
    let total = 0;
    for (let at = 0; at < CAPACITY; at++) total += uses[at] -= uses[at] >> 3;
    uses[slot] = total / CAPACITY + 1;
    this.#needs[slot] = weights[this.#target];
    const grid = new Int32Array(MAX_SIDE * MAX_SIDE);
    this.#holes.forEach(([row, column], at) => grid[row * MAX_SIDE + column] = weights[at]);
    for (let row = 0; row < MAX_SIDE; row++) {
      tabulate(
        this.#sums,
        row * ROW_PATTERNS * CAPACITY + slot,
        CAPACITY,
        (column) => grid[row * MAX_SIDE + column],
      );
    }
  }
}

function weigh(weights: readonly number[], counts: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < weights.length; at++) total += weights[at] * counts[at];
  return total;
}
