// Everyone's progress to the goal.
import { type Canvas, clamp, type Look, type Rect, textWidth, truncate } from "ttycade/sdk";
import { GOAL } from "../dice.ts";
import type { Scene } from "./scene.ts";

const MARKER_WIDTH = 2;
const SCORE_WIDTH = 3;
const NOTE_WIDTH = 6;
const SHORTEST_BAR = 5;
const GUTTER = 2;

/** A seat's banked and unbanked brains as shown: those just banked are counted over one by one. */
function shownBrains({ table, turn, ending, flourish = 1 }: Scene, seat: number): [number, number] {
  const { score } = table.players[seat];
  if (seat !== turn.seat || ending === "bust") return [score, 0];
  const waiting = ending ? Math.floor(turn.brains * Math.max(0, 1 - 1.5 * flourish)) : turn.brains;
  return [ending ? score - waiting : score, waiting];
}

function drawBar(
  canvas: Canvas,
  look: Look,
  x: number,
  room: number,
  [banked, waiting]: [number, number],
): number {
  const pips = Math.min(GOAL, room);
  const pitch = Math.floor(room / pips);
  const width = Math.max(1, pitch - 1);
  const [full, half, empty] = look.ascii ? "#+." : width > 1 ? "▆▒▁" : "●○·";
  const pipsFor = (brains: number): number =>
    brains >= GOAL ? pips : Math.min(pips - 1, Math.ceil(brains * pips / GOAL));
  for (let pip = 0; pip < pips; pip++) {
    const glyph = pip < pipsFor(banked) ? full : pip < pipsFor(banked + waiting) ? half : empty;
    canvas.text(x + pip * pitch, 0, glyph.repeat(width), { fg: glyph === empty ? "faint" : "pink" });
  }
  return x + (pips - 1) * pitch + width;
}

function drawNote(canvas: Canvas, x: number, scene: Scene, seat: number, waiting: number): void {
  const { players, tiedAt, winner } = scene.table;
  const { latest, score } = players[seat];
  if (waiting > 0) canvas.text(x, 0, `+${waiting}`, { fg: "pink", bold: true });
  else if (seat === winner) canvas.text(x, 0, "wins", { fg: "good", bold: true });
  else if (score < tiedAt) canvas.text(x, 0, "out", { fg: "muted" });
  else if (latest !== null && (seat !== scene.turn.seat || scene.ending)) {
    canvas.text(x, 0, latest === "bust" ? latest : `(+${latest})`, {
      fg: latest === "bust" ? "bad" : "muted",
    });
  }
}

/** Seats go down each column in turn, spread over the area's rows. */
export function drawScoreboard(canvas: Canvas, look: Look, scene: Scene, area: Rect, columns: number): void {
  const { players, tiedAt, winner } = scene.table;
  const rows = Math.ceil(players.length / columns);
  const spacing = area.height > rows ? 2 : 1;
  const gutter = area.width < 60 ? 1 : GUTTER;
  const width = Math.floor((area.width - gutter * (columns - 1)) / columns);
  const noteWidth = width >= 34 ? NOTE_WIDTH : 0;
  const shared = width - MARKER_WIDTH - 1 - SCORE_WIDTH - noteWidth;
  const longest = Math.max(...players.map(({ name }) => textWidth(name)));
  const nameWidth = Math.min(longest, clamp(shared - GOAL, Math.min(10, shared - SHORTEST_BAR), shared));
  const barRoom = shared - nameWidth;
  // The bar takes a whole number of columns for each brain, and what is left over centres the row.
  const barWidth = barRoom < 2 * GOAL ? Math.min(GOAL, barRoom) : barRoom - barRoom % GOAL;

  players.forEach(({ name, score }, seat) => {
    const x = area.x + Math.floor(seat / rows) * (width + gutter) + ((barRoom - barWidth) >> 1);
    const row = canvas.region({ x, y: area.y + seat % rows * spacing, width, height: 1 });
    const active = seat === scene.seat;
    const style = active
      ? { fg: "accent", bold: true } as const
      : { fg: score < tiedAt ? "muted" : "text" } as const;
    if (active) row.text(0, 0, seat === winner ? "★" : "▶", style);
    row.text(MARKER_WIDTH, 0, truncate(name, nameWidth), style);
    const brains = shownBrains(scene, seat);
    const end = drawBar(row, look, MARKER_WIDTH + nameWidth + 1, barWidth, brains) + SCORE_WIDTH;
    row.text(end - 1, 0, String(brains[0]), { ...style, bold: true, align: "right" });
    if (noteWidth > 0) drawNote(row, end + 1, scene, seat, brains[1]);
  });
}
