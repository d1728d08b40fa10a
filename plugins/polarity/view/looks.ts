// How light and dark are told apart. Hues stand in for white and black, which would each vanish on some
// terminal, and shape says the same without them.
import {
  type DrawCall,
  type Look,
  type Point,
  pointAt,
  type Role,
  type Sprite,
  type Tile,
} from "ttycade/sdk";
import type { Board, Polarity } from "../board.ts";
import type { Types } from "../types.ts";

export type Call = DrawCall<Types>;

export const HUE: Record<Polarity, Role> = { light: "cyan", dark: "purple" };

const SHAPES = {
  light: { head: "◉", solid: "●", hollow: "○" },
  dark: { head: "▣", solid: "■", hollow: "□" },
};

const ASCII_SHAPES = {
  light: { head: "@@", solid: "()", hollow: "o" },
  dark: { head: "HH", solid: "[]", hollow: "=" },
};

export function shapesOf(look: Look, polarity: Polarity): typeof SHAPES.light {
  return (look.ascii ? ASCII_SHAPES : SHAPES)[polarity];
}

/** The tile of a cell. The ring of wall is the border, from -1. */
export function tileOf(board: Board, cell: number): Point {
  const { x, y } = pointAt(board, cell);
  return { x: x - 1, y: y - 1 };
}

/** `isLit` takes the offset from the middle. */
function sprite(side: number, isLit: (x: number, y: number) => boolean): Sprite {
  const offsets = Array.from({ length: side }, (_, at) => at - (side - 1) / 2);
  return offsets.map((y) => offsets.map((x) => isLit(x, y) ? "#" : ".").join(""));
}

/** Light is round and dark is square. */
export function emblem(polarity: Polarity, side: number): Sprite {
  return sprite(side, (x, y) => polarity === "dark" || Math.hypot(x, y) < side / 2 - 0.1);
}

/** An X, the mark of whatever kills. */
export function cross(scale: number): Tile {
  const glyph = scale > 3 ? "\\/\n/\\" : scale === 3 ? "✕" : "><";
  return scale < 5 ? { glyph } : { glyph, shape: sprite(scale - 2, (x, y) => Math.abs(x) === Math.abs(y)) };
}
