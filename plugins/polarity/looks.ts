// How light and dark are told apart. Hues stand in for white and black, which would each vanish on some
// terminal, and shape says the same without them.
import type { Look, Point, Role } from "ttycade/sdk";
import { type Board, pointOf, type Polarity } from "./board.ts";

export const HUE: Record<Polarity, Role> = { light: "cyan", dark: "purple" };

const SHAPES = {
  light: { head: "◉", solid: "●", hollow: "○" },
  dark: { head: "▣", solid: "■", hollow: "□" },
};

const ASCII_SHAPES = {
  light: { head: "@", solid: "()", hollow: "o" },
  dark: { head: "H", solid: "[]", hollow: "=" },
};

export function shapesOf(look: Look, polarity: Polarity): typeof SHAPES.light {
  return (look.ascii ? ASCII_SHAPES : SHAPES)[polarity];
}

/** Where a cell is drawn. It takes that column and the next. */
export function placeOf(board: Board, cell: number): Point {
  const { x, y } = pointOf(board, cell);
  return { x: 2 * x, y };
}
