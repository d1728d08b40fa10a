import {
  type Canvas,
  type Direction,
  hasShades,
  type Look,
  mix,
  opposite,
  pointAt,
  points,
  step,
  type ThumbnailCall,
  Tiles,
} from "ttycade/sdk";
import { isWall } from "../board.ts";
import type { State, Types } from "../types.ts";
import { headTile, paintFood } from "./field.ts";
import { FLOOR } from "./looks.ts";

const SCENE = { width: 7, height: 5 };
const PATH: Direction[] = [
  "right",
  "right",
  "up",
  "up",
  "left",
  "left",
  "up",
  "up",
  "right",
  "right",
  "right",
  "right",
];

/** An open board starts all but empty, so this is a snake on its way to an apple. */
function drawScene(canvas: Canvas, look: Look): void {
  const tiles = Tiles.fit(SCENE, canvas, look);
  let point = { x: 0, y: 4 };
  PATH.forEach((way, at) => {
    tiles.set(point, { color: "green", joins: at > 0 ? [opposite(PATH[at - 1]), way] : [way] });
    point = step(point, way);
  });
  tiles.set(point, headTile(tiles.scale, look, "green", "right", "left"));
  paintFood(tiles, look, step(point, "right", 2));
  tiles.draw(canvas.viewport(tiles));
}

/** The walls and the snake's start. Each pixel stands for a block of cells, and is as bright as its walls. */
function drawMaze(canvas: Canvas, look: Look, { board, head }: State): void {
  // It is better to lose the outermost columns than half of the detail.
  const across = Math.ceil((board.width - 2) / canvas.width);
  const down = Math.max(Math.ceil(board.height / (2 * canvas.height)), Math.ceil(2 * across / 3));
  const size = { width: Math.ceil(board.width / across), height: Math.ceil(board.height / down) };
  const walls: number[] = Array(size.width * size.height).fill(0);
  points(board).forEach(({ x, y }, cell) => {
    if (isWall(board, cell)) walls[Math.floor(y / down) * size.width + Math.floor(x / across)]++;
  });

  const zoom = Math.floor(Math.min(canvas.width / size.width, 2 * canvas.height / size.height));
  const tiles = new Tiles(size, Math.max(1, zoom), look);
  points(size).forEach((point, at) => {
    // Two thin walls that cross in a block make it as bright as it gets.
    const share = Math.min(1, walls[at] / (across + down - 1));
    if (hasShades(look)) tiles.set(point, { color: share > 0 ? mix("surface", "muted", share) : FLOOR[1] });
    else if (share >= 0.5) tiles.set(point, { color: "muted" });
  });
  const { x, y } = pointAt(board, head);
  if (look.colors > 0) tiles.set({ x: Math.floor(x / across), y: Math.floor(y / down) }, { color: "green" });
  tiles.draw(canvas.viewport(tiles));
}

export function thumbnail({ state, canvas, look }: ThumbnailCall<Types>): void {
  if (state.goal) drawMaze(canvas, look, state);
  else drawScene(canvas, look);
}
