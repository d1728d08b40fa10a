import { pointAt, Tiles } from "ttycade/sdk";
import { BITE_TIME } from "../effects.ts";
import { drawField } from "./field.ts";
import type { Call } from "./looks.ts";
import { drawTopLine } from "./top_line.ts";

// The top line needs this much, however narrow the board.
const LEAST_WIDTH = 38;

export function draw(call: Call): void {
  const { state, ui, canvas, time, look } = call;
  const room = { width: canvas.width, height: canvas.height - 1 };
  const tiles = Tiles.fit(state.board, room, look, { border: true, scrolls: true });
  const width = Math.min(canvas.width, Math.max(tiles.width, LEAST_WIDTH));
  const stage = canvas.viewport({ width, height: Math.min(canvas.height, tiles.height + 1) });
  const window = stage.region({ x: 0, y: 1, width, height: stage.height - 1 });
  const field = window.viewport(tiles, tiles.cellsOf(pointAt(state.board, state.head)));

  const meal = ui.meals.at(-1);
  const biteLeft = meal && !look.reducedMotion ? meal.time + BITE_TIME - time : 0;
  if (biteLeft > 0) call.requestFrame(biteLeft);

  drawTopLine(stage, call, biteLeft > 0, tiles.width > window.width || tiles.height > window.height);
  drawField(field, tiles, call, biteLeft > 0 ? meal!.cell : undefined);
}
