// The board without its snakes: walls, floor, hazard and food.
import { type Canvas, type Color, hasShades, mix, type Pixels, type Point, type Rect } from "ttycade/sdk";
import { type Layout, middleOf, squareOf, tileOf } from "./layout.ts";
import { type Call, colorOf, glyphsOf } from "./looks.ts";

export const FLOOR = [mix("background", "surface", 0.5), mix("background", "surface", 0.8)];
const HAZARD = [mix("background", "bad", 0.2), mix("background", "bad", 0.25)];

export function inset({ x, y, width, height }: Rect, across: number, down = across): Rect {
  return { x: x + across, y: y + down, width: width - 2 * across, height: height - 2 * down };
}

function wallColor({ state }: Call): Color {
  return state.winner === null ? "faint" : colorOf(state.winner);
}

function paintWalls(pixels: Pixels, call: Call, { floor }: Layout): void {
  const { x, y, width, height } = inset(floor, -1);
  const color = wallColor(call);
  // An edge that leads to the opposite one is dashed.
  const dash = call.state.rules === "wrapped" ? 2 : Math.max(width, height);
  for (let at = 0; at < width; at += 2 * dash) {
    for (const row of [y, y + height - 1]) {
      pixels.fill({ x: x + at, y: row, width: Math.min(dash, width - at), height: 1 }, color);
    }
  }
  for (let at = 0; at < height; at += 2 * dash) {
    for (const column of [x, x + width - 1]) {
      pixels.fill({ x: column, y: y + at, width: 1, height: Math.min(dash, height - at) }, color);
    }
  }
}

export function paintGround(pixels: Pixels, call: Call, layout: Layout): void {
  const { state } = call;
  const { scale, floor } = layout;
  const paint = ({ x, y }: Point, color: Color): void =>
    pixels.fill({
      x: floor.x + x * scale,
      y: floor.y + y * scale,
      width: Math.min(scale, floor.width - x * scale),
      height: Math.min(scale, floor.height - y * scale),
    }, color);
  paintWalls(pixels, call, layout);
  pixels.fill(floor, FLOOR[0]);
  // At one pixel a cell, a chessboard would only be noise.
  for (let y = 0; y < state.height && scale > 1; y++) {
    for (let x = 1 - y % 2; x < state.width; x += 2) paint({ x, y }, FLOOR[1]);
  }
  for (const cell of state.hazards) paint(cell, HAZARD[scale > 1 ? (cell.x + cell.y) % 2 : 0]);
  for (const cell of layout.tiled ? [] : state.food) {
    const square = inset(squareOf(layout, cell), scale > 6 ? 1 : 0);
    // Two bars that cross make a square without its corners.
    const corner = scale > 1 ? 1 : 0;
    pixels.fill(inset(square, corner, 0), "red");
    pixels.fill(inset(square, 0, corner), "red");
    if (scale > 4) {
      pixels.fill({ x: square.x + 1, y: square.y + 1, width: 1, height: 1 }, mix("red", "text", 0.6));
    }
  }
}

/** What a tiled layout shows with characters. */
export function drawGround(field: Canvas, call: Call, layout: Layout): void {
  const { state, look } = call;
  if (!hasShades(look)) {
    const { width, height } = field;
    const [across, down] = glyphsOf(look)[state.rules === "wrapped" ? "openEdges" : "walls"];
    const style = { fg: wallColor(call) };
    field.box(field.bounds, style);
    for (const x of look.ascii ? [0, width - 1] : []) field.fill({ x, y: 0, width: 1, height }, "+", style);
    for (const y of [0, height - 1]) field.fill({ x: 1, y, width: width - 2, height: 1 }, across, style);
    for (const x of [0, width - 1]) field.fill({ x, y: 1, width: 1, height: height - 2 }, down, style);
  }
  for (const cell of hasShades(look) ? [] : state.hazards) {
    field.fill(tileOf(layout, cell), glyphsOf(look).hazard, { fg: "bad" });
  }
  for (const cell of state.food) {
    const { x, y } = middleOf(layout, cell);
    field.text(x, y, look.ascii ? "()" : "●", { fg: "red", bold: look.ascii });
  }
}
