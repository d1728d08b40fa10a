// The colours and shapes of the board.
import { clamp, type Color, mix, rgb, type Role, type Sprite } from "ttycade/sdk";
import { EXPLODED, FLAG, MINE, WRONG_FLAG } from "../board.ts";
import type { Face } from "./scene.ts";

// Its darker squares must still be blue, and not violet, among 256 colours, which is what SSH mostly gives.
const TILE = rgb(92, 138, 200);
const GROUND = rgb(238, 233, 220);
const RED = rgb(222, 62, 52);
const GOLD = rgb(255, 206, 84);
const LIGHTS: Record<NonNullable<Face["light"]>, Color> = {
  advised: rgb(64, 216, 104),
  proof: rgb(232, 190, 255),
  gleam: rgb(255, 236, 160),
};
/** The classic's colours for 1 to 8. */
// deno-fmt-ignore
const NUMBERS: Color[] = [
  rgb(24, 88, 220), rgb(22, 126, 50), rgb(208, 36, 36), rgb(40, 30, 130), rgb(134, 30, 24),
  rgb(0, 124, 130), rgb(24, 24, 28), rgb(104, 104, 112),
];
/** For terminals without shades, where the board has no ground of its own. */
const NUMBER_ROLES: Role[] = ["blue", "green", "red", "purple", "orange", "cyan", "text", "muted"];

export const FRAME = rgb(42, 56, 84);
export const WHITE = rgb(255, 255, 255);
export const BLACK = rgb(24, 24, 28);
const SHADOW = rgb(0, 0, 0);
export const CLOTH = rgb(255, 92, 72);

function groundOf({ mark, raised, cursor, light, chance }: Face, small: boolean): Color {
  if (cursor && light !== "advised") return GOLD;
  if (light) return LIGHTS[light];
  if (chance !== undefined) return mix(TILE, RED, chance);
  if (mark === WRONG_FLAG) return GOLD;
  // A flag that is one character needs a colour behind it to be seen at a glance.
  if (mark === EXPLODED || (mark === FLAG && small)) return RED;
  return raised ? TILE : GROUND;
}

/** A cell's colour, lighter by a `shade` up to 1 or darker by one down to -1. */
export function colorOf(face: Face, small: boolean, shade = 0): Color {
  return mix(groundOf(face, small), shade > 0 ? WHITE : SHADOW, Math.abs(shade));
}

export function inkOf({ mark, raised, cursor, light }: Face): Color {
  const number = NUMBERS[Number(mark) - 1];
  if (number) return number;
  return raised && !cursor && !light && mark !== WRONG_FLAG ? WHITE : BLACK;
}

export function roleOf({ mark, light, chance }: Face): Role {
  if (light === "advised" || light === "gleam") return "good";
  if (chance !== undefined) return chance < 0.5 ? "text" : "bad";
  if (mark === FLAG) return "yellow";
  if (mark === EXPLODED || mark === WRONG_FLAG) return "bad";
  return NUMBER_ROLES[Number(mark) - 1] ?? (mark === MINE ? "text" : "muted");
}

/** One character, or two for a chance. It is empty for a cell with nothing on it. */
export function glyphOf({ mark, chance }: Face, ascii: boolean): string {
  if (chance !== undefined) {
    return chance === 1 ? "!!" : String(chance && clamp(Math.round(100 * chance), 1, 99)).padStart(2);
  }
  if (mark === "0" || mark === ".") return "";
  return ascii ? mark : { [FLAG]: "⚑", [MINE]: "✱", [EXPLODED]: "◉", [WRONG_FLAG]: "✕" }[mark] ?? mark;
}

function strip(names: string[], rows: string[]): Record<string, Sprite> {
  return Object.fromEntries(names.map((name, at) => [name, rows.map((row) => row.split(" ")[at])]));
}

const NAMES = [..."12345678", "cloth", "pole", "mine", "shine", "cross"];

/** For tiles of 6 and of 8 pixels, and their multiples. */
// deno-fmt-ignore
export const SPRITES: Record<number, Record<string, Sprite>> = {
  6: strip(NAMES, [
    "..#.. .###. .###. .#.#. .###. .###. .###. .###. ..... ..... #.#.# ..... #...#",
    ".##.. ...#. ...#. .#.#. .#... .#... ...#. .#.#. ..### .#... .###. .#... .#.#.",
    "..#.. .###. ..##. .###. .###. .###. ...#. .###. ..##. .#... ##### ..... ..#..",
    "..#.. .#... ...#. ...#. ...#. .#.#. ..#.. .#.#. ..... .#... .###. ..... .#.#.",
    ".###. .###. .###. ...#. .###. .###. ..#.. .###. ..... .#... #.#.# ..... #...#",
  ]),
  8: strip(NAMES, [
    "....... ....... ....... ....... ....... ....... ....... ....... ....... ....... ...#... ....... .......",
    "...##.. .####.. .####.. .##.##. .#####. ..###.. .#####. ..###.. ...##.. ..#.... .#####. ....... .#...#.",
    "..###.. ....##. ....##. .##.##. .##.... .##.... ....##. .##.##. ...#### ..#.... .#####. ..#.... ..#.#..",
    "...##.. ..###.. ..###.. .#####. .####.. .####.. ...##.. ..###.. ...##.. ..#.... ####### ....... ...#...",
    "...##.. .##.... ....##. ....##. ....##. .##.##. ..##... .##.##. ....... ..#.... .#####. ....... ..#.#..",
    "..####. .#####. .####.. ....##. .####.. ..###.. ..##... ..###.. ....... .###... .#####. ....... .#...#.",
    "....... ....... ....... ....... ....... ....... ....... ....... ....... ....... ...#... ....... .......",
  ]),
};
