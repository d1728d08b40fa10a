import { type Canvas, type Direction, type DrawCall, joint, mix, opposite, type Style } from "ttycade/sdk";
import { beside, bodyCells, FLOOR, linkAt } from "./board.ts";
import { effect } from "./effects.ts";
import { HUE, placeOf, shapesOf } from "./looks.ts";
import { hasWon, isOver, nextHeading } from "./rules.ts";
import type { Types } from "./types.ts";

interface Shade {
  style: Style;
  line: "heavy" | "round";
}

const ARROWS = { up: "▴", right: "▸", down: "▾", left: "◂" };
const GOLD: Shade = { style: { fg: "yellow" }, line: "heavy" };

/** For the front half, the third quarter and the last. Few colours give two tones, so the last is thin too. */
function shadesOf({ state, look }: DrawCall<Types>): Shade[] {
  const few = look.colors < 256;
  return (few ? [0, 0.6, 0.6] : [0, 0.25, 0.5]).map((fade, part) => ({
    style: { fg: mix(HUE[state.polarity], "background", fade) },
    line: few && part === 2 ? "round" : "heavy",
  }));
}

/** The glyphs of a segment: its joint, and the link to a neighbour on its right. */
function segment(sides: Direction[], line: Shade["line"], ascii: boolean): string {
  const linked = sides.includes("right");
  if (ascii && line === "round") return linked ? ".." : sides.includes("left") ? "." : ":";
  return joint(sides, line) + (linked ? joint(["left", "right"], line) : "");
}

/** Points where the next step goes, while the neck does not tell: before play, and with a turn waiting. */
function drawArrow({ state }: DrawCall<Types>, field: Canvas): void {
  if (isOver(state) || (state.length > 1 && !state.queue?.length)) return;
  const direction = nextHeading(state);
  const cell = beside(state.board, state.head, direction);
  const { x, y } = placeOf(state.board, cell);
  if (state.board.cells[cell] === FLOOR) field.text(x, y, ARROWS[direction], { fg: HUE[state.polarity] });
}

export function drawSnake(call: DrawCall<Types>, field: Canvas): void {
  const { state, look } = call;
  const { board, head, length, polarity } = state;
  const shades = shadesOf(call);
  // A win turns the snake to gold, from the head down.
  const gilded = hasWon(state) ? effect(call, "won") ?? 1 : 0;
  let behind: Direction[] = [];
  bodyCells(board, state.tail, length).forEach((cell, index) => {
    const { x, y } = placeOf(board, cell);
    const fromHead = (length - 1 - index) / length;
    const shade = fromHead < gilded ? GOLD : shades[fromHead < 0.5 ? 0 : fromHead < 0.75 ? 1 : 2];
    const link = linkAt(board, cell);
    field.text(
      x,
      y,
      segment(cell === head ? behind : [...behind, link], shade.line, look.ascii),
      shade.style,
    );
    if (cell === head) field.text(x, y, shapesOf(look, polarity).head, { bold: true });
    behind = [opposite(link)];
  });
  drawArrow(call, field);
}
