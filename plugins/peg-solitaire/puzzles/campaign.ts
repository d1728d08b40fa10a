// The campaign's puzzles, which tools/peg_campaign generates.
import type { Assets } from "ttycade/sdk";
import { type Board, flipped, type Jump, jumpsOf } from "../board.ts";
import { jumpName } from "../notation.ts";

/** The value of the option `layout` under which `puzzle` applies and moves are the score. */
export const CAMPAIGN = "campaign";
export const CAMPAIGN_ASSET = "campaign.json";

export interface Puzzle {
  name: string;
  board: Board;
  /** The moves of `solution`. It stays out of the state, so that a better one leaves stored runs as they are. */
  par: number;
  /** The generator showed that no solution has fewer moves. */
  proved: boolean;
  /** Jumps as they are typed, with spaces between. */
  solution: string;
}

let puzzles: Record<string, Puzzle> | undefined;

export function puzzleOf(id: string, assets: Assets): Puzzle {
  puzzles ??= assets.json<Record<string, Puzzle>>(CAMPAIGN_ASSET);
  return puzzles[id];
}

/** The rest of a puzzle's stored solution, if that passes through a position. */
export function restOfSolution({ board, solution }: Puzzle, position: Board): Jump[] | undefined {
  let rest: Jump[] | undefined;
  for (const name of solution.split(" ")) {
    if (String(board.rows) === String(position.rows)) rest = [];
    const jump = jumpsOf(board).find((jump) => jumpName(jump) === name)!;
    rest?.push(jump);
    board = { ...board, rows: flipped(board, jump) };
  }
  return rest;
}
