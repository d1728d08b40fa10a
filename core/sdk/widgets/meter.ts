import type { Canvas, Look } from "../canvas.ts";
import type { Color } from "../color.ts";
import type { Rect } from "../grid.ts";
import { clamp } from "../motion.ts";

export interface MeterOptions {
  /** Of the part that is full. Default: `good`. */
  color?: Color;
}

/**
 * Draws a line across the middle row of an area, `share` (0 to 1) full from the left. Only 0 looks empty, and
 * only 1 full.
 */
export function drawMeter(
  canvas: Canvas,
  look: Look,
  area: Rect,
  share: number,
  { color = "good" }: MeterOptions = {},
): void {
  const bar = canvas.region(area);
  const row = { ...bar.bounds, y: bar.height - 1 >> 1, height: 1 };
  const [full, empty, half] = look.ascii ? "=-" : "━─╸";
  bar.fill(row, empty, { fg: "faint" });
  if (!(share > 0)) return;
  const steps = half ? 2 * bar.width : bar.width;
  const done = share >= 1 ? steps : clamp(Math.round(share * steps), 1, steps - 1);
  const width = half ? done >> 1 : done;
  bar.fill({ ...row, width }, full, { fg: color });
  if (half && done % 2 === 1) bar.fill({ ...row, x: width, width: 1 }, half, { fg: color });
}
