// The zombie across the table: its face, and what it says.
import { type Canvas, type Look, textWidth } from "ttycade/sdk";
import { remark } from "../ladder/talk.ts";
import type { Layout } from "./layout.ts";
import { drawPortrait, PORTRAIT } from "./portraits.ts";
import type { Scene } from "./scene.ts";

/** The columns at the right that the portrait takes from the seats, with its margins. */
export function portraitColumns({ portrait }: Layout): number {
  return portrait * (PORTRAIT.width + 2);
}

export function drawOpponent(canvas: Canvas, look: Look, { table }: Scene, layout: Layout): void {
  if (!table.opponent) return;
  const { width, portrait, top, speech } = layout;
  // While dice tumble this is the table before the roll, so the last remark stays, and gives nothing away.
  const words = remark(table);
  if (portrait === 0) {
    if (words) canvas.text(width >> 1, speech, `"${words}"`, { fg: "green", italic: true, align: "center" });
    return;
  }
  const left = width - portraitColumns(layout);
  drawPortrait(canvas, look, table.opponent.zombie, { x: left + portrait, y: top }, portrait);
  if (!words) return;
  const bubble = textWidth(words) + 4;
  canvas.box({ x: left - 1 - bubble, y: speech - 1, width: bubble, height: 3 }, { fg: "muted" })
    .text(1, 0, words, { fg: "green", italic: true });
  canvas.text(left - 2, speech, look.ascii ? "|-" : "├─", { fg: "muted" });
}
