import { across, boundsOf, holesOf, jumped, linesFrom, MAX_SIDE } from "../board.ts";
import { type Field, type Pegs, ROW_PATTERNS, tabulate } from "./field.ts";

/** Rates a position, lower being more hopeful. */
export type Rating = (pegs: Pegs) => number;

/** What a position is charged for each fault, on top of each peg's squared distance from the focus. */
interface Taste {
  /** Where pegs should gather: 0 is the middle of the board, 1 the target. */
  focus: number;
  /** For a peg beside an empty hole. */
  edge: number;
  /** For a peg that cannot be jumped over where it stands. */
  corner: number;
  /** For a peg that touches no other, even diagonally. */
  stray: number;
}

// Tuned on mid-games of the four large boards. Each finds many wins that the other misses.
const TASTES: readonly Taste[] = [
  { focus: 1, edge: 3, corner: 4, stray: 9 },
  { focus: 0.6, edge: 4, corner: 16, stray: 18 },
];

/** By row and row pattern: what those pegs are charged for where they stand. */
function placeCosts({ board, holes }: Field, taste: Taste): Int32Array {
  const corners = holes.slice();
  for (const hole of holesOf(board)) {
    for (const [row, column] of linesFrom(board, hole).map(jumped)) corners[row] &= ~(1 << column);
  }
  const { left, right, top, bottom } = boundsOf(board);
  const x = (1 - taste.focus) * (left + right) / 2 + taste.focus * across(board.lattice, board.target);
  const y = (1 - taste.focus) * (top + bottom) / 2 + taste.focus * board.target[0];
  const costs = new Int32Array(MAX_SIDE * ROW_PATTERNS);
  for (let row = 0; row < MAX_SIDE; row++) {
    tabulate(costs, row * ROW_PATTERNS, 1, (column) => {
      const aside = across(board.lattice, [row, column]) - x;
      return Math.round(aside * aside + (row - y) * (row - y)) + taste.corner * (corners[row] >> column & 1);
    });
  }
  return costs;
}

export function createRatings(field: Field): Rating[] {
  const { holes } = field;
  const counts = new Int32Array(ROW_PATTERNS);
  tabulate(counts, 0, 1, () => 1);
  return TASTES.map((taste) => {
    const places = placeCosts(field, taste);
    const { edge, stray } = taste;
    return (pegs) => {
      let rating = 0;
      let above = 0;
      let holesAbove = 0;
      for (let row = 0; row < MAX_SIDE; row++) {
        const cells = pegs[row];
        const flanks = row < MAX_SIDE - 1 ? above | pegs[row + 1] : above;
        const near = flanks | (flanks | cells) << 1 | (flanks | cells) >> 1;
        const edges = counts[(cells ^ cells >> 1) & holes[row] & holes[row] >> 1] +
          counts[(cells ^ above) & holes[row] & holesAbove];
        rating += places[row * ROW_PATTERNS + cells] + edge * edges + stray * counts[cells & ~near];
        above = cells;
        holesAbove = holes[row];
      }
      return rating;
    };
  });
}
