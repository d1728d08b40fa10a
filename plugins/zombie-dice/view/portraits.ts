import { type Canvas, type Color, type Look, Pixels, type Point, rgb, type Size } from "ttycade/sdk";
import type { Zombie } from "../ladder/zombies.ts";

/** In cells, at scale 1. */
export const PORTRAIT: Size = { width: 12, height: 5 };

const INKS: Record<string, Color> = {
  c: "cyan",
  g: "green",
  o: "orange",
  p: "pink",
  r: "red",
  u: "purple",
  // Bone, which shows on dark and light terminals alike.
  w: rgb(196, 188, 164),
  y: "yellow",
};

// Eyes and mouths are gaps, so that a face is still one without colour.
const FACES: Record<Zombie, string[]> = {
  "tiny-nibbles": [
    "     p p    ",
    "      p     ",
    "   gggggg   ",
    "  gggggggg  ",
    "  g  gg  g  ",
    "  g wgg wg  ",
    "  gggggggg  ",
    "  gg w  gg  ",
    "   gggggg   ",
    "    pppp    ",
  ],
  "big-chomp": [
    "   ppgggg   ",
    "  pppggggg  ",
    "  g  gg  g  ",
    " ggg gg ggg ",
    "gggggggggggg",
    "g w w  w w g",
    "g          g",
    "gw w ww w wg",
    "gggggggggggg",
    " gggggggggg ",
  ],
  "miss-jitters": [
    "u  u uu u  u",
    " uuuuuuuuuu ",
    "uuccccccccuu",
    " c   cc   c ",
    "uc w cc w cu",
    " c   cc   c ",
    " cccccccccc ",
    "  cc c  cc  ",
    "  c c cc c  ",
    "   cccccc   ",
  ],
  "chef-gristle": [
    "  ww ww ww  ",
    " wwwwwwwwww ",
    "  wwwwwwww  ",
    "            ",
    "  gggggggg  ",
    "  g  gg  g  ",
    "o gggggggg o",
    " ooo    ooo ",
    "  gggggggg  ",
    "   rrrrrr   ",
  ],
  "sergeant-rot": [
    "   oooooo   ",
    "  oooyyooo  ",
    "oooooooooooo",
    "            ",
    "  ggggg  g  ",
    "  g  gg rg  ",
    "  gggggggg  ",
    "  g w w wg  ",
    "  g      g  ",
    "  gggggggg  ",
  ],
  "doctor-mould": [
    "w   pppp   w",
    "ww pppppp ww",
    "wwggggggggww",
    " cccc  cccc ",
    " c  cccc  c ",
    " c  cggc  c ",
    " ccccggcccc ",
    "  gggggggg  ",
    "   gg  gg   ",
    "    wwww    ",
  ],
  "lucky-bones": [
    "   uuuuuu   ",
    "   rrrrrr   ",
    " uuuuuuuuuu ",
    "  wwwwwwww  ",
    "  w  ww  w  ",
    "  w yww yw  ",
    "  wwww www  ",
    "   wwwwww   ",
    "   w w w y  ",
    "   wwwwww   ",
  ],
  "queen-carrion": [
    " y   yy   y ",
    " yy yyyy yy ",
    " yyyyrryyyy ",
    "u          u",
    "u gggggggg u",
    "u g  gg  g u",
    "u g rggr g u",
    "u gggggggg u",
    "uu gg  gg uu",
    "uuu gggg uuu",
  ],
};

export function drawPortrait(
  canvas: Canvas,
  look: Look,
  zombie: Zombie,
  { x, y }: Point,
  scale: number,
): void {
  const pixels = new Pixels({ width: PORTRAIT.width * scale, height: PORTRAIT.height * scale });
  FACES[zombie].forEach((row, down) => {
    [...row].forEach((letter, across) => {
      pixels.fill({ x: across * scale, y: down * scale, width: scale, height: scale }, INKS[letter]);
    });
  });
  pixels.draw(canvas, look, x, y);
}
