import type { Board } from "../../plugins/peg-solitaire/board.ts";
import { layoutBoard } from "../../plugins/peg-solitaire/puzzles/layouts.ts";

/** The boards that puzzles are set on. Each target lies on the board's upright axis. */
export const BOARDS = {
  square: { rows: [".....", ".....", ".....", ".....", "....."], target: [2, 2], lattice: "square" },
  english: layoutBoard("english"),
  french: { ...layoutBoard("french"), target: [3, 3] },
  diamond: { ...layoutBoard("diamond"), target: [4, 4] },
  german: layoutBoard("german"),
  triangle: layoutBoard("triangle"),
  largeTriangle: {
    rows: [".      ", "..     ", "...    ", "....   ", ".....  ", "...... ", "......."],
    target: [4, 2],
    lattice: "triangular",
  },
  hexagon: { rows: ["...  ", ".... ", ".....", " ....", "  ..."], target: [2, 2], lattice: "triangular" },
  largeHexagon: {
    rows: ["....   ", ".....  ", "...... ", ".......", " ......", "  .....", "   ...."],
    target: [3, 3],
    lattice: "triangular",
  },
} satisfies Record<string, Board>;
