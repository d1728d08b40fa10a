import { type DrawCall, formatTime, joint, opposite } from "ttycade/sdk";
import { linkAt, pointOf } from "./board.ts";
import { bodyOf, type Rules } from "./rules.ts";

const HEADS = { up: "▲", right: "▶", down: "▼", left: "◀" };

export function draw({ state, canvas, now }: DrawCall<Rules>): void {
  const { board } = state;
  const size = { width: 2 * board.width + 3, height: board.height + 2 };
  const place = (cell: number): [number, number] => {
    const { x, y } = pointOf(board, cell);
    return [2 * x + 2, y + 1];
  };
  const [x, y] = place(state.head);
  canvas.text(1, 0, `Length ${state.length}`);
  canvas.text(canvas.width - 3, 0, formatTime(now), { align: "right", fg: "muted" });
  const field = canvas.region({ x: 0, y: 1, width: canvas.width, height: canvas.height - 1 })
    .viewport(size, { x, y });
  field.box({ x: 0, y: 0, ...size }, { fg: "muted" });
  if (state.food >= 0) field.text(...place(state.food), "●", { fg: "red" });
  bodyOf(state).forEach((cell, index, body) => {
    const sides = index > 0 ? [opposite(linkAt(board, body[index - 1]))] : [];
    if (cell !== state.head) sides.push(linkAt(board, cell));
    const glyph = cell === state.head ? HEADS[state.turns[0] ?? state.heading] : joint(sides);
    field.text(...place(cell), glyph + (sides.includes("right") ? "━" : ""), { fg: "green" });
  });
}
