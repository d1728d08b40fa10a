// The well itself: walls, stack, shadow and piece, on a board with one tile to spare on every side.
import { type Canvas, type Color, hasShades, mix, type Point, progress, rgb, Tiles } from "ttycade/sdk";
import { ENDING_TIME } from "../effects.ts";
import { GOALS, isOver, timePlayed } from "../modes.ts";
import { cellsOf, HEIGHT, landed, WIDTH } from "../pieces.ts";
import type { Kind, Well } from "../types.ts";
import { isResting, LOCK_DELAY } from "../well.ts";
import { type Call, COLORS, paintBlock, roleOf, setBlock, WHITE } from "./looks.ts";

export const BOARD = { width: WIDTH + 2, height: HEIGHT + 2 };
/** In milliseconds. */
const FLASH_TIME = 220;
const DANGER_HEIGHT = 16;
const BACKDROP = [rgb(18, 20, 28), rgb(26, 29, 39)];
const RING = ["####", "#  #", "#  #", "####"];

function tileOf({ x, y }: Point): Point {
  return { x: x + 1, y: HEIGHT - y };
}

function visible(cells: Point[]): Point[] {
  return cells.filter(({ y }) => y <= HEIGHT);
}

function kindAt({ rows }: Well, { x, y }: Point): Kind | "G" | undefined {
  const cell = rows[y]?.[x];
  return cell === "." ? undefined : cell as Kind;
}

/** The right wall fills on the way to the goal, and garbage that waits stands by the left. */
function paintWalls({ pixels, scale }: Tiles, { state, look, now }: Call, well: Well): void {
  const width = Math.ceil(scale / 4);
  const floor = (HEIGHT + 1) * scale;
  const bar = (x: number, share: number, color: Color | undefined): void => {
    const height = Math.round(Math.min(1, share) * HEIGHT * scale);
    pixels.fill({ x, y: floor - height, width, height }, color);
  };
  const [left, right] = [scale - width, (WIDTH + 1) * scale];
  const { lines, time } = GOALS[state.mode];
  const wall = well.rows.length >= DANGER_HEIGHT && !isOver(state) ? "warn" : "faint";
  bar(left, 1, wall);
  bar(right, 1, wall);
  bar(right, lines ? well.lines / lines : timePlayed(state, now) / time!, "accent");
  pixels.fill({ x: left, y: floor, width: right + width - left, height: width }, wall);
  const waiting = well.incoming.reduce((sum, each) => sum + each, 0);
  // At the smallest it has to take the wall's place, where without colour only a gap would show.
  bar(Math.max(0, left - width), waiting / HEIGHT, scale === 1 && look.colors === 0 ? undefined : "bad");
}

/** How far each cell is lit up, from 0 to 1, by the last lock: its piece, its trail and the rows it cleared. */
function glowOf({ ui, time, look, requestFrame }: Call, seat: number): (cell: Point) => number {
  const lock = ui.locks[seat];
  const fade = lock && !look.reducedMotion ? 1 - progress(time, lock.time, FLASH_TIME) : 0;
  if (!lock || fade === 0) return () => 0;
  requestFrame(30);
  const cells = cellsOf(lock.piece);
  return ({ x, y }) => {
    if (lock.rows.length > 0) return lock.rows.includes(y) ? 0.8 * fade : 0;
    const above = Math.min(...cells.filter((cell) => cell.x === x && cell.y <= y).map((cell) => y - cell.y));
    return above === 0 ? 0.5 * fade : above < lock.fell ? 0.16 * fade * (1 - above / lock.fell) : 0;
  };
}

function paintShaded(tiles: Tiles, call: Call, seat: number): void {
  const { state, ui, time, now, look } = call;
  const well = state.wells[seat];
  const glow = glowOf(call, seat);
  // A lost game turns to stone, from the floor up.
  const stone = !well.out ? 0 : (HEIGHT + 1) * progress(time, ui.endedAt ?? -Infinity, 0.7 * ENDING_TIME);
  for (let y = 0; y <= HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const kind = kindAt(well, { x, y });
      const color = mix(
        kind ? COLORS[y < stone ? "G" : kind][0] : BACKDROP[x + y & 1],
        WHITE,
        glow({ x, y }),
      );
      if (kind) paintBlock(tiles, tileOf({ x, y }), color);
      else if (y < HEIGHT) tiles.pixels.fill(tiles.pixelsOf(tileOf({ x, y })), color);
    }
  }
  if (isOver(state) && !well.out) return;
  const [color] = COLORS[well.piece.kind];
  for (const cell of visible(cellsOf(landed(well.rows, well.piece)))) {
    const { x, y, width } = tiles.pixelsOf(tileOf(cell));
    const square = (inset: number, share: number): void =>
      tiles.pixels.fill(
        { x: x + inset, y: y + inset, width: width - 2 * inset, height: width - 2 * inset },
        mix(BACKDROP[0], color, share),
      );
    square(0, 0.38);
    if (width > 3) square(1, 0.14);
  }
  // A piece pales as its time to lock runs out.
  const waited = isResting(well) && !look.reducedMotion
    ? progress(now, well.lockAt! - LOCK_DELAY, LOCK_DELAY)
    : 0;
  for (const cell of visible(cellsOf(well.piece))) {
    paintBlock(tiles, tileOf(cell), mix(color, WHITE, 0.45 * waited));
  }
}

function paintPlain(tiles: Tiles, canvas: Canvas, { state, look }: Call, well: Well): void {
  const small = tiles.scale === 1;
  const dot = { glyph: look.ascii ? " ." : " ·", ink: "faint" } as const;
  for (let y = 0; y <= HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const kind = kindAt(well, { x, y });
      if (kind) setBlock(tiles, look, tileOf({ x, y }), kind);
      else if (y < HEIGHT && !small) tiles.set(tileOf({ x, y }), dot);
    }
  }
  if (isOver(state) && !well.out) return;
  const color = roleOf(well.piece.kind, look);
  for (const cell of visible(cellsOf(landed(well.rows, well.piece)))) {
    // Half a cell cannot be shaded, so there the shadow is text, which blocks then cover.
    if (small) canvas.fill(tiles.cellsOf(tileOf(cell)), ":", { fg: color });
    else tiles.set(tileOf(cell), { glyph: look.ascii ? "::" : "░░", shape: RING, ink: color });
  }
  // In ASCII a solid piece would look like the wall.
  const pattern = look.ascii ? "@@" : undefined;
  for (const cell of visible(cellsOf(well.piece))) tiles.set(tileOf(cell), { color, pattern });
}

export function drawWell(canvas: Canvas, call: Call, seat: number, scale: number): void {
  const tiles = new Tiles(BOARD, scale, call.look);
  const well = call.state.wells[seat];
  paintWalls(tiles, call, well);
  if (hasShades(call.look)) paintShaded(tiles, call, seat);
  else paintPlain(tiles, canvas, call, well);
  tiles.draw(canvas);
}
