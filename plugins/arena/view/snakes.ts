// The snakes, as pixels or as characters.
import {
  type Canvas,
  clamp,
  type Color,
  contains,
  type Direction,
  DIRECTIONS,
  hasShades,
  joint,
  mix,
  opposite,
  type Pixels,
  type Point,
  type Rect,
  samePoint,
  step,
  type Style,
} from "ttycade/sdk";
import { ahead, includes, living } from "../step.ts";
import type { View } from "../types.ts";
import { FLOOR, inset } from "./ground.ts";
import { type Layout, middleOf, squareOf, tileOf } from "./layout.ts";
import { type Call, colorOf, glyphsOf, skinOf, solid } from "./looks.ts";

/** For how many steps a dead snake's outline stays, and the mark where it died. */
const GHOST_STEPS = 4;
const MARK_STEPS = 12;

interface Segment {
  cell: Point;
  /** Toward the segments before and after it. */
  links: Direction[];
}

/** The cells of a snake that are on the board, head last. */
function segmentsOf(state: View, seat: number): Segment[] {
  const cells = state.snakes[seat].body.filter((cell, at, body) =>
    at === 0 || !samePoint(cell, body[at - 1])
  );
  return cells.map((cell, at) => ({
    cell,
    links: DIRECTIONS.filter((way) =>
      [cells[at - 1], cells[at + 1]].some((next) => next && samePoint(ahead(state, cell, way), next))
    ),
  })).filter(({ cell }) => contains(state, cell)).reverse();
}

function seatsDeadWithin({ snakes, step }: View, steps: number): number[] {
  return snakes.flatMap(({ death }, seat) => death && step - death.step < steps ? [seat] : []);
}

function livingSeats({ snakes }: View): number[] {
  return snakes.flatMap(({ death }, seat) => death ? [] : [seat]);
}

/** A person sees a turn as soon as it is typed. */
function facing({ state, seat: viewer }: Call, seat: number): Direction {
  return (seat === viewer ? state.orders?.turns[0] : undefined) ?? state.snakes[seat].heading;
}

/** A square, drawn out by some pixels on one side. */
function stretched(square: Rect, way: Direction, by: number): Rect {
  const { x, y } = step(square, way, by);
  const [width, height] = [square.width + Math.abs(x - square.x), square.height + Math.abs(y - square.y)];
  return { x: Math.min(x, square.x), y: Math.min(y, square.y), width, height };
}

function paintBody(pixels: Pixels, layout: Layout, segments: Segment[], color: Color, spine?: Color): void {
  const { scale, thickness } = layout;
  for (const { cell, links } of segments) {
    const square = squareOf(layout, cell);
    pixels.fill(square, color);
    for (const way of links) pixels.fill(stretched(square, way, scale - thickness), color);
  }
  if (spine === undefined) return;
  for (const { cell, links } of segments) {
    const middle = inset(squareOf(layout, cell), thickness >> 1);
    // Where coils touch, a line shows which way the body runs. Elsewhere a spot is enough.
    pixels.fill(middle, spine);
    for (const way of scale === thickness ? links : []) pixels.fill(stretched(middle, way, 1), spine);
  }
}

function headColor(seat: number): Color {
  return mix(colorOf(seat), "text", 0.5);
}

function spineColor(seat: number): Color {
  return mix(colorOf(seat), "background", 0.25);
}

export function paintSnakes(pixels: Pixels, call: Call, layout: Layout): void {
  const { state } = call;
  const { thickness } = layout;
  for (const seat of seatsDeadWithin(state, GHOST_STEPS)) {
    paintBody(pixels, layout, segmentsOf(state, seat), mix(colorOf(seat), "background", 0.7));
  }
  for (const seat of layout.tiled ? [] : livingSeats(state)) {
    paintBody(
      pixels,
      layout,
      segmentsOf(state, seat),
      colorOf(seat),
      thickness > 1 ? spineColor(seat) : undefined,
    );
    const head = squareOf(layout, state.snakes[seat].body[0]);
    pixels.fill(head, headColor(seat));
    if (thickness < 5) continue;
    const way = facing(call, seat);
    const brow = step(inset(head, thickness >> 1), way, (thickness >> 1) - 1);
    const side = DIRECTIONS[(DIRECTIONS.indexOf(way) + 1) % 4];
    for (const eye of [side, opposite(side)]) {
      pixels.fill({ ...step(brow, eye, (thickness >> 1) - 1), width: 1, height: 1 }, FLOOR[0]);
    }
  }
}

function drawTiles(field: Canvas, call: Call, layout: Layout, seat: number): void {
  const rich = hasShades(call.look);
  for (const { cell, links } of segmentsOf(call.state, seat)) {
    const tile = tileOf(layout, cell);
    if (!rich) field.fill(tile, skinOf(seat), solid(seat));
    else {
      const spine = joint(links, "round") + (links.includes("right") ? "─" : " ");
      field.text(tile.x, tile.y, spine, { fg: spineColor(seat), bg: colorOf(seat) });
    }
  }
}

/** A head carries its snake's number, and an arrow where it is too small for eyes. */
function drawHead(field: Canvas, call: Call, layout: Layout, seat: number): void {
  const { state, look } = call;
  const [head] = state.snakes[seat].body;
  const way = facing(call, seat);
  // Among patterns, a head stands out by being unlike the body.
  const plain: Style = { fg: "text", inverse: look.colors > 0, bold: true };
  const style = hasShades(look) ? { fg: FLOOR[0], bg: headColor(seat), bold: true } : plain;
  const arrow = glyphsOf(look).arrows[way];
  const label = way === "left" ? `${arrow}${seat + 1}` : `${seat + 1}${arrow}`;
  const { x, y } = middleOf(layout, head);
  if (layout.tiled) {
    field.fill(tileOf(layout, head), " ", style);
    field.text(x, y, label, style);
  } else if (layout.thickness === 3) field.text(way === "left" ? x - 1 : x, y, label, style);
  else if (layout.thickness > 3) {
    // On the neck's side of the eyes.
    const brow = step(inset(squareOf(layout, head), layout.thickness >> 1), opposite(way));
    const top = squareOf(layout, head).y;
    const row = clamp(brow.y + (way === "up" ? 1 : 0) >> 1, top + 1 >> 1, (top + layout.thickness >> 1) - 1);
    field.text(brow.x, row, `${seat + 1}`, style);
  }
}

/** What is drawn with characters, over the pixels. */
export function drawSnakes(field: Canvas, call: Call, layout: Layout): void {
  const { state, look } = call;
  for (const seat of hasShades(look) ? [] : seatsDeadWithin(state, GHOST_STEPS)) {
    for (const { cell } of segmentsOf(state, seat)) {
      field.fill(tileOf(layout, cell), skinOf(seat), { fg: colorOf(seat), dim: true });
    }
  }
  for (const seat of livingSeats(state)) {
    if (layout.tiled) drawTiles(field, call, layout, seat);
    drawHead(field, call, layout, seat);
  }
  // A mark would hide what is under it, so in play it keeps off the living. At one pixel a cell it hides two.
  const playing = state.phase === "playing";
  for (const seat of playing && layout.scale === 1 ? [] : seatsDeadWithin(state, MARK_STEPS)) {
    const { body: [head], death } = state.snakes[seat];
    const covers = includes(state.food, head) || living(state).some(({ body }) => includes(body, head));
    if (covers && death!.step < state.step) continue;
    const { x, y } = middleOf(layout, head);
    const { crash } = glyphsOf(look);
    const style = { fg: "warn", bg: FLOOR[0], inverse: true, bold: true } as const;
    const inside = head.x >= 0 && head.x < state.width;
    if (!inside || layout.scale === 1) field.text(x, y, crash, style);
    else if (layout.tiled) field.text(x, y, crash + crash, style);
    else field.text(x - 1, y, ` ${crash} `, style);
  }
}
