// The exact chance of a mine in each cell, where every layout that fits the numbers is equally likely.
//
// Counts of layouts would overflow, so each is weighed by its chance if cells were mines independently. All
// that have the right total weigh the same, and so the ratios hold.
import type { Cell } from "../types.ts";
import { type Clue, type Puzzle, regionsOf } from "./puzzle.ts";
import { countRegion, type Region, writeChances } from "./region.ts";

// In edges of regions. They keep one count within a call of the sandbox, and many within a bot's move.
const MOST_PER_COUNT = 30_000;
const MOST_IN_ALL = 200_000;

export interface Odds {
  /** In proportion to the number of layouts, among the answers of one `Counter`. Zero if there are none. */
  weight: number;
  /** By cell, for those of the puzzle. */
  chances: Float64Array;
}

function keyOf({ cells, mines }: Clue): string {
  return String.fromCharCode(cells.length, mines, ...cells);
}

function convolve(one: number[], other: number[]): number[] {
  const product: number[] = Array(one.length + other.length - 1).fill(0);
  for (let i = 0; i < one.length; i++) {
    for (let j = 0; one[i] > 0 && j < other.length; j++) product[i + j] += one[i] * other[j];
  }
  return product;
}

/** Counts a puzzle and others like it, with the regions that they share counted once. */
export class Counter {
  readonly #size: number;
  /** The odds on a mine that the weights assume. */
  readonly #odds: number;
  readonly #binomials = new Map<number, number[]>();
  readonly #regions = new Map<string, Region | undefined>();
  #work = 0;

  constructor({ cells, mines }: Puzzle) {
    this.#size = cells[cells.length - 1] + 1;
    this.#odds = (mines + 1) / (cells.length - mines + 1);
  }

  /** Worked outward from the likeliest count, so that only the far tails underflow. */
  readonly #binomial = (cells: number): number[] => {
    if (this.#binomials.has(cells)) return this.#binomials.get(cells)!;
    const odds = this.#odds;
    const terms: number[] = Array(cells + 1).fill(1);
    const peak = Math.round(cells * odds / (1 + odds));
    for (let k = peak; k < cells; k++) terms[k + 1] = terms[k] * odds * (cells - k) / (k + 1);
    for (let k = peak; k > 0; k--) terms[k - 1] = terms[k] / odds * k / (cells - k + 1);
    const sum = terms.reduce((total, term) => total + term);
    this.#binomials.set(cells, terms.map((term) => term / sum));
    return this.#binomials.get(cells)!;
  };

  /** It has worked for as long as anyone should wait. */
  get spent(): boolean {
    return this.#work > MOST_IN_ALL;
  }

  /** What one safe cell contributes to a layout's weight. */
  get safeWeight(): number {
    return 1 / (1 + this.#odds);
  }

  /** Gives `undefined` where there is too much to count. */
  count({ cells, mines, clues }: Puzzle): Odds | undefined {
    const regions: Region[] = [];
    let room = MOST_PER_COUNT;
    for (const part of regionsOf(clues)) {
      const key = part.map(keyOf).join("");
      if (!this.#regions.has(key)) this.#regions.set(key, this.#countRegion(part, room));
      const region = this.#regions.get(key);
      if (!region) return undefined;
      regions.push(region);
      room -= region.size;
    }

    // By the mines in the regions before each.
    const earlier = [[1]];
    let inland = cells.length;
    for (const { layers, weights } of regions) {
      earlier.push(convolve(earlier[earlier.length - 1], weights));
      for (const layer of layers) inland -= layer.cells.length;
    }
    const border = earlier.pop()!;
    // Reading and joining regions is several times quicker than counting them.
    this.#work += (MOST_PER_COUNT - room + cells.length + regions.length * border.length) / 4;
    // The weight of all that comes later, by the mines used so far. At first that is the cells beside no number.
    const spread = this.#binomial(inland);
    let later = border.map((_, used) => spread[mines - used] ?? 0);
    let mine = 0;
    let safe = 0;
    let weight = 0;
    border.forEach((share, used) => {
      weight += share * later[used];
      mine += share * later[used] * (mines - used);
      safe += share * later[used] * (inland - mines + used);
    });
    const chances = new Float64Array(this.#size).fill(inland > 0 ? mine / (mine + safe) : 0);
    for (let at = regions.length - 1; at >= 0 && weight > 0; at--) {
      const beyond = (shares: number[], used: number): number =>
        shares.reduce((sum, share, more) => sum + share * later[used + more], 0);
      const { weights } = regions[at];
      writeChances(regions[at], weights.map((_, used) => beyond(earlier[at], used)), chances);
      later = earlier[at].map((_, used) => beyond(weights, used));
    }
    return { weight, chances };
  }

  /** Whether some clues show that a cell is safe, however many mines there are. */
  proves(clues: Clue[], cell: Cell): boolean {
    const own = regionsOf(clues).find((part) => part.some((clue) => clue.cells.includes(cell)));
    const region = own && this.#countRegion(own, MOST_PER_COUNT);
    if (!region) return false;
    const chances = new Float64Array(this.#size);
    writeChances(region, region.weights.map(() => 1), chances);
    return chances[cell] === 0;
  }

  /** How many layouts a puzzle has, given its weight. It may be `Infinity`. */
  layouts({ cells, mines }: Puzzle, { weight }: Odds): number {
    let count = weight / this.#binomial(cells.length)[mines];
    for (let k = 0; k < mines; k++) count *= (cells.length - k) / (k + 1);
    return count;
  }

  #countRegion(clues: Clue[], room: number): Region | undefined {
    const region = countRegion(clues, this.#binomial, room);
    this.#work += region?.size ?? room;
    return region;
  }
}
