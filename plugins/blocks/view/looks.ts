// How one block looks, in every kind of terminal.
import {
  type Color,
  type DrawCall,
  hasShades,
  type Look,
  mix,
  type Point,
  rgb,
  type Role,
  type Tiles,
} from "ttycade/sdk";
import type { Kind, Types } from "../types.ts";

export type Call = DrawCall<Types>;

/** Exact colours, since players know the pieces by them, and the nearest roles for terminals without shades. */
export const COLORS: Record<Kind | "G", [Color, Role]> = {
  I: [rgb(40, 200, 230), "cyan"],
  J: [rgb(60, 110, 240), "blue"],
  L: [rgb(245, 140, 40), "orange"],
  O: [rgb(240, 200, 40), "yellow"],
  S: [rgb(80, 200, 80), "green"],
  T: [rgb(175, 85, 225), "purple"],
  Z: [rgb(235, 65, 80), "red"],
  G: [rgb(115, 122, 138), "muted"],
};
export const WHITE = rgb(255, 255, 255);
const BLACK = rgb(0, 0, 0);

/** Among sixteen colours, orange would be the yellow of O. */
export function roleOf(kind: Kind | "G", { colors }: Look): Role {
  return kind === "L" && colors === 16 ? "text" : COLORS[kind][1];
}

function shade(color: Color, light: number): Color {
  return mix(color, light > 0 ? WHITE : BLACK, Math.abs(light));
}

/** A block that is lit from the top left, with as much relief as its size allows. */
export function paintBlock(tiles: Tiles, at: Point, color: Color): void {
  const { pixels, scale } = tiles;
  const { x, y } = tiles.pixelsOf(at);
  const last = scale - 1;
  pixels.fill({ x, y, width: scale, height: scale }, color);
  if (scale === 1) return;
  if (scale > 2) {
    pixels.fill({ x, y, width: last, height: 1 }, shade(color, 0.3));
    pixels.fill({ x, y, width: 1, height: last }, shade(color, 0.15));
    pixels.fill({ x: x + last, y: y + 1, width: 1, height: last }, shade(color, -0.2));
    pixels.fill({ x: x + 1, y: y + last, width: last, height: 1 }, shade(color, -0.3));
  } else pixels.set(x + 1, y + 1, shade(color, -0.18));
  pixels.set(x, y, shade(color, scale > 2 ? 0.55 : 0.25));
}

/** A block that needs no tint, in any terminal. */
export function setBlock(tiles: Tiles, look: Look, at: Point, kind: Kind | "G"): void {
  if (hasShades(look)) paintBlock(tiles, at, COLORS[kind][0]);
  else tiles.set(at, { color: roleOf(kind, look), pattern: kind === "G" ? "XX" : "[]" });
}
