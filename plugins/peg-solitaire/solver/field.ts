import { type Board, hasPeg, type Hole, holesOf, type Jump, MAX_SIDE, stepsOf } from "../board.ts";

/** A position as the searches hold it: for each of `MAX_SIDE` rows, a bit for each column with a peg. */
export type Pegs = Int32Array;

/** How many values one row of `Pegs` can have. */
export const ROW_PATTERNS = 1 << MAX_SIDE;
/** No position has more jumps: three neighbouring holes allow at most one, and they lie in three directions. */
export const MAX_JUMPS = 3 * MAX_SIDE * MAX_SIDE;

function pack(holes: readonly Hole[]): Pegs {
  const rows = new Int32Array(MAX_SIDE);
  for (const [row, column] of holes) rows[row] |= 1 << column;
  return rows;
}

/** Fills in, at `first + pattern * stride`, the sum of `weight` over the columns of each row pattern. */
export function tabulate(
  sums: Int32Array,
  first: number,
  stride: number,
  weight: (column: number) => number,
): void {
  for (let column = 0; column < MAX_SIDE; column++) {
    const bit = 1 << column;
    const added = weight(column);
    for (let rest = 0; rest < bit; rest++) {
      sums[first + (bit | rest) * stride] = sums[first + rest * stride] + added;
    }
  }
}

/** A board made ready for searching. A jump is coded as its direction, row and column, four bits each. */
export class Field {
  readonly board: Board;
  readonly holes: Pegs;
  readonly start: Pegs;
  readonly pegCount: number;
  readonly #down: Int32Array;
  readonly #right: Int32Array;

  constructor(board: Board) {
    const holes = holesOf(board);
    const pegs = holes.filter((hole) => hasPeg(board, hole));
    this.board = board;
    this.holes = pack(holes);
    this.start = pack(pegs);
    this.pegCount = pegs.length;
    this.#down = Int32Array.from(stepsOf(board.lattice), ([down]) => down);
    this.#right = Int32Array.from(stepsOf(board.lattice), ([, right]) => right);
  }

  /** Writes the codes of the legal jumps into `codes` from `end` on, and returns the new end. */
  listJumps(pegs: Pegs, codes: Int32Array, end: number): number {
    const holes = this.holes;
    for (let direction = 0; direction < this.#down.length; direction++) {
      const down = this.#down[direction];
      const right = this.#right[direction];
      const last = down > 0 ? MAX_SIDE - 2 : MAX_SIDE;
      for (let row = down < 0 ? 2 : 0; row < last; row++) {
        const far = row + 2 * down;
        // Shifting left by two first lets one right shift stand for a shift either way.
        let movers = pegs[row] & pegs[row + down] << 2 >> 2 + right &
          (holes[far] ^ pegs[far]) << 2 >> 2 + 2 * right;
        for (; movers !== 0; movers &= movers - 1) {
          codes[end++] = direction << 8 | row << 4 | 31 - Math.clz32(movers & -movers);
        }
      }
    }
    return end;
  }

  /** Makes a jump, or takes it back. */
  flip(pegs: Pegs, code: number): void {
    const down = this.#down[code >> 8];
    const right = this.#right[code >> 8];
    const row = code >> 4 & 15;
    const column = code & 15;
    pegs[row] ^= 1 << column;
    pegs[row + down] ^= 1 << column + right;
    pegs[row + 2 * down] ^= 1 << column + 2 * right;
  }

  coversTarget(pegs: Pegs): boolean {
    return (pegs[this.board.target[0]] >> this.board.target[1] & 1) === 1;
  }

  decode(code: number): Jump {
    const row = code >> 4 & 15;
    const column = code & 15;
    return [row, column, row + 2 * this.#down[code >> 8], column + 2 * this.#right[code >> 8]];
  }
}
