// Colour the holes in three diagonal stripes. A jump touches one hole of each colour, so it flips the parity of
// all three peg counts, and whether any two counts have the same parity never changes.
import { type Board, type Hole, pegsOf } from "../board.ts";

export interface ClassClash {
  /** How the holes are coloured, modulo 3. */
  colouring: "row + column" | "row - column";
  counts: number[];
  /** What a lone peg on the target would count. */
  goal: number[];
}

function tally(pegs: readonly Hole[], slope: number): number[] {
  const counts = [0, 0, 0];
  for (const [row, column] of pegs) counts[(row + slope * column) % 3]++;
  return counts;
}

/** A colouring under which the pegs can never become one peg on the target, if there is one. */
export function findClassClash(board: Board): ClassClash | undefined {
  // Modulo 3, two is minus one. A triangular lattice has jumps along those stripes, so they prove nothing there.
  for (const slope of board.lattice === "square" ? [1, 2] : [1]) {
    const counts = tally(pegsOf(board), slope);
    const goal = tally([board.target], slope);
    const flips = counts.map((count, colour) => (count + goal[colour]) % 2);
    if (flips.includes(0) && flips.includes(1)) {
      return { colouring: slope === 1 ? "row + column" : "row - column", counts, goal };
    }
  }
  return undefined;
}
