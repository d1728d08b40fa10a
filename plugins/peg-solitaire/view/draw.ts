import { type Canvas, clamp, type DrawCall, type Style } from "ttycade/sdk";
import type { Hole } from "../board.ts";
import { columnName } from "../notation.ts";
import type { Types } from "../types.ts";
import { glyphPainter } from "./glyphs.ts";
import { marblePainter } from "./marbles.ts";
import { drawPanel } from "./panel.ts";
import { composeScene, type Painter, type Scene } from "./scene.ts";

const LABEL_COLUMNS = 2;
const PANEL = { least: 14, most: 21 };

/** Row numbers down the left, and column letters along the bottom, if there is a row for those. */
function drawLabels(canvas: Canvas, painter: Painter, { spots, cursor }: Scene, slanted: boolean): void {
  if (painter.height >= canvas.height) return;
  const current = spots.find(({ x, y }) => x === cursor?.x && y === cursor.y)?.hole;
  const style = (lit: boolean): Style => lit ? { bold: true } : { fg: "muted" };
  const bottom = spots.at(-1)!.y;
  const rows = new Set<number>();
  const columns = new Set<number>();
  for (const { hole, x, y } of spots) {
    if (rows.has(hole[0]) && columns.has(hole[1])) continue;
    const [row, column] = hole;
    rows.add(row);
    columns.add(column);
    const foot = painter.locate({ x: slanted ? x - (bottom - y) / 2 : x, y });
    canvas.text(0, Math.ceil(foot.y) - 1, String(row + 1), style(row === current?.[0]));
    if (foot.x < 0) continue;
    canvas.text(
      LABEL_COLUMNS + Math.ceil(foot.x) - 1,
      canvas.height - 1,
      columnName(column),
      style(column === current?.[1]),
    );
  }
}

function addHotspots(canvas: Canvas<Hole>, { pitch, locate }: Painter, { spots }: Scene): void {
  for (const spot of spots) {
    const centre = locate(spot);
    const x = Math.round(centre.x - pitch.width / 2);
    const y = Math.round(centre.y - pitch.height / 2);
    canvas.hotspot(
      { x, y, width: pitch.width, height: Math.round(centre.y + pitch.height / 2) - y },
      spot.hole,
    );
  }
}

function choosePainter({ state, canvas, look, spectating }: DrawCall<Types>): Painter {
  const whole = { width: canvas.width - LABEL_COLUMNS, height: canvas.height };
  const shared = { ...whole, width: whole.width - PANEL.least - 2 };
  // In a preview the picture matters more than the panel.
  return marblePainter(state, shared, look) ?? (spectating ? marblePainter(state, whole, look) : undefined) ??
    glyphPainter(state, shared, look);
}

export function draw(call: DrawCall<Types>): void {
  const { state, canvas } = call;
  const painter = choosePainter(call);
  const scene = composeScene(call);

  const width = LABEL_COLUMNS + painter.width;
  const height = Math.min(canvas.height, painter.height + 1);
  const spare = canvas.width - width;
  const gap = clamp(spare - PANEL.least >> 2, 1, 8);
  const panelWidth = spare > PANEL.least ? Math.min(PANEL.most, spare - gap) : 0;
  const left = Math.max(0, spare - gap - panelWidth >> 1);
  const labelled = canvas.region({ x: left, y: canvas.height - height >> 1, width, height });
  const board = labelled.region({ x: LABEL_COLUMNS, y: 0, width: painter.width, height: painter.height });

  painter.paint(board, scene);
  addHotspots(board, painter, scene);
  drawLabels(labelled, painter, scene, state.lattice === "triangular");
  if (panelWidth === 0) return;
  drawPanel(canvas.region({ x: left + width + gap, y: 0, width: panelWidth, height: canvas.height }), call);
}
