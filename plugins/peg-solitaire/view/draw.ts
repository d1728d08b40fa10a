import { type Canvas, clamp, type DrawCall } from "ttycade/sdk";
import type { Hole } from "../board.ts";
import type { Types } from "../types.ts";
import { glyphPainter } from "./glyphs.ts";
import { drawLabels, LABEL_MARGINS } from "./labels.ts";
import { marblePainter } from "./marbles.ts";
import { drawPanel, drawStrip, STRIP_ROWS } from "./panel.ts";
import { composeScene, type Painter, type Scene } from "./scene.ts";

const PANEL = { least: 14, most: 21 };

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

/** Marbles are worth more than the panel, so where both do not fit, a strip under the board takes its place. */
function choosePainter({ state, canvas, look, spectating }: DrawCall<Types>): [Painter, hasStrip: boolean] {
  const margins = LABEL_MARGINS[state.lattice];
  const whole = { width: canvas.width - margins.left - margins.right, height: canvas.height };
  const shared = { ...whole, width: whole.width - PANEL.least - 2 };
  const marbles = marblePainter(state, shared, look) ??
    (spectating ? marblePainter(state, whole, look) : undefined);
  if (marbles) return [marbles, false];
  // Only the panel has room to say how a drawn board was read.
  const above = !state.reading && marblePainter(state, { ...whole, height: whole.height - STRIP_ROWS }, look);
  return above ? [above, true] : [glyphPainter(state, shared, look), false];
}

export function draw(call: DrawCall<Types>): void {
  const { state, canvas } = call;
  const [painter, hasStrip] = choosePainter(call);
  const scene = composeScene(call);

  const margins = LABEL_MARGINS[state.lattice];
  const rows = canvas.height - (hasStrip ? STRIP_ROWS : 0);
  const width = margins.left + painter.width + margins.right;
  const height = Math.min(rows, painter.height + margins.bottom);
  const spare = canvas.width - width;
  const gap = hasStrip ? 0 : clamp(spare - PANEL.least >> 2, 1, 8);
  const panelWidth = !hasStrip && spare > PANEL.least ? Math.min(PANEL.most, spare - gap) : 0;
  const left = Math.max(0, spare - gap - panelWidth >> 1);
  const top = rows - height >> 1;
  const labelled = canvas.region({ x: left, y: top, width, height });
  const board = labelled.region({ x: margins.left, y: 0, width: painter.width, height: painter.height });

  painter.paint(board, scene);
  addHotspots(board, painter, scene);
  drawLabels(labelled, painter, scene, state.lattice);
  if (hasStrip) drawStrip(canvas.region({ ...canvas.bounds, y: top + height, height: STRIP_ROWS }), call);
  else if (panelWidth > 0) {
    drawPanel(canvas.region({ ...canvas.bounds, x: left + width + gap, width: panelWidth }), call);
  }
}
