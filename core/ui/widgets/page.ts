import type { Size } from "../../sdk/grid.ts";
import { truncate } from "../../sdk/text.ts";
import type { ScreenCanvas } from "../screen.ts";

/** Draws a page's title, and returns the canvas below it: `wanted` if the window allows, above the footer. */
export function drawPage(canvas: ScreenCanvas, title: string, wanted: Size): ScreenCanvas {
  const width = Math.min(canvas.width, wanted.width);
  const room = canvas.height - 1;
  const titleRows = room >= 16 ? 2 : 1;
  const height = Math.min(room - titleRows, wanted.height);
  const x = (canvas.width - width) >> 1;
  const y = Math.floor((room - titleRows - height) / 2.5);
  const end = canvas.text(x + 1, y, truncate(title, width - 2), { fg: "accent", bold: true });
  canvas.fill({ x: end + 1, y, width: x + width - end - 2, height: 1 }, "─", { fg: "faint" });
  return canvas.region({ x, y: y + titleRows, width, height });
}
