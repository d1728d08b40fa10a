import {
  type Canvas,
  type Color,
  contains,
  type Direction,
  type DrawCall,
  formatNumber,
  formatTime,
  joint,
  opposite,
  type Point,
  progress,
  step,
} from "ttycade/sdk";
import { type Board, isFree, linkAt, neighbor, NOWHERE, pointOf } from "./board.ts";
import { BITE_TIME, ENDING_TIME, undigested } from "./effects.ts";
import { bodyOf } from "./rules.ts";
import type { Snake } from "./types.ts";

type Call = DrawCall<Snake>;

const UNICODE = {
  heads: { up: "▲", right: "►", down: "▼", left: "◄" },
  arrows: { up: "↑", right: "→", down: "↓", left: "←" },
  food: "●",
  crumb: "•",
  crash: "✕",
  openEdge: { across: "╌", down: "╎" },
};

const ASCII: typeof UNICODE = {
  heads: { up: "^", right: ">", down: "v", left: "<" },
  arrows: { up: "^", right: ">", down: "v", left: "<" },
  food: "@",
  crumb: "*",
  crash: "X",
  openEdge: { across: ".", down: ":" },
};

function glyphsOf({ look }: Call): typeof UNICODE {
  return look.ascii ? ASCII : UNICODE;
}

/** Where a point of the board is drawn. The walls lie one cell beyond its edges. */
function project({ x, y }: Point): Point {
  return { x: 2 * x + 2, y: y + 1 };
}

function placeOf(board: Board, cell: number): Point {
  return project(pointOf(board, cell));
}

function endingColor({ state: { phase } }: Call): Color | undefined {
  return phase === "won" ? "yellow" : phase === "lost" ? "bad" : undefined;
}

function drawWalls(field: Canvas, call: Call): void {
  const { width, height } = field;
  const { wrap } = call.state.board;
  const style = { fg: endingColor(call) ?? "muted" };
  field.box({ x: 0, y: 0, width, height }, style);
  // ASCII has one kind of line, and the snake needs it.
  if (!wrap && !call.look.ascii) return;
  const { across, down } = wrap ? glyphsOf(call).openEdge : { across: "#", down: "#" };
  for (const y of [0, height - 1]) field.fill({ x: 1, y, width: width - 2, height: 1 }, across, style);
  for (const x of [0, width - 1]) field.fill({ x, y: 1, width: 1, height: height - 2 }, down, style);
}

/** How many cells, from the head back, the last colour of a finished game has spread over. */
function endingReach({ state, ui, time, look }: Call): number {
  if (ui.endedAt === undefined || look.reducedMotion) return state.length;
  // It stops short of the results, so that the whole snake is seen in that colour.
  return Math.ceil(state.length * progress(time, ui.endedAt, ENDING_TIME * 0.7));
}

function drawSnake(field: Canvas, call: Call, biting: boolean): void {
  const { state, ui } = call;
  const { board } = state;
  const head = glyphsOf(call).heads[state.turns[0] ?? state.heading];
  const meals = new Set(undigested(state, ui).map((meal) => meal.cell));
  const endingFrom = state.length - endingReach(call);
  const ending = endingColor(call);

  let behind: Direction | undefined;
  bodyOf(state).forEach((cell, index) => {
    const { x, y } = placeOf(board, cell);
    const ahead = cell === state.head ? undefined : linkAt(board, cell);
    const sides = [behind, ahead].filter((side) => side !== undefined);
    const skin = ahead && meals.has(cell) ? "yellow" : "green";
    const fg = ending && index >= endingFrom ? ending : skin;
    if (sides.includes("right")) field.text(x + 1, y, "━", { fg });
    if (sides.includes("left") && cell % board.width === 0) field.text(x - 1, y, "━", { fg });
    if (ahead) field.text(x, y, joint(sides), { fg });
    else field.text(x, y, head, { fg: ending ?? (biting ? "yellow" : "text") });
    behind = ahead && opposite(ahead);
  });
}

function drawCrumbs(field: Canvas, call: Call, cell: number): void {
  const { board } = call.state;
  for (const vertical of ["up", "down"] as const) {
    for (const horizontal of ["left", "right"] as const) {
      const point = step(step(pointOf(board, cell), vertical), horizontal);
      if (!contains(board, point) || !isFree(board, point.y * board.width + point.x)) continue;
      const { x, y } = project(point);
      field.text(x, y, glyphsOf(call).crumb, { fg: "yellow" });
    }
  }
}

function drawCrash(field: Canvas, call: Call): void {
  const { board, head, heading } = call.state;
  const hit = neighbor(board, head, heading);
  const { x, y } = hit === NOWHERE ? project(step(pointOf(board, head), heading)) : placeOf(board, hit);
  field.text(x, y, glyphsOf(call).crash, { fg: "warn", bold: true });
}

/** The way to the food, for a window that may not show it. */
function foodBearing(call: Call): string {
  const { board, head, food } = call.state;
  const { arrows, food: mark } = glyphsOf(call);
  const [from, to] = [pointOf(board, head), pointOf(board, food)];
  const leg = (cells: number, back: Direction): string =>
    cells === 0 ? "" : ` ${arrows[cells < 0 ? back : opposite(back)]}${Math.abs(cells)}`;
  return mark + leg(to.x - from.x, "left") + leg(to.y - from.y, "up");
}

/** Words for the middle of the top line, longest first. */
function captions(call: Call, scrolls: boolean): string[] {
  const { state, keys, spectating } = call;
  if (state.phase === "ready" && !spectating) {
    return [`Steer or press ${keys.start} to start`, "Steer to start"];
  }
  return state.phase === "playing" && scrolls ? [foodBearing(call)] : [];
}

function drawTopLine(line: Canvas, call: Call, biting: boolean, scrolls: boolean): void {
  const label = line.text(1, 0, "Length ", { fg: "muted" });
  const end = line.text(label, 0, formatNumber(call.state.length), {
    fg: biting ? "yellow" : "text",
    bold: true,
  });
  line.text(line.width - 2, 0, formatTime(call.now), { fg: "muted", align: "right" });
  const caption = captions(call, scrolls).find((text) => text.length <= line.width - 2 * (end + 1));
  if (caption) line.text(line.width >> 1, 0, caption, { fg: "accent", align: "center" });
}

export function draw(call: Call): void {
  const { state, ui, canvas, time, look } = call;
  const { board } = state;
  const corner = project({ x: board.width, y: board.height });
  const size = { width: corner.x + 1, height: corner.y + 1 };
  // A board of a few cells is narrower than the words above it.
  const width = Math.min(canvas.width, Math.max(size.width, 35));
  const stage = canvas.viewport({ width, height: Math.min(canvas.height, size.height + 1) });
  const window = stage.region({ x: 0, y: 1, width, height: stage.height - 1 });
  const field = window.viewport(size, placeOf(board, state.head));

  const meal = ui.meals.at(-1);
  const biteLeft = meal && !look.reducedMotion ? meal.time + BITE_TIME - time : 0;
  if (biteLeft > 0) call.requestFrame(biteLeft);

  drawTopLine(stage, call, biteLeft > 0, size.width > window.width || size.height > window.height);
  drawWalls(field, call);
  if (biteLeft > 0) drawCrumbs(field, call, meal!.cell);
  if (state.food !== NOWHERE) {
    const { x, y } = placeOf(board, state.food);
    field.text(x, y, glyphsOf(call).food, { fg: "red" });
  }
  drawSnake(field, call, biteLeft > 0);
  if (state.phase === "lost") drawCrash(field, call);
}
