import {
  type Canvas,
  clamp,
  type Direction,
  type DrawCall,
  formatNumber,
  joint,
  mix,
  opposite,
  type Point,
  type Style,
  textWidth,
} from "ttycade/sdk";
import { beside, type Board, bodyCells, FLOOR, itemAt, linkAt, pointOf } from "./board.ts";
import { effect, onBeat } from "./effects.ts";
import { HUE, shapesOf } from "./looks.ts";
import { nextHeading } from "./rules.ts";
import { chainBonus } from "./scoring.ts";
import { drawTopLine } from "./top_line.ts";
import type { Types } from "./types.ts";

function place(board: Board, cell: number): Point {
  const { x, y } = pointOf(board, cell);
  return { x: 2 * x, y };
}

export function draw(call: DrawCall<Types>): void {
  const { state, canvas, look } = call;
  const { board } = state;
  const size = { width: 2 * board.width - 1, height: board.height };
  drawTopLine(call, canvas.region({ x: 1, y: 0, width: canvas.width - 2, height: 1 }));
  const field = canvas.region({ x: 0, y: 1, width: canvas.width, height: canvas.height - 1 }).viewport(
    size,
    place(board, state.head),
  );
  field.box({ x: 0, y: 0, ...size }, { fg: "muted" });
  for (let cell = 0; cell < board.cells.length; cell++) {
    const item = itemAt(board, cell);
    const { x, y } = place(board, cell);
    if (item) {
      field.text(x, y, shapesOf(look, item)[item === state.polarity ? "solid" : "hollow"], { fg: HUE[item] });
    }
  }
  bodyCells(board, state.tail, state.length).forEach((cell, index, body) => {
    const sides = index > 0 ? [opposite(linkAt(board, body[index - 1]))] : [];
    if (cell !== state.head) sides.push(linkAt(board, cell));
    const glyph = cell === state.head ? shapesOf(look, state.polarity).head : joint(sides);
    const { x, y } = place(board, cell);
    field.text(x, y, glyph + (sides.includes("right") ? "━" : ""), { fg: HUE[state.polarity] });
  });
}
