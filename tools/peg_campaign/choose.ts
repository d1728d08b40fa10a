// Picks each level's start. All chance is seeded, so the same plan gives the same puzzles.
import { createRandom } from "../../core/sdk/random.ts";
import { type Board, hasPeg, pegsOf } from "../../plugins/peg-solitaire/board.ts";
import { LAYOUT_BOARDS, layoutBoard } from "../../plugins/peg-solitaire/puzzles/layouts.ts";
import { BOARDS } from "./boards.ts";
import { fewestMoves } from "./fewest_moves.ts";
import { blindWinChance } from "./odds.ts";
import type { Slot } from "./plan.ts";
import { proposeStarts } from "./shapes.ts";
import { symmetriesOf } from "./symmetry.ts";

const QUICK_WIDTH = 80;
const CANDIDATES = 12;

/** The same for pegs that lie alike about the target, on any board and however turned. */
function shapeOf(board: Board): string {
  const [top, left] = board.target;
  const images = symmetriesOf(board).map((image) =>
    String(pegsOf(board).map(image).map(([row, column]) => `${row - top} ${column - left}`).sort())
  );
  return board.lattice + images.sort()[0];
}

function symmetryCount(board: Board): number {
  const pegs = pegsOf(board);
  return symmetriesOf(board).filter((image) => pegs.every((peg) => hasPeg(board, image(peg)))).length;
}

/** Makes a function that fills slots, and never gives a shape twice or one that a layout has. */
export function createChooser(): (slot: Slot) => Board {
  const used = new Set(LAYOUT_BOARDS.map(shapeOf));
  return (slot) => {
    if ("layout" in slot) return layoutBoard(slot.layout);
    const { board, pegs, odds } = slot;
    const winnable: Board[] = [];
    for (const start of proposeStarts(BOARDS[board], pegs, createRandom(`${board} ${pegs}`))) {
      if (used.has(shapeOf(start)) || !fewestMoves(start, QUICK_WIDTH)) continue;
      if (winnable.push(start) === (odds ? CANDIDATES : 1)) break;
    }
    if (winnable.length === 0) {
      throw new Error(`No start of ${pegs} pegs on the ${board} board could be won.`);
    }
    // Twice the symmetry makes up for odds that are off by a factor of two.
    const costs = winnable.map((start) =>
      odds ? Math.abs(Math.log(odds * blindWinChance(start))) - Math.log(symmetryCount(start)) : 0
    );
    const chosen = winnable[costs.indexOf(Math.min(...costs))];
    used.add(shapeOf(chosen));
    return chosen;
  };
}
