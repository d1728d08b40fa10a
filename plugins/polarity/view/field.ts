// The board: floor, wall, items and snake.
import {
  type Canvas,
  clamp,
  formatNumber,
  hasShades,
  type Look,
  mix,
  pointAt,
  type Style,
  type Tile,
  type Tiles,
} from "ttycade/sdk";
import { type Board, FLOOR, ITEM, type Polarity, WALL } from "../board.ts";
import { effect, onBeat } from "../effects.ts";
import { chainBonus, ITEM_POINTS } from "../scoring.ts";
import { type Call, cross, emblem, HUE, shapesOf, tileOf } from "./looks.ts";
import { paintSnake, shadeAt } from "./snake.ts";

const CHEQUERS: Tile[] = [0.4, 0.75].map((share) => ({ color: mix("background", "surface", share) }));

/** What can be eaten is a shape on the floor. What kills is the only whole tile in a full colour. */
export function itemTile(item: Polarity, snake: Polarity, scale: number, look: Look): Tile {
  if (item !== snake) return { color: HUE[item], ...cross(scale) };
  if (scale === 1) return { color: shadeAt(snake, scale, 0) };
  const shape = scale > 3 ? emblem(item, Math.max(3, scale - 2)) : undefined;
  return { shape, glyph: shapesOf(look, item).solid, ink: HUE[item] };
}

function paintCells(tiles: Tiles, call: Call): void {
  const { state: { board, polarity }, look } = call;
  const { scale } = tiles;
  const color = effect(call, "crashed") !== undefined ? "bad" : mix("background", "faint", 0.75);
  const kinds: Record<number, Tile | undefined> = {
    [WALL]: { color, pattern: look.ascii ? ":" : "░" },
    [ITEM.light]: itemTile("light", polarity, scale, look),
    [ITEM.dark]: itemTile("dark", polarity, scale, look),
  };
  // Small steps are far fewer bytes on a bare floor. At scale 1 a plain tint shows where the edges are.
  const tinted = hasShades(look) && (scale === 1 || scale > 4);
  board.cells.forEach((kind, cell) => {
    const point = tileOf(board, cell);
    if (tinted && kind !== WALL) tiles.set(point, CHEQUERS[scale > 1 ? (point.x + point.y) % 2 : 1]);
    if (kinds[kind]) tiles.set(point, kinds[kind]);
  });
}

/** Writes near a cell, but only on bare floor: nothing that matters is ever hidden. */
function writeNear(
  field: Canvas,
  tiles: Tiles,
  board: Board,
  cell: number,
  text: string,
  style: Style,
): void {
  const span = Math.ceil(text.length / tiles.scale);
  const { x, y } = pointAt(board, cell);
  const left = clamp(x - (span >> 1), 1, board.width - 1 - span);
  const row = [y - 1, y + 1, y - 2, y + 2].find((row) => {
    const first = row * board.width + left;
    return row > 0 && row < board.height &&
      board.cells.slice(first, first + span).every((at) => at === FLOOR);
  });
  if (row === undefined) return;
  const place = tiles.cellsOf(tileOf(board, row * board.width + left));
  field.text(place.x + (span * tiles.scale - text.length >> 1), place.y + (place.height >> 1), text, style);
}

function drawPoints(field: Canvas, tiles: Tiles, call: Call): void {
  const { state: { board, tally }, ui: { places } } = call;
  if (effect(call, "chained") !== undefined && tally.chain > 0) {
    const points = formatNumber(ITEM_POINTS + chainBonus(tally.chain));
    writeNear(field, tiles, board, places.chained!, `+${points}`, { fg: "yellow", bold: true });
  } else if (effect(call, "ate") !== undefined) {
    writeNear(field, tiles, board, places.ate!, `+${ITEM_POINTS}`, {});
  }
}

function paintHit(tiles: Tiles, call: Call): void {
  const { board, hit } = call.state;
  if (hit === null) return;
  const flashes = effect(call, "crashed") !== undefined && !onBeat(call, "crashed");
  const mark = tiles.scale === 2 ? { glyph: call.look.ascii ? "XX" : "✕✕" } : cross(tiles.scale);
  tiles.set(tileOf(board, hit), {
    ...mark,
    ...flashes ? { color: "background", ink: "warn" } : { color: "warn" },
  });
}

export function drawField(field: Canvas, tiles: Tiles, call: Call): void {
  paintCells(tiles, call);
  paintSnake(tiles, call);
  paintHit(tiles, call);
  tiles.draw(field);
  // At scale 1 a character would hide the tile above or below it too.
  if (tiles.scale > 1) drawPoints(field, tiles, call);
}
