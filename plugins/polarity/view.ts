import { type Canvas, clamp, type DrawCall, formatNumber, type Style } from "ttycade/sdk";
import { type Board, FLOOR, itemAt, pointOf } from "./board.ts";
import { drawSnake } from "./body_view.ts";
import { effect, onBeat } from "./effects.ts";
import { HUE, placeOf, shapesOf } from "./looks.ts";
import { chainBonus, ITEM_POINTS } from "./scoring.ts";
import { drawTopLine } from "./top_line.ts";
import type { Types } from "./types.ts";

// The top line needs this much, however narrow the board.
const LEAST_WIDTH = 35;

function drawWall(call: DrawCall<Types>, field: Canvas): void {
  const { state: { endgame }, look } = call;
  const { width, height } = field;
  const fg = effect(call, "crashed") !== undefined ? "bad" : "muted";
  field.box({ x: 0, y: 0, width, height }, { fg });
  // ASCII has one kind of line, and the snake needs it.
  if (look.ascii) {
    for (const y of [0, height - 1]) field.fill({ x: 1, y, width: width - 2, height: 1 }, "#", { fg });
    for (const x of [0, width - 1]) field.fill({ x, y: 1, width: 1, height: height - 2 }, "#", { fg });
  }
  if (!endgame) return;
  const inverse = effect(call, "endgame") !== undefined;
  const style = { fg: HUE[endgame], align: "right", inverse } as const;
  field.text(width - 1, height - 1, ` endgame ${shapesOf(look, endgame).solid}`, style);
}

function drawItems({ state: { board, polarity }, look }: DrawCall<Types>, field: Canvas): void {
  for (let cell = 0; cell < board.cells.length; cell++) {
    const item = itemAt(board, cell);
    if (!item) continue;
    const { x, y } = placeOf(board, cell);
    const edible = item === polarity;
    const style = { fg: HUE[item], bold: edible && look.ascii };
    field.text(x, y, shapesOf(look, item)[edible ? "solid" : "hollow"], style);
  }
}

/** Writes near a cell, but only on bare floor: nothing that matters is ever hidden. */
function writeNear(field: Canvas, board: Board, cell: number, text: string, style: Style): void {
  const span = Math.ceil(text.length / 2);
  const { x, y } = pointOf(board, cell);
  const left = clamp(x - (span >> 1), 1, board.width - 1 - span);
  const row = [y - 1, y + 1, y - 2, y + 2].find((row) => {
    const first = row * board.width + left;
    return row > 0 && row < board.height &&
      board.cells.slice(first, first + span).every((at) => at === FLOOR);
  });
  if (row !== undefined) field.text(2 * left, row, text, style);
}

function drawPoints(call: DrawCall<Types>, field: Canvas): void {
  const { state: { board, tally }, ui: { places } } = call;
  if (effect(call, "chained") !== undefined && tally.chain > 0) {
    const points = formatNumber(ITEM_POINTS + chainBonus(tally.chain));
    writeNear(field, board, places.chained!, `+${points}`, { fg: "yellow", bold: true });
  } else if (effect(call, "ate") !== undefined) writeNear(field, board, places.ate!, `+${ITEM_POINTS}`, {});
}

function drawHit(call: DrawCall<Types>, field: Canvas): void {
  const { state: { board, hit }, look } = call;
  if (hit === null) return;
  const { x, y } = placeOf(board, hit);
  const inverse = effect(call, "crashed") !== undefined && onBeat(call, "crashed");
  field.text(x, y, look.ascii ? "X" : "✖", { fg: "warn", bold: true, inverse });
}

export function draw(call: DrawCall<Types>): void {
  const { state, canvas } = call;
  const { board } = state;
  const size = { width: 2 * board.width - 1, height: board.height };
  const width = Math.min(canvas.width, Math.max(size.width, LEAST_WIDTH));
  const height = Math.min(canvas.height, size.height + 1);
  const frame = canvas.viewport({ width, height });
  const field = frame.region({ x: 0, y: 1, width, height: height - 1 })
    .viewport(size, placeOf(board, state.head));
  drawTopLine(call, frame.region({ x: 1, y: 0, width: width - 2, height: 1 }));
  drawWall(call, field);
  drawPoints(call, field);
  drawItems(call, field);
  drawSnake(call, field);
  drawHit(call, field);
}
