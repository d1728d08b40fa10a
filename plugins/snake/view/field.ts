// The board: floor, walls, food and snake.
import {
  type Canvas,
  contains,
  type Direction,
  hasShades,
  type Look,
  mix,
  opposite,
  type Point,
  pointAt,
  progress,
  type Role,
  type Size,
  step,
  type Tile,
  type Tiles,
} from "ttycade/sdk";
import { isFree, isWall, linkAt, neighbor, NOWHERE } from "../board.ts";
import { ENDING_TIME, undigested } from "../effects.ts";
import { bodyOf } from "../rules.ts";
import { type Call, CROSS, EYES, FLOOR, glyphsOf } from "./looks.ts";

function endingColor({ state: { phase } }: Call): "yellow" | "bad" | undefined {
  return phase === "won" ? "yellow" : phase === "lost" ? "bad" : undefined;
}

function paintFrame({ pixels, scale, border }: Tiles, board: Size): void {
  const [side, lid] = [border.width * scale, border.height * scale];
  const [width, height] = [board.width * scale + 2 * side, board.height * scale + 2 * lid];
  for (const y of [0, height - lid]) pixels.fill({ x: 0, y, width, height: lid }, "faint");
  for (const x of [0, width - side]) pixels.fill({ x, y: 0, width: side, height }, "faint");
}

function paintGround(tiles: Tiles, { state: { board, goal }, look }: Call): void {
  const wall: Tile = { color: "faint", pattern: glyphsOf(look).wall };
  const floors = FLOOR.map((color): Tile => ({ color }));
  // Small steps are far fewer bytes on a bare floor. At scale 1 a plain tint shows where the edges are.
  const tinted = hasShades(look) && (tiles.scale === 1 || tiles.scale > 4);
  const isMaze = goal !== undefined;
  for (let y = 0; (isMaze || tinted) && y < board.height; y++) {
    for (let x = 0; x < board.width; x++) {
      if (isWall(board, y * board.width + x)) tiles.set({ x, y }, wall);
      else if (tinted) tiles.set({ x, y }, floors[tiles.scale > 1 ? (x + y) % 2 : 1]);
    }
  }
  if (board.wrap) return;
  // A tile at a time takes most of a frame's work, and only the pattern of a wall without colour needs it.
  if (look.colors > 0) return paintFrame(tiles, board);
  for (let x = -1; x <= board.width; x++) for (const y of [-1, board.height]) tiles.set({ x, y }, wall);
  for (let y = 0; y < board.height; y++) for (const x of [-1, board.width]) tiles.set({ x, y }, wall);
}

/** A dashed line around a board whose edges are joined. */
function drawOpenEdges(field: Canvas, tiles: Tiles, { state: { board }, look }: Call): void {
  const { across, down } = glyphsOf(look).openEdge;
  const floor = tiles.pixelsOf({ x: 0, y: 0 });
  const [left, right] = [floor.x - 1, floor.x + board.width * tiles.scale];
  const [top, bottom] = [(floor.y >> 1) - 1, floor.y + board.height * tiles.scale + 1 >> 1];
  const [width, height] = [right - left + 1, bottom - top + 1];
  const style = { fg: "muted" } as const;
  field.box({ x: left, y: top, width, height }, style);
  for (const y of [top, bottom]) field.fill({ x: left + 1, y, width: width - 2, height: 1 }, across, style);
  for (const x of [left, right]) field.fill({ x, y: top + 1, width: 1, height: height - 2 }, down, style);
}

export function paintFood(tiles: Tiles, look: Look, point: Point): void {
  const { scale, pixels } = tiles;
  if (scale < 3 || look.ascii) return tiles.set(point, { glyph: glyphsOf(look).food, ink: "red" });
  // An apple: a square without its corners, and where there is room a leaf and a gleam.
  const { x, y } = tiles.pixelsOf(point);
  const side = scale > 4 ? scale - 1 : scale;
  const corner = side > 7 ? 2 : side > 3 ? 1 : 0;
  for (let cut = 0; cut <= corner; cut++) {
    const rest = corner - cut;
    pixels.fill({ x: x + cut, y: y + rest, width: side - 2 * cut, height: side - 2 * rest }, "red");
  }
  if (side < 5 || !hasShades(look)) return;
  pixels.set(x + corner, y + corner, mix("red", "text", 0.6));
  pixels.fill({ x: x + (side >> 1), y, width: 2, height: 1 }, "green");
}

/** How many cells, from the head back, the last colour of a finished game has spread over. */
function endingReach({ state, ui, time, look }: Call): number {
  if (ui.endedAt === undefined || look.reducedMotion) return state.length;
  // It stops short of the results, so that the whole snake is seen in that colour.
  return Math.ceil(state.length * progress(time, ui.endedAt, ENDING_TIME * 0.7));
}

export function headTile(scale: number, look: Look, skin: Role, facing: Direction, neck?: Direction): Tile {
  // Where the head is too small for eyes, it stands out by its colour.
  const color = scale > 4 ? mix(skin, "text", 0.4) : skin === "green" ? "text" : skin;
  const joins = scale > 5 ? neck ? [neck] : [] : undefined;
  return { color, joins, shape: EYES[facing], glyph: glyphsOf(look).heads[facing] };
}

function paintSnake(tiles: Tiles, call: Call, biting: boolean): void {
  const { state, ui, look } = call;
  const { board } = state;
  const meals = new Set(undigested(state, ui).map((meal) => meal.cell));
  const endingFrom = state.length - endingReach(call);
  const ending = endingColor(call);
  const headSkin = ending ?? (biting ? "yellow" : "green");
  const facing = state.turns[0] ?? state.heading;

  let behind: Direction | undefined;
  bodyOf(state).forEach((cell, index) => {
    const point = pointAt(board, cell);
    if (cell === state.head) return tiles.set(point, headTile(tiles.scale, look, headSkin, facing, behind));
    const ahead = linkAt(board, cell);
    // A line that runs through the tail's cell seldom has to be redrawn.
    behind ??= tiles.scale === 2 ? opposite(ahead) : ahead;
    const color = ending && index >= endingFrom ? ending : meals.has(cell) ? "yellow" : "green";
    tiles.set(point, { color, joins: [behind, ahead] });
    behind = opposite(ahead);
  });
}

function paintCrumbs(tiles: Tiles, { state: { board, food }, look }: Call, cell: number): void {
  for (const vertical of ["up", "down"] as const) {
    for (const horizontal of ["left", "right"] as const) {
      const point = step(step(pointAt(board, cell), vertical), horizontal);
      const there = point.y * board.width + point.x;
      if (!contains(board, point) || !isFree(board, there) || there === food) continue;
      tiles.set(point, { glyph: glyphsOf(look).crumb, ink: "yellow" });
    }
  }
}

function paintCrash(tiles: Tiles, { state: { board, head, heading }, look }: Call): void {
  const hit = neighbor(board, head, heading);
  const point = hit === NOWHERE ? step(pointAt(board, head), heading) : pointAt(board, hit);
  tiles.set(point, { color: "warn", shape: CROSS, glyph: glyphsOf(look).crash });
}

/** `bite` is the cell of a meal that has only just been eaten. */
export function drawField(field: Canvas, tiles: Tiles, call: Call, bite?: number): void {
  const { state: { board, food, phase }, look } = call;
  paintGround(tiles, call);
  // At scale 1 a crumb would pass for food.
  if (bite !== undefined && tiles.scale > 1) paintCrumbs(tiles, call, bite);
  if (food !== NOWHERE) paintFood(tiles, look, pointAt(board, food));
  paintSnake(tiles, call, bite !== undefined);
  if (phase === "lost") paintCrash(tiles, call);
  tiles.draw(field);
  if (board.wrap && tiles.scale > 1) drawOpenEdges(field, tiles, call);
}
