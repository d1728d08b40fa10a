// What every frame needs to know about a position. It changes only with a jump.
import type { Size } from "ttycade/sdk";
import { type Board, boundsOf, EMPTY, type Hole, holesOf, jumpsOf, PEG, pegsOf } from "../board.ts";
import { createMemo } from "./memo.ts";

interface Survey {
  holes: readonly Hole[];
  /** The same for all positions on one board. */
  outline: string;
  pegs: number;
  openJumps: number;
  left: number;
  top: number;
  /** From the first hole to the last, in holes. */
  span: Size;
}

const lastSurvey = createMemo<Survey>();

export function survey(board: Board): Survey {
  return lastSurvey(`${board.lattice} ${board.rows}`, () => {
    const { left, right, top, bottom } = boundsOf(board);
    return {
      holes: holesOf(board),
      outline: board.rows.join().replaceAll(PEG, EMPTY),
      pegs: pegsOf(board).length,
      openJumps: jumpsOf(board).length,
      left,
      top,
      span: { width: right - left, height: bottom - top },
    };
  });
}
