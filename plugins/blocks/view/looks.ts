// How one block looks, in every kind of terminal.
import {
  type Color,
  type DrawCall,
  hasShades,
  type Look,
  type Point,
  rgb,
  type Role,
  type Tiles,
} from "ttycade/sdk";
import type { Kind, Types } from "../types.ts";

export type Call = DrawCall<Types>;
export type Rgb = readonly [red: number, green: number, blue: number];

/** Exact colours, since players know the pieces by them, and the nearest roles for terminals without shades. */
export const COLORS: Record<Kind | "G", [Rgb, Role]> = {
  I: [[40, 200, 230], "cyan"],
  J: [[60, 110, 240], "blue"],
  L: [[245, 140, 40], "orange"],
  O: [[240, 200, 40], "yellow"],
  S: [[80, 200, 80], "green"],
  T: [[175, 85, 225], "purple"],
  Z: [[235, 65, 80], "red"],
  G: [[115, 122, 138], "muted"],
};
export const WHITE: Rgb = [255, 255, 255];
const BLACK: Rgb = [0, 0, 0];

/** Among sixteen colours, orange would be the yellow of O. */
export function roleOf(kind: Kind | "G", { colors }: Look): Role {
  return kind === "L" && colors === 16 ? "text" : COLORS[kind][1];
}

export function blend(from: Rgb, to: Rgb, share: number): Rgb {
  if (share === 0) return from;
  const part = (at: number): number => from[at] + (to[at] - from[at]) * share;
  return [part(0), part(1), part(2)];
}

function shade(color: Rgb, light: number): Color {
  return rgb(...blend(color, light > 0 ? WHITE : BLACK, Math.abs(light)));
}

/** A block that is lit from the top left, with as much relief as its size allows. */
export function paintBlock(tiles: Tiles, at: Point, color: Rgb): void {
  const { pixels, scale } = tiles;
  const { x, y } = tiles.pixelsOf(at);
  const last = scale - 1;
  pixels.fill({ x, y, width: scale, height: scale }, rgb(...color));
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
