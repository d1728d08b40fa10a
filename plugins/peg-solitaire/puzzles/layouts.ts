import type { Board, Hole, Lattice } from "../board.ts";

const LAYOUTS: Record<string, { rows: string[]; target: Hole; lattice?: Lattice }> = {
  "english": {
    rows: ["  ooo  ", "  ooo  ", "ooooooo", "ooo.ooo", "ooooooo", "  ooo  ", "  ooo  "],
    target: [3, 3],
  },
  "french": {
    rows: ["  ooo  ", " ooooo ", "ooo.ooo", "ooooooo", "ooooooo", " ooooo ", "  ooo  "],
    target: [4, 3],
  },
  "german": {
    rows: [
      "   ooo   ",
      "   ooo   ",
      "   ooo   ",
      "ooooooooo",
      "oooo.oooo",
      "ooooooooo",
      "   ooo   ",
      "   ooo   ",
      "   ooo   ",
    ],
    target: [4, 4],
  },
  "asymmetric": {
    rows: ["  ooo   ", "  ooo   ", "  ooo   ", "oooooooo", "ooo.oooo", "oooooooo", "  ooo   ", "  ooo   "],
    target: [4, 3],
  },
  // From centre to centre this board cannot be won, so it starts and ends two holes off.
  "diamond": {
    rows: [
      "    o    ",
      "   ooo   ",
      "  oo.oo  ",
      " ooooooo ",
      "ooooooooo",
      " ooooooo ",
      "  ooooo  ",
      "   ooo   ",
      "    o    ",
    ],
    target: [6, 4],
  },
  "triangle": {
    rows: [".    ", "oo   ", "ooo  ", "oooo ", "ooooo"],
    target: [0, 0],
    lattice: "triangular",
  },
  "cross": {
    rows: ["  ...  ", "  .o.  ", "..ooo..", "...o...", "...o...", "  ...  ", "  ...  "],
    target: [3, 3],
  },
  "plus": {
    rows: ["  ...  ", "  .o.  ", "...o...", ".ooooo.", "...o...", "  .o.  ", "  ...  "],
    target: [3, 3],
  },
  "small-pyramid": {
    rows: ["  ...  ", "  ...  ", "...o...", "..ooo..", ".ooooo.", "  ...  ", "  ...  "],
    target: [3, 3],
  },
  "fireplace": {
    rows: ["  ooo  ", "  ooo  ", "..ooo..", "..o.o..", ".......", "  ...  ", "  ...  "],
    target: [3, 3],
  },
  "pyramid": {
    rows: ["  ...  ", "  .o.  ", "..ooo..", ".ooooo.", "ooooooo", "  ...  ", "  ...  "],
    target: [3, 3],
  },
  "arrow": {
    rows: ["  .o.  ", "  ooo  ", ".ooooo.", "...o...", "...o...", "  ooo  ", "  ooo  "],
    target: [3, 3],
  },
  "double-arrow": {
    rows: ["  .o.  ", "  ooo  ", ".ooooo.", "..ooo..", ".ooooo.", "  ooo  ", "  .o.  "],
    target: [3, 3],
  },
  "rhombus": {
    rows: ["  .o.  ", "  ooo  ", ".ooooo.", "ooo.ooo", ".ooooo.", "  ooo  ", "  .o.  "],
    target: [3, 3],
  },
};

/** A fresh copy of a layout's first position. */
export function layoutBoard(name: string): Board {
  const { rows, target, lattice = "square" } = LAYOUTS[name];
  return { rows: [...rows], target: [...target], lattice };
}

export const LAYOUT_BOARDS: readonly Board[] = Object.keys(LAYOUTS).map(layoutBoard);
