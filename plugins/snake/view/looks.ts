import { type Direction, type DrawCall, type Look, mix, type Sprite } from "ttycade/sdk";
import type { Types } from "../types.ts";

export type Call = DrawCall<Types>;

/** The two squares of the chequered floor. */
export const FLOOR = [mix("background", "surface", 0.4), mix("background", "surface", 0.75)];

const UNICODE = {
  heads: { up: "▲", right: "►", down: "▼", left: "◄" },
  arrows: { up: "↑", right: "→", down: "↓", left: "←" },
  food: "●",
  crumb: "•",
  crash: "✕",
  wall: "░",
  openEdge: { across: "╌", down: "╎" },
};

const ASCII: typeof UNICODE = {
  heads: { up: "^", right: ">", down: "v", left: "<" },
  arrows: { up: "^", right: ">", down: "v", left: "<" },
  food: "()",
  crumb: "*",
  crash: "X",
  wall: ":",
  openEdge: { across: ".", down: ":" },
};

export function glyphsOf(look: Look): typeof UNICODE {
  return look.ascii ? ASCII : UNICODE;
}

export const EYES: Record<Direction, Sprite> = {
  up: [".....", ".#.#.", ".....", ".....", "....."],
  right: [".....", "...#.", ".....", "...#.", "....."],
  down: [".....", ".....", ".....", ".#.#.", "....."],
  left: [".....", ".#...", ".....", ".#...", "....."],
};

export const CROSS: Sprite = ["#...#", ".#.#.", "..#..", ".#.#.", "#...#"];
