// Beside the board: the round, and each snake's name, wins, health and length, or how it died.
import { type Canvas, type Color, textWidth, truncate } from "ttycade/sdk";
import { FULL_HEALTH } from "../step.ts";
import { type Call, colorOf, drawBadge, fateText, glyphsOf, winsText } from "./looks.ts";

const LOW_HEALTH = 25;
/** The columns of a badge and the space after it. */
const INDENT = 4;

function drawName(
  row: Canvas,
  { state, seat: viewer, spectating, look }: Call,
  seat: number,
  end: number,
): void {
  const { name, death } = state.snakes[seat];
  drawBadge(row, 0, 0, seat, look);
  const own = seat === viewer && !spectating;
  const style = { fg: death ? "muted" : colorOf(seat), bold: !death, underline: own };
  row.text(INDENT, 0, truncate(name, end - INDENT - 1), style);
}

function healthColor(health: number): Color {
  return health <= LOW_HEALTH ? "bad" : "text";
}

function drawLine(row: Canvas, call: Call, seat: number): void {
  const { body, health, death } = call.state.snakes[seat];
  const column = row.width - 7;
  drawName(row, call, seat, column);
  if (death) row.text(column, 0, fateText(call.state, death, 7), { fg: "bad" });
  else {
    row.text(column, 0, `${health}`.padStart(3), { fg: healthColor(health) });
    row.text(column + 3, 0, `${body.length}`.padStart(4), { fg: "muted" });
  }
}

function drawCard(card: Canvas, call: Call, seat: number): void {
  const { state, look } = call;
  const { body, health, death } = state.snakes[seat];
  const wins = winsText(call, seat);
  const room = card.width - INDENT;
  drawName(card, call, seat, card.width - textWidth(wins));
  card.text(card.width - 1, 0, wins, { fg: "yellow", align: "right" });
  if (death) {
    const { crash } = glyphsOf(look);
    card.text(1, 1, crash, { fg: "bad", bold: true });
    card.text(INDENT, 1, fateText(state, death, room), { fg: "bad" });
    return;
  }
  const length = `len ${body.length}`;
  const cells = room - 8;
  const full = Math.ceil(cells * health / FULL_HEALTH);
  const { bar, emptyBar } = glyphsOf(look);
  card.text(0, 1, `${health}`.padStart(3), { fg: healthColor(health) });
  const end = card.text(INDENT, 1, bar.repeat(full), { fg: health <= LOW_HEALTH ? "bad" : colorOf(seat) });
  card.text(end, 1, emptyBar.repeat(cells - full), { fg: "faint" });
  card.text(card.width - 1, 1, length, { fg: "muted", align: "right" });
}

export function drawPanel(panel: Canvas, call: Call): void {
  const { snakes, round, goal, rules } = call.state;
  const { width, height } = panel;
  const rows = [3, 2].find((rows) => snakes.length * rows + 2 <= height) ?? 1;
  const terms = rules === "standard" ? "" : `${rules}, `;
  const end = panel.text(0, 0, `Round ${round}`, { bold: true });
  const note = [`${terms}first to ${goal}`, `first to ${goal}`, `to ${goal}`].find((text) =>
    end + text.length < width
  );
  panel.text(width - 1, 0, note ?? "", { fg: "muted", align: "right" });
  if (rows === 1) panel.text(width - 1, 1, "health len", { fg: "muted", align: "right" });
  snakes.forEach((_, seat) => {
    const area = panel.region({ x: 0, y: 2 + seat * rows, width, height: rows });
    (rows === 1 ? drawLine : drawCard)(area, call, seat);
  });
}
