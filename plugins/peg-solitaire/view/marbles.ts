// Paints glass marbles on a wooden board. It is an object with colours of its own, whatever the theme.
import {
  type Canvas,
  clamp,
  type Color,
  hasShades,
  type Look,
  mix,
  type Point,
  rgb,
  type Size,
} from "ttycade/sdk";
import type { Board } from "../board.ts";
import { createMemo } from "./memo.ts";
import { Painting } from "./painting.ts";
import type { Mood, Painter, Scene, Spot } from "./scene.ts";
import { survey } from "./survey.ts";

const LEAST_PITCH = 5;
const MOST_PITCH = 18;
// The board's outline is cut along this many directions, among them those of both lattices' sides.
const FACETS = 24;
// A selected marble hovers, so that more than its colour tells.
const LIFT = 0.35;

const WHITE = rgb(255, 255, 255);
const BLACK = rgb(0, 0, 0);
const GOLD = rgb(255, 200, 60);
const WALNUT = rgb(92, 58, 33);
// The 256-colour palette has many greys but no dark browns.
const SLATE = rgb(58, 58, 58);

/** The shadowed and the lit side of a marble. */
const GLASS: Record<Mood, [Color, Color]> = {
  plain: [rgb(8, 76, 196), rgb(96, 208, 255)],
  selected: [rgb(28, 154, 72), rgb(168, 255, 176)],
  hinted: [rgb(184, 58, 140), rgb(255, 168, 224)],
  stuck: [rgb(106, 106, 114), rgb(192, 192, 200)],
  winner: [rgb(192, 120, 0), rgb(255, 234, 128)],
};

// The layers of the picture, from the bottom. Each is painted again only when it or one below it changes.
const lastPlank = createMemo<Painting>();
const lastHoles = createMemo<Painting>();
const lastMarbles = createMemo<Painting>();

function holeLook({ target, landing, glow }: Spot): string {
  return target || landing || glow > 0 ? `${target} ${landing} ${glow}` : "";
}

function endsRow({ y }: Spot, at: number, spots: readonly Spot[]): boolean {
  return spots[at - 1]?.y !== y || spots[at + 1]?.y !== y;
}

function paintPlank(pixels: Painting, centres: readonly Point[], margin: number, wood: Color): void {
  const facets = Array.from({ length: FACETS }, (_, at) => {
    const x = Math.cos(at * 2 * Math.PI / FACETS);
    const y = Math.sin(at * 2 * Math.PI / FACETS);
    return { x, y, reach: Math.max(...centres.map((centre) => centre.x * x + centre.y * y)) + margin };
  });
  const spans = Array.from({ length: pixels.height }, (_, row) => {
    let left = 0;
    let right = pixels.width;
    for (let at = 0; at < FACETS; at++) {
      const { x, y, reach } = facets[at];
      const room = reach - y * (row + 0.5);
      if (x > 0.01) right = Math.min(right, Math.round(room / x));
      else if (x < -0.01) left = Math.max(left, Math.round(room / x));
      else if (room < 0) right = 0;
    }
    return { left, right };
  });
  const lit = mix(wood, WHITE, 0.12);
  const shaded = mix(wood, BLACK, 0.3);
  const nothing = { left: 0, right: 0 };
  spans.forEach(({ left, right }, y) => {
    const grain = mix(wood, BLACK, 0.05 + 0.03 * Math.sin(y * 1.1) + 0.02 * Math.sin(y * 0.37));
    const above = spans[y - 1] ?? nothing;
    const below = spans[y + 1] ?? nothing;
    for (let x = left; x < right; x++) {
      if (x < below.left || x >= below.right || x === right - 1) pixels.put(x, y, shaded);
      else pixels.put(x, y, x < above.left || x >= above.right || x === left ? lit : grain);
    }
  });
}

function paintMarble(pixels: Painting, ground: Point, size: number, mood: Mood, height = 0): void {
  const [dark, light] = GLASS[mood];
  const cast = size * (0.2 + 0.3 * height);
  pixels.disc({ x: ground.x + cast, y: ground.y + cast }, size, () => BLACK, 0.35);
  const centre = { x: ground.x, y: ground.y - height * size };
  const radius = size * (1 + height / 4);
  pixels.disc(centre, radius, (x, y) => {
    const fromLight = Math.hypot(x / radius + 0.35, y / radius + 0.35);
    const body = mix(light, dark, clamp(fromLight / 1.3, 0, 1));
    return mix(body, WHITE, 0.85 * clamp(1.2 - fromLight / 0.3, 0, 1));
  });
}

function lineWidth(radius: number): number {
  return Math.max(1, Math.floor(radius / 3.5));
}

function paintHole(pixels: Painting, spot: Spot, centre: Point, radius: number): void {
  if (spot.target) {
    const thickness = lineWidth(radius);
    pixels.shape(
      centre,
      radius + thickness,
      (x, y) => {
        const out = Math.max(Math.abs(x), Math.abs(y)) - radius;
        return out > 0 && out < thickness ? 1 : -1;
      },
      () => GOLD,
      0.85,
    );
  }
  const hollow = Math.max(1.3, radius * 0.55);
  pixels.disc(
    centre,
    hollow,
    (x, y) => mix(rgb(12, 8, 6), rgb(44, 30, 20), clamp((x + y) / hollow, 0, 1)),
    0.9,
  );
  if (spot.glow > 0) pixels.disc(centre, radius * (0.4 + 0.5 * spot.glow), () => GOLD, spot.glow);
  if (spot.landing) {
    const thickness = Math.max(1.1, radius / 4);
    pixels.ring(centre, radius - thickness / 2, thickness, GLASS[spot.landing][1]);
  }
}

/** Four corners of a square. */
function paintCursor(pixels: Painting, centre: Point, radius: number): void {
  const thickness = lineWidth(radius);
  const reach = radius + thickness;
  pixels.shape(centre, reach, (x, y) => {
    const near = Math.min(Math.abs(x), Math.abs(y));
    const far = Math.max(Math.abs(x), Math.abs(y));
    return far < reach && far > reach - thickness && near > reach * 0.4 ? 1 : -1;
  }, () => WHITE);
}

/** An arrowhead on the peg that a hint would take. */
function paintArrow(pixels: Painting, from: Point, to: Point, radius: number): void {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const unit = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
  const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  const tip = radius * 0.62;
  pixels.disc(middle, radius, () => BLACK, 0.45);
  pixels.shape(middle, radius + 1, (x, y) => {
    const ahead = x * unit.x + y * unit.y;
    return ahead + Math.abs(x * unit.y - y * unit.x) < tip && ahead > -tip * 0.7 ? 1 : -1;
  }, () => WHITE);
}

/** The largest scale at which the marbles fit, in pixels. `drop` is from one row to the next. */
function fitScale(board: Board, room: Size): Record<"pitch" | "drop" | "diameter", number> | undefined {
  const { span } = survey(board);
  const square = board.lattice === "square";
  // Rows that lie half a hole apart need an even pitch.
  for (let pitch = MOST_PITCH; pitch >= LEAST_PITCH; pitch -= square ? 1 : 2) {
    const drop = square ? pitch : Math.round(pitch * Math.sqrt(3) / 2);
    const diameter = pitch - Math.round(pitch / 5);
    // The rim is given up only to reach a readable size.
    const ends = diameter + (pitch > LEAST_PITCH + 1 ? pitch : 1);
    if (span.width * pitch + ends <= room.width && span.height * drop + ends <= 2 * room.height) {
      return { pitch, drop, diameter };
    }
  }
  return undefined;
}

/** The largest picture that fits, if the terminal can show one. It leaves a row for labels where it can. */
export function marblePainter(board: Board, room: Size, look: Look): Painter | undefined {
  const scale = fitScale(board, room);
  if (!scale || !hasShades(look)) return undefined;
  const { pitch, drop, diameter } = scale;
  const { span } = survey(board);
  const margin = pitch * 0.8;
  const width = Math.min(room.width, Math.ceil(span.width * pitch + 2 * margin));
  const rows = span.height * drop + diameter + 2 <= 2 * (room.height - 1) ? room.height - 1 : room.height;
  const height = Math.min(rows, Math.ceil((span.height * drop + 2 * margin) / 2));
  const radius = diameter / 2;
  // Marbles begin on whole pixels, so that all look alike.
  const left = Math.floor((width - span.width * pitch - diameter) / 2) + radius;
  const top = Math.floor((2 * height - span.height * drop - diameter) / 2) + radius;
  const centreOf = ({ x, y }: Point): Point => ({ x: left + x * pitch, y: top + y * drop });
  const wood = look.colors > 256 ? WALNUT : SLATE;

  function plank(spots: readonly Spot[]): Painting {
    const pixels = new Painting(width, height);
    paintPlank(pixels, spots.filter(endsRow).map(centreOf), margin, wood);
    return pixels;
  }

  function withHoles(below: Painting, spots: readonly Spot[]): Painting {
    const pixels = below.copy();
    for (const spot of spots) {
      const centre = centreOf(spot);
      pixels.figure(holeLook(spot), centre, () => paintHole(pixels, spot, centre, radius));
    }
    return pixels;
  }

  function withMarbles(below: Painting, spots: readonly Spot[]): Painting {
    const pixels = below.copy();
    for (const spot of spots) {
      const { peg } = spot;
      if (!peg) continue;
      const centre = centreOf(spot);
      pixels.figure(
        peg,
        centre,
        () => paintMarble(pixels, centre, radius, peg, peg === "selected" ? LIFT : 0),
      );
    }
    return pixels;
  }

  /** All that keeps still from one frame to the next. */
  function stillLife(spots: readonly Spot[]): Painting {
    const plankKey = `${width} ${height} ${pitch} ${wood} ${board.lattice} ${survey(board).outline}`;
    const holesKey = `${plankKey} ${spots.map(holeLook)}`;
    const marblesKey = `${holesKey} ${spots.map(({ peg }) => peg)}`;
    const bare = lastPlank(plankKey, () => plank(spots));
    const drilled = lastHoles(holesKey, () => withHoles(bare, spots));
    return lastMarbles(marblesKey, () => withMarbles(drilled, spots));
  }

  function paint(canvas: Canvas, { spots, cursor, flying, hint }: Scene): void {
    const pixels = stillLife(spots).copy();
    const taken = spots.find(({ peg, remains }) => !peg && remains > 0);
    if (taken) paintMarble(pixels, centreOf(taken), radius * taken.remains, "plain");
    if (hint) paintArrow(pixels, centreOf(hint.from), centreOf(hint.to), radius);
    if (cursor) paintCursor(pixels, centreOf(cursor), radius);
    if (flying) paintMarble(pixels, centreOf(flying), radius, "selected", flying.height);
    pixels.draw(canvas, look);
  }

  return {
    width,
    height,
    pitch: { width: pitch, height: drop / 2 },
    clearance: pitch + 1,
    locate: ({ x, y }) => ({ x: left + x * pitch, y: (top + y * drop) / 2 }),
    paint,
  };
}
