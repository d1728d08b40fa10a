import type { Random } from "ttycade/sdk";
import { type Board, isFree, NOWHERE } from "./board.ts";

export type FoodRule = "inner" | "anywhere";

// Guessing costs the same at any length. Only on a crowded board does it give way to listing the free cells.
const GUESSES = 32;

/** Any free cell at least `inset` cells from the edge, each as likely as the next. */
function pickFree(board: Board, inset: number, random: Random): number {
  const width = board.width - 2 * inset;
  const area = width * (board.height - 2 * inset);
  const cellAt = (index: number): number =>
    (Math.floor(index / width) + inset) * board.width + index % width + inset;

  for (let guess = 0; guess < GUESSES; guess++) {
    const cell = cellAt(random.int(area));
    if (isFree(board, cell)) return cell;
  }
  const free: number[] = [];
  for (let index = 0; index < area; index++) if (isFree(board, cellAt(index))) free.push(cellAt(index));
  return free.length > 0 ? random.pick(free) : NOWHERE;
}

/** The cell for the next food, or `NOWHERE` on a full board. */
export function placeFood(board: Board, rule: FoodRule, random: Random): number {
  const cell = rule === "inner" ? pickFree(board, 1, random) : NOWHERE;
  return cell === NOWHERE ? pickFree(board, 0, random) : cell;
}
