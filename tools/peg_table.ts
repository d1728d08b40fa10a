// Writes peg solitaire's table of English positions: `deno run -A tools/peg_table.ts`.
//
// A position is held as its set of empty holes. Going forward from the start gives the reachable positions with
// 1 to 17 empty holes. A position is winnable exactly when its complement is reachable, which picks out the
// winnable ones among those with 16. Going back from them gives the rest.
import { gzipSync } from "node:zlib";
import { holesOf, jumped, landing, linesFrom, origin, sameHole } from "../plugins/peg-solitaire/board.ts";
import { layoutBoard } from "../plugins/peg-solitaire/puzzles/layouts.ts";
import { englishSymmetries, TABLE_ASSET, TABLE_PEGS } from "../plugins/peg-solitaire/solver/english_table.ts";

const board = layoutBoard("english");
const holes = holesOf(board);
const ALL = 2 ** holes.length - 1;
// 33 bits are one too many for JavaScript's bit operators, so sets are taken apart into thirds.
const THIRD = 2048;

function thirds(set: number): number[] {
  return [set % THIRD, Math.floor(set / THIRD) % THIRD, Math.floor(set / THIRD / THIRD)];
}

const bitOf = (hole: [number, number]): number => 2 ** holes.findIndex((other) => sameHole(hole, other));

const jumps = holes.flatMap((hole) => linesFrom(board, hole)).map((jump) => {
  const taken = bitOf(origin(jump)) + bitOf(jumped(jump));
  const filled = bitOf(landing(jump));
  return { touched: thirds(taken + filled), empty: thirds(filled), change: taken - filled };
});

/** For each symmetry, the image of each value of each third. */
const images = englishSymmetries().map((image) =>
  Float64Array.from({ length: 3 * THIRD }, (_, at) => {
    const first = 11 * Math.floor(at / THIRD);
    return image.slice(first, first + 11).reduce((sum, to, bit) => sum + (at >> bit & 1) * 2 ** to, 0);
  })
);

function keyOf(set: number): number {
  const [low, middle, high] = thirds(set);
  let key = set;
  for (const image of images) {
    key = Math.min(key, image[low] + image[THIRD + middle] + image[2 * THIRD + high]);
  }
  return key;
}

function successors(set: number): number[] {
  const [low, middle, high] = thirds(set);
  const keys: number[] = [];
  for (const { touched, empty, change } of jumps) {
    if (
      (low & touched[0]) === empty[0] && (middle & touched[1]) === empty[1] &&
      (high & touched[2]) === empty[2]
    ) {
      keys.push(keyOf(set + change));
    }
  }
  return keys;
}

function encode(keys: Float64Array): Uint8Array {
  const bytes: number[] = [];
  keys.forEach((key, at) => {
    let gap = key - (keys[at - 1] ?? 0);
    for (; gap >= 128; gap = Math.floor(gap / 128)) bytes.push(gap % 128 + 128);
    bytes.push(gap);
  });
  return Uint8Array.from(bytes);
}

// Both by the number of empty holes.
const reachable = [new Set<number>(), new Set([bitOf(board.target)])];
const winning: number[][] = [];

for (let empties = 2; empties <= 17; empties++) {
  reachable[empties] = new Set();
  for (const set of reachable[empties - 1]) for (const key of successors(set)) reachable[empties].add(key);
}
winning[16] = [...reachable[16]].filter((set) => reachable[17].has(keyOf(ALL - set)));
for (let empties = 15; empties >= 1; empties--) {
  const next = new Set(winning[empties + 1]);
  winning[empties] = [...reachable[empties]].filter((set) => successors(set).some((key) => next.has(key)));
}

const kept = winning.slice(holes.length - TABLE_PEGS.most, holes.length - TABLE_PEGS.least + 1).flat();
const file = gzipSync(encode(Float64Array.from(kept).sort()), { level: 9 });
Deno.writeFileSync(new URL(`../plugins/peg-solitaire/${TABLE_ASSET}`, import.meta.url), file);
// Complements pair the positions that have up to 16 empty holes with all the others.
console.log(`${2 * winning.flat().length} winning positions; wrote ${kept.length} in ${file.length} bytes.`);
