// Paints glass marbles on a wooden board. It is an object with colours of its own, whatever the theme.
import { clamp, type Look, type Point, type Size } from "ttycade/sdk";
import type { Board } from "../board.ts";
import { blend, type Paint, Pixels } from "./pixels.ts";
import { type Mood, type Painter, type Scene, spanOf, type Spot } from "./scene.ts";

const LEAST_PITCH = 5;
const MOST_PITCH = 18;
// The board's outline is cut along this many directions, among them those of both lattices' sides.
const FACETS = 24;

const WHITE = 0xffffff;
const BLACK = 0x000000;
const GOLD = 0xffc83c;
const WALNUT = 0x5c3a21;
// The 256-colour palette has many greys but no dark browns.
const SLATE = 0x3a3a3a;

/** The shadowed and the lit side of a marble. */
const GLASS: Record<Mood, [Paint, Paint]> = {
  plain: [0x1450a8, 0x62c4ff],
  selected: [0x1c9a48, 0xa8ffb0],
  hinted: [0xb83a8c, 0xffa8e0],
  stuck: [0x6a6a72, 0xc0c0c8],
  winner: [0xc07800, 0xffea80],
};

function paintPlank(pixels: Pixels, centres: readonly Point[], margin: number, wood: Paint): void {
  const facets = Array.from({ length: FACETS }, (_, at) => {
    const x = Math.cos(at * 2 * Math.PI / FACETS);
    const y = Math.sin(at * 2 * Math.PI / FACETS);
    return { x, y, reach: Math.max(...centres.map((centre) => centre.x * x + centre.y * y)) + margin };
  });
  const spans = Array.from({ length: pixels.height }, (_, row) => {
    let [left, right] = [0, pixels.width];
    for (const { x, y, reach } of facets) {
      const room = reach - y * (row + 0.5);
      if (x > 0.01) right = Math.min(right, Math.round(room / x));
      else if (x < -0.01) left = Math.max(left, Math.round(room / x));
      else if (room < 0) right = 0;
    }
    return { left, right };
  });
  const inside = (x: number, y: number): boolean => x >= spans[y]?.left && x < spans[y].right;
  spans.forEach(({ left, right }, y) => {
    const grain = blend(wood, BLACK, 0.05 + 0.03 * Math.sin(y * 1.1) + 0.02 * Math.sin(y * 0.37));
    for (let x = left; x < right; x++) {
      if (!inside(x, y + 1) || !inside(x + 1, y)) pixels.put(x, y, blend(wood, BLACK, 0.3));
      else pixels.put(x, y, inside(x, y - 1) && inside(x - 1, y) ? grain : blend(wood, WHITE, 0.12));
    }
  });
}

function paintMarble(pixels: Pixels, centre: Point, radius: number, mood: Mood, height = 0): void {
  const [dark, light] = GLASS[mood];
  const cast = radius * (0.2 + 0.5 * height);
  pixels.disc({ x: centre.x + cast, y: centre.y + cast }, radius, () => BLACK, 0.35);
  pixels.disc(centre, radius, (x, y) => {
    const fromLight = Math.hypot(x / radius + 0.35, y / radius + 0.35);
    const body = blend(light, dark, clamp(fromLight / 1.3, 0, 1));
    return blend(body, WHITE, 0.85 * clamp(1.2 - fromLight / 0.3, 0, 1));
  });
}

function paintHole(pixels: Pixels, spot: Spot, centre: Point, radius: number): void {
  if (spot.target) {
    const half = radius + 0.2;
    const depth = (x: number, y: number): number => half - Math.max(Math.abs(x), Math.abs(y));
    pixels.shape(centre, half, depth, () => GOLD, 0.85);
  }
  const hollow = Math.max(1.3, radius * 0.55);
  pixels.disc(centre, hollow, (x, y) => blend(0x0c0806, 0x2c1e14, clamp((x + y) / hollow, 0, 1)), 0.9);
  if (spot.glow > 0) pixels.disc(centre, radius * (0.4 + 0.5 * spot.glow), () => GOLD, spot.glow);
  if (spot.landing) {
    const thickness = Math.max(1.1, radius / 4);
    pixels.ring(centre, radius - thickness / 2, thickness, GLASS[spot.landing][1]);
  }
}

/** Four corners of a square. */
function paintCursor(pixels: Pixels, centre: Point, reach: number, thickness: number): void {
  pixels.shape(centre, reach, (x, y) => {
    const [near, far] = [Math.min(Math.abs(x), Math.abs(y)), Math.max(Math.abs(x), Math.abs(y))];
    return far < reach && far > reach - thickness && near > reach * 0.4 ? 1 : -1;
  }, () => WHITE);
}

/** An arrowhead on the peg that a hint would take. */
function paintArrow(pixels: Pixels, from: Point, to: Point, radius: number): void {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const unit = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
  const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  const tip = length / 2 - radius;
  const head = Math.max(3, radius * 0.9);
  pixels.shape(middle, tip, (x, y) => {
    const ahead = x * unit.x + y * unit.y;
    const aside = Math.abs(x * unit.y - y * unit.x);
    const shaft = Math.min(Math.max(0.6, radius / 6) - aside, ahead + tip, tip - head / 2 - ahead);
    return Math.max(shaft, Math.min((tip - ahead - aside) * 0.7, ahead - tip + head));
  }, () => WHITE);
}

/** The largest picture that fits, if the terminal can show one. */
export function marblePainter(board: Board, room: Size, look: Look): Painter | undefined {
  const span = spanOf(board);
  const squat = board.lattice === "square" ? 1 : Math.sqrt(3) / 2;
  // A rim of a quarter of a hole is given up only to reach a readable size.
  const fit = (rim: number): number =>
    Math.floor(
      Math.min(room.width / (span.width + 1 + rim), 2 * room.height / (span.height * squat + 1 + rim)),
    );
  let pitch = Math.min(MOST_PITCH, Math.max(fit(0.5), Math.min(fit(0), LEAST_PITCH + 1)));
  if (board.lattice === "triangular") pitch -= pitch % 2;
  if (look.ascii || look.colors < 256 || pitch < LEAST_PITCH) return undefined;

  const drop = Math.round(pitch * squat);
  const margin = pitch * 0.8;
  const width = Math.min(room.width, Math.ceil(span.width * pitch + 2 * margin));
  const height = Math.min(room.height, Math.ceil((span.height * drop + 2 * margin) / 2));
  const diameter = pitch - Math.max(1, Math.round(pitch / 5));
  const radius = diameter / 2;
  // Marbles begin on whole pixels, so that all look alike.
  const left = Math.floor((width - span.width * pitch - diameter) / 2) + radius;
  const top = Math.ceil((2 * height - span.height * drop - diameter) / 2) + radius;
  const centreOf = ({ x, y }: Point): Point => ({ x: left + x * pitch, y: top + y * drop });

  function paintScene(pixels: Pixels, { spots, cursor, flying, hint }: Scene): void {
    paintPlank(pixels, spots.map(centreOf), margin, look.colors > 256 ? WALNUT : SLATE);
    for (const spot of spots) paintHole(pixels, spot, centreOf(spot), radius);
    for (const spot of spots) {
      if (spot.peg) paintMarble(pixels, centreOf(spot), radius, spot.peg);
      else if (spot.remains > 0) paintMarble(pixels, centreOf(spot), radius * spot.remains, "plain");
    }
    if (hint) paintArrow(pixels, centreOf(hint.from), centreOf(hint.to), radius);
    const thickness = Math.max(1, Math.round(pitch / 10));
    if (cursor) paintCursor(pixels, centreOf(cursor), radius + thickness, thickness);
    if (!flying) return;
    const { x, y } = centreOf(flying);
    paintMarble(
      pixels,
      { x, y: y - flying.height * radius },
      radius * (1 + 0.25 * flying.height),
      "selected",
      flying.height,
    );
  }

  return {
    width,
    height,
    pitch: { width: pitch, height: drop / 2 },
    locate: (place) => ({ x: centreOf(place).x, y: centreOf(place).y / 2 }),
    paint(canvas, scene): void {
      const pixels = new Pixels(width, height);
      paintScene(pixels, scene);
      pixels.show(canvas);
    },
  };
}
