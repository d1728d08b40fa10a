// Lays the wells out in the window, each between its panels, at the largest whole scale that fits.
import { type Canvas, drawDigits, hasShades, type Look, type Size, textWidth, truncate } from "ttycade/sdk";
import { isOver, placesOf } from "../modes.ts";
import { HEIGHT } from "../pieces.ts";
import type { Call } from "./looks.ts";
import { drawCallout, drawFigures, drawPieces } from "./panels.ts";
import { BOARD, drawWell } from "./well.ts";

const LABEL = { fg: "muted", align: "center" } as const;

/** The rows that a well takes, with the row above it and its floor. */
function rowsAt(scale: number): number {
  return Math.ceil(((HEIGHT + 1) * scale + Math.ceil(scale / 4)) / 2);
}

/** Without shades, an odd scale would split cells between blocks. */
function largestScale(look: Look, fits: (scale: number) => boolean): number {
  let best = 1;
  for (let scale = 2; fits(scale); scale++) if (hasShades(look) || scale % 2 === 0) best = scale;
  return best;
}

function column(canvas: Canvas, x: number, width: number, y = 0, height = canvas.height - y): Canvas {
  return canvas.region({ x, y, width, height });
}

/** What is written across a well before the game begins, and after a duel. */
function drawBanner(
  canvas: Canvas,
  { state, now, look, spectating }: Call,
  seat: number,
  scale: number,
): void {
  const [x, y] = [canvas.width >> 1, Math.floor(canvas.height * 0.35)];
  const write = (text: string, row = 0): void =>
    void canvas.text(x, y + row, ` ${text} `, { fg: "accent", bg: "surface", bold: true, align: "center" });
  if (state.startsAt === null) {
    if (!spectating) (scale > 1 ? ["Move to start"] : ["Move to", " start "]).forEach(write);
  } else if (now < state.startsAt) {
    const count = String(Math.ceil((state.startsAt - now) / 1000));
    const area = { x: 0, y, width: canvas.width, height: 3 * scale };
    if (scale % 2 === 1 || look.ascii) write(count);
    else drawDigits(canvas, look, area, count, { color: "accent", align: "center", maxScale: scale });
  } else if (state.mode === "versus" && isOver(state)) {
    const places = placesOf(state);
    if (places[seat] === 1) write(places.includes(2) ? "Winner" : "Draw");
  }
}

/** One player's well and panels, in the middle of a canvas that is as high as the well. */
function drawSeat(canvas: Canvas, call: Call, seat: number, scale: number, title: string): void {
  const { state, look } = call;
  const well = state.wells[seat];
  const width = BOARD.width * scale;
  const gap = Number(scale === 1);
  const side = (canvas.width - width >> 1) - gap;
  // Too narrow for two panels: hold goes above the previews, and the figures are left out.
  const narrow = side < 8;
  const x = narrow ? canvas.width - width - 6 >> 1 : side + gap;
  const small = largestScale(look, (each) => 4 * each <= side && each <= Math.max(2, scale - 1) && scale > 1);
  const top = Math.ceil(scale / 2) - gap;
  const holdRows = Math.ceil(small * 1.5);
  const holdX = narrow ? x + width + gap : side - 4 * small;
  const nextX = x + width + gap;
  const previewY = top + 2 - gap;

  drawWell(column(canvas, x, width), call, seat, scale);
  drawBanner(column(canvas, x, width), call, seat, scale);
  drawPieces(column(canvas, holdX, 4 * small, previewY), look, well.held ?? "", small, !well.canHold);
  drawPieces(column(canvas, nextX, 4 * small, narrow ? 3 : previewY), look, well.queue, small);
  if (narrow) {
    canvas.text(nextX, 0, truncate(title, canvas.width - nextX), { fg: "muted" });
    return void canvas.text(nextX, 2, "Next", { fg: "muted" });
  }
  const heading = truncate(title, side);
  canvas.text(Math.min(holdX + 2 * small, side - Math.ceil(textWidth(heading) / 2)), top, heading, LABEL);
  canvas.text(nextX + 2 * small, top, "Next", LABEL);
  const calloutY = previewY + holdRows;
  const figuresY = calloutY + 4;
  drawCallout(column(canvas, 0, side, calloutY), call, seat);
  drawFigures(column(canvas, 0, side, figuresY, canvas.height - figuresY - 1 + gap), call, well);
}

export function draw(call: Call): void {
  const { canvas, state, look, seat = 0 } = call;
  // Your own well is on the left.
  const seats = state.wells.map((_, at) => (seat + at) % state.wells.length);
  const room: Size = { width: Math.floor(canvas.width / seats.length), height: canvas.height };
  const scale = largestScale(
    look,
    (each) => rowsAt(each) <= room.height && BOARD.width * each + 2 * Math.max(8, 3 * each) <= room.width,
  );
  const width = Math.min(room.width, (BOARD.width + 10) * scale + 18);
  const height = rowsAt(scale);
  const y = Math.max(0, room.height - height + 1 >> 1);
  seats.forEach((shown, at) => {
    const x = (canvas.width - width * seats.length >> 1) + at * width;
    const name = state.seats[shown]?.name;
    // With no row to spare above the well, the name takes the place of a label.
    drawSeat(canvas.region({ x, y, width, height }), call, shown, scale, y === 0 && name || "Hold");
    if (name && y > 0) {
      canvas.text(x + (width >> 1), y - 1, truncate(name, width - 2), { bold: true, align: "center" });
    }
  });
}
