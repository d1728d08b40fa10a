import type { ScreenCanvas } from "../screen.ts";

/**
 * Draws the rows of a list that fit, with the selected one near the middle, and a mark in the first column where
 * more lie above or below. Returns the index of the first that shows.
 */
export function drawList(
  canvas: ScreenCanvas,
  count: number,
  selected: number,
  drawRow: (index: number, y: number) => void,
): number {
  const rows = Math.min(count, canvas.height);
  const first = Math.max(0, Math.min(count - rows, selected - (rows >> 1)));
  for (let y = 0; y < rows; y++) drawRow(first + y, y);
  if (first > 0) canvas.text(0, 0, "▲", { fg: "muted" });
  if (first + rows < count) canvas.text(0, rows - 1, "▼", { fg: "muted" });
  return first;
}
