// The positions with 21 to 31 pegs that lie on a winning line of the standard English game, up to symmetry.
// tools/peg_table.ts writes them as ascending keys: the differences, seven bits a byte, low bits first, with the
// top bit set on each byte but a number's last.
import { type Board, type Hole, holesOf, isEmpty, sameHole } from "../board.ts";
import { layoutBoard } from "../puzzles/layouts.ts";

export const TABLE_ASSET = "english_wins.bin.gz";
export const TABLE_PEGS = { least: 21, most: 31 };

/** Whether this is the English board with its target in the centre, whatever its pegs. */
export function isEnglish(board: Board): boolean {
  const english = layoutBoard("english");
  return board.lattice === english.lattice && sameHole(board.target, english.target) &&
    String(holesOf(board)) === String(holesOf(english));
}

/** For each of the board's eight symmetries, where each hole goes. Holes are numbered in reading order. */
export function englishSymmetries(): number[][] {
  const holes = holesOf(layoutBoard("english"));
  return Array.from({ length: 8 }, (_, symmetry) =>
    holes.map(([row, column]) => {
      const down = symmetry & 1 ? 6 - row : row;
      const right = symmetry & 2 ? 6 - column : column;
      const image: Hole = symmetry & 4 ? [right, down] : [down, right];
      return holes.findIndex((hole) => sameHole(hole, image));
    }));
}

export function decodeKeys(bytes: Uint8Array): number[] {
  const keys: number[] = [];
  for (let at = 0, key = 0, unit = 1; at < bytes.length; at++) {
    key += (bytes[at] & 127) * unit;
    unit = bytes[at] < 128 ? 1 : unit * 128;
    if (unit === 1) keys.push(key);
  }
  return keys;
}

/** Makes a test for membership. A key has a bit for each empty hole, and is the least of its eight images. */
export function openTable(bytes: Uint8Array): (board: Board) => boolean {
  const keys = decodeKeys(bytes);
  const symmetries = englishSymmetries();
  return (board) => {
    const empties = holesOf(board).flatMap((hole, index) => isEmpty(board, hole) ? [index] : []);
    const key = Math.min(...symmetries.map((image) => empties.reduce((sum, at) => sum + 2 ** image[at], 0)));
    let low = 0;
    for (let high = keys.length; low < high;) {
      const middle = low + high >> 1;
      if (keys[middle] < key) low = middle + 1;
      else high = middle;
    }
    return keys[low] === key;
  };
}
