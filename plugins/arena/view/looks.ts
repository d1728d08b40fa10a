// What tells the snakes apart, and the words for their ends.
import {
  type Canvas,
  type Direction,
  type DrawCall,
  hasShades,
  type Look,
  type Role,
  type Style,
  textWidth,
} from "ttycade/sdk";
import type { Cause, Death, Types, View } from "../types.ts";

export type Call = DrawCall<Types, View>;

// Red is for food.
const COLORS: readonly Role[] = ["green", "blue", "orange", "purple", "yellow", "cyan", "pink", "muted"];
const SKINS = "#:/=+%~o";

const UNICODE = {
  arrows: { up: "▲", right: "►", down: "▼", left: "◄" } as Record<Direction, string>,
  crash: "✕",
  win: "★",
  noWin: "·",
  hazard: "░",
  walls: "─│",
  openEdges: "╌╎",
};

const ASCII: typeof UNICODE = {
  arrows: { up: "^", right: ">", down: "v", left: "<" },
  crash: "X",
  win: "*",
  noWin: ".",
  hazard: ".",
  walls: "-|",
  openEdges: ".:",
};

export function glyphsOf(look: Look): typeof UNICODE {
  return look.ascii ? ASCII : UNICODE;
}

export function colorOf(seat: number): Role {
  return COLORS[seat];
}

export function skinOf(seat: number): string {
  return SKINS[seat];
}

/** A block of a snake's colour, which is still a block where there are no colours. */
export function solid(seat: number): Style {
  return { fg: colorOf(seat), bg: "background", inverse: true };
}

/** A snake in miniature, three columns wide: its skin, and the number that its head carries. */
export function drawBadge(canvas: Canvas, x: number, y: number, seat: number, look: Look): number {
  const skin = hasShades(look) ? " " : skinOf(seat);
  return canvas.text(x, y, `${skin}${seat + 1}${skin}`, { ...solid(seat), bold: true });
}

/** A star for each win and a dot for each that is missing, or figures where those would be many. */
export function winsText({ state, look }: Call, seat: number): string {
  const { win, noWin } = glyphsOf(look);
  const { wins } = state.snakes[seat];
  return state.goal > 5 ? `${wins}${win}` : win.repeat(wins) + noWin.repeat(state.goal - wins);
}

const FATES: Record<Cause, [long: string, short: string]> = {
  "hazard": ["died in the hazard", "hazard"],
  "out-of-health": ["starved", "starved"],
  "wall-collision": ["hit the wall", "wall"],
  "snake-self-collision": ["bit itself", "self"],
  "snake-collision": ["ran into", "hit"],
  "head-collision": ["lost head-on to", "head"],
};

/** How a snake died, in as many words as fit. */
export function fateText({ snakes }: View, { cause, by, step }: Death, room: number): string {
  const [long, short] = FATES[cause];
  if (by === undefined) return long.length <= room ? long : short;
  const { name, death } = snakes[by];
  const verb = cause === "head-collision" && death?.step === step ? "met head-on with" : long;
  const texts = [`${verb} ${name}`, `${cause === "head-collision" ? "head-on:" : long} ${name}`];
  const byNumber = `${cause === "head-collision" ? "head-on" : long} #${by + 1}`;
  return [...texts, byNumber].find((text) => textWidth(text) <= room) ?? `${short} #${by + 1}`;
}

export function verdict({ winner, snakes, phase, goal }: View): string {
  if (winner === null) return "Nobody survives";
  const { name, wins } = snakes[winner];
  return `${phase === "over" && wins === goal ? "Match" : "Round"} to ${name}`;
}
