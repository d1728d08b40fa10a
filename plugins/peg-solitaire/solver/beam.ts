import { type Jump, MAX_SIDE } from "../board.ts";
import { type Field, MAX_JUMPS } from "./field.ts";
import type { Pagodas } from "./pagodas.ts";
import { PositionCache } from "./position_cache.ts";
import type { Rating } from "./rating.ts";

const POSITIONS_PER_SLICE = 512;
const LESSONS_PER_LEVEL = 2;

/** The indexes of the ratings, lowest rating first. A counting sort, since ratings are small. */
function rank(ratings: readonly number[]): Int32Array {
  let highest = 0;
  for (let at = 0; at < ratings.length; at++) highest = Math.max(highest, ratings[at]);
  const starts = new Int32Array(highest + 2);
  for (let at = 0; at < ratings.length; at++) starts[ratings[at] + 1]++;
  for (let rating = 1; rating <= highest; rating++) starts[rating] += starts[rating - 1];
  const order = new Int32Array(ratings.length);
  for (let at = 0; at < ratings.length; at++) order[starts[ratings[at]]++] = at;
  return order;
}

// A link names a position: the index of its parent, above the code of the jump from there.
const CODE_BITS = 11;
const CODE_MASK = (1 << CODE_BITS) - 1;

/**
 * Follows only the `width` most hopeful positions after each jump, and returns the longest line that it found.
 * That finds most wins quickly, but a miss proves nothing.
 */
export function* beamSearch(
  field: Field,
  rate: Rating,
  width: number,
  pagodas?: Pagodas,
): Generator<void, Jump[]> {
  const seen = new PositionCache(34 - Math.clz32(width));
  const codes = new Int32Array(MAX_JUMPS);
  const pegs = field.start.slice();
  const levels: number[][] = [];
  let parents = new Int32Array(width * MAX_SIDE);
  let children = new Int32Array(width * MAX_SIDE);
  let work = 0;
  const load = (parent: number): void => {
    for (let row = 0; row < MAX_SIDE; row++) pegs[row] = parents[parent * MAX_SIDE + row];
  };
  parents.set(pegs);

  for (let size = 1;;) {
    const links: number[] = [];
    const ratings: number[] = [];
    for (let parent = 0; parent < size; parent++) {
      load(parent);
      for (let at = field.listJumps(pegs, codes, 0) - 1; at >= 0; at--) {
        field.flip(pegs, codes[at]);
        links.push(parent << CODE_BITS | codes[at]);
        ratings.push(rate(pegs));
        field.flip(pegs, codes[at]);
      }
      if (++work % POSITIONS_PER_SLICE === 0) yield;
    }

    const kept: number[] = [];
    const order = rank(ratings);
    seen.clear();
    let lessons = 0;
    for (let at = 0; at < order.length && kept.length < width; at++) {
      const link = links[order[at]];
      load(link >> CODE_BITS);
      field.flip(pegs, link & CODE_MASK);
      if (at % (8 * POSITIONS_PER_SLICE) === 0) yield;
      if (!seen.add(pegs) || pagodas?.refute(pegs)) continue;
      // Where the best or the middle position is lost, what proves it often rules out many like it.
      if (pagodas && lessons < LESSONS_PER_LEVEL && kept.length % (width >> 1) === 0) {
        yield;
        if (pagodas.learn(pegs)) {
          lessons++;
          continue;
        }
      }
      for (let row = 0; row < MAX_SIDE; row++) children[kept.length * MAX_SIDE + row] = pegs[row];
      kept.push(link);
    }
    if (kept.length === 0) break;
    levels.push(kept);
    size = kept.length;
    [parents, children] = [children, parents];
  }

  const line: Jump[] = [];
  for (let level = levels.length - 1, at = 0; level >= 0; at = levels[level--][at] >> CODE_BITS) {
    line.unshift(field.decode(levels[level][at] & CODE_MASK));
  }
  return line;
}
