import { across, holesOf, jumped, linesFrom, MAX_SIDE } from "../board.ts";
import { type Field, type Pegs, ROW_PATTERNS, tabulate } from "./field.ts";

// Beside each peg's squared distance from the target. Tuned on mid-games of the four large boards.
const EXPOSED_EDGE = 3;
const CORNER_PEG = 4;
const STRAY_PEG = 9;

/** Makes a function that rates a position, lower being more hopeful: pegs together, and near the target. */
export function createRating({ board, holes }: Field): (pegs: Pegs) => number {
  const counts = new Int32Array(ROW_PATTERNS);
  tabulate(counts, 0, 1, () => 1);

  // A corner is a hole that cannot be jumped over.
  const corners = holes.slice();
  for (const hole of holesOf(board)) {
    for (const [row, column] of linesFrom(board, hole).map(jumped)) corners[row] &= ~(1 << column);
  }
  const places = new Int32Array(MAX_SIDE * ROW_PATTERNS);
  for (let row = 0; row < MAX_SIDE; row++) {
    tabulate(places, row * ROW_PATTERNS, 1, (column) => {
      const down = row - board.target[0];
      const right = across(board.lattice, [row, column]) - across(board.lattice, board.target);
      return Math.round(down * down + right * right) + CORNER_PEG * (corners[row] >> column & 1);
    });
  }

  return (pegs) => {
    let rating = 0;
    for (
      let row = 0, above = 0, holesAbove = 0;
      row < MAX_SIDE;
      holesAbove = holes[row], above = pegs[row++]
    ) {
      const cells = pegs[row];
      const flanks = row < MAX_SIDE - 1 ? above | pegs[row + 1] : above;
      const near = flanks | (flanks | cells) << 1 | (flanks | cells) >> 1;
      const edges = counts[(cells ^ cells >> 1) & holes[row] & holes[row] >> 1] +
        counts[(cells ^ above) & holes[row] & holesAbove];
      rating += places[row * ROW_PATTERNS + cells] + EXPOSED_EDGE * edges + STRAY_PEG * counts[cells & ~near];
    }
    return rating;
  };
}
