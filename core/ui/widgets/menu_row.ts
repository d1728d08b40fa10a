import type { Color } from "../../sdk/color.ts";
import { textWidth, truncate } from "../../sdk/text.ts";
import type { Click, ScreenCanvas } from "../screen.ts";

export interface MenuRow {
  label: string;
  /** Shown at the right edge. */
  detail?: string;
  detailColor?: Color;
  selected: boolean;
  click: Click;
}

/** The first letter in upper case, and spaces for hyphens: a name as a label. */
export function labelOf(name: string): string {
  return name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");
}

/** Draws the mark and the background of a list's row, and makes the whole row clickable. */
export function drawRowBase(canvas: ScreenCanvas, y: number, selected: boolean, click: Click): void {
  const area = { x: 0, y, width: canvas.width, height: 1 };
  canvas.hotspot(area, click);
  if (!selected) return;
  canvas.fill(area, " ", { bg: "surface" });
  canvas.text(1, y, "▸", { fg: "accent", bold: true });
}

export function drawMenuRow(canvas: ScreenCanvas, y: number, row: MenuRow): void {
  drawRowBase(canvas, y, row.selected, row.click);
  const room = canvas.width - 4;
  const detail = truncate(row.detail ?? "", Math.max(room - textWidth(row.label) - 2, room >> 1));
  const label = truncate(row.label, room - (detail ? textWidth(detail) + 1 : 0));
  canvas.text(3, y, label, row.selected ? { fg: "accent", bold: true } : {});
  canvas.text(canvas.width - 2, y, detail, { align: "right", fg: row.detailColor ?? "muted" });
}
