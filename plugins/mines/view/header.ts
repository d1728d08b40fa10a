// Above the board, as in the classic: the mines left on one side, and the clock on the other.
import {
  bestLabel,
  type Canvas,
  type DrawCall,
  drawDigits,
  drawMeter,
  formatExactTime,
  formatTime,
  Pixels,
  type Role,
} from "ttycade/sdk";
import { cleared, minesLeft, titleOf } from "../board.ts";
import type { Types, View } from "../types.ts";

export const TALL_HEADER = { width: 47, height: 3 };

type Best = ReturnType<typeof bestLabel>;

function drawTall(canvas: Canvas, call: DrawCall<Types, View>, title: string, best: Best, ink: Role): void {
  const { state, now, look } = call;
  const pixels = new Pixels({ width: 4, height: 3 });
  pixels.sprite(0, 0, [".###", ".###", ".###"], "red");
  pixels.sprite(0, 0, ["#", "#", "#", "#", "#"], "muted");
  pixels.draw(canvas, look);
  drawDigits(canvas, look, { ...canvas.bounds, x: 6 }, String(minesLeft(state)));
  const clock = drawDigits(canvas, look, canvas.bounds, formatTime(now), { color: ink, align: "right" });

  const from = 6 + 4 * String(state.mines).length + 1;
  const middle = canvas.region({ x: from, y: 0, width: clock.x - from - 2, height: 3 });
  const width = Math.min(middle.width - 2, 30);
  const x = middle.width >> 1;
  middle.text(x, 0, title, { fg: "accent", bold: true, align: "center" });
  drawMeter(middle, look, { x: x - (width >> 1), y: 1, width, height: 1 }, cleared(state));
  const note = best.text || (state.guessing ? "Classic" : "No guessing");
  middle.text(x, 2, note, { fg: best.color, align: "center" });
}

export function drawHeader(canvas: Canvas, call: DrawCall<Types, View>): void {
  const { state, now, look } = call;
  const title = titleOf(state);
  const best = bestLabel(call.best, state.outcome === "won" ? now : undefined, {
    better: "lower",
    unit: "time",
  });
  const ink = state.outcome === "won" ? "good" : state.outcome ? "bad" : "accent";
  if (state.moves > 0 && !state.outcome) call.requestFrame(1000 - now % 1000);
  if (canvas.height >= TALL_HEADER.height) return drawTall(canvas, call, title, best, ink);
  const clock = state.outcome ? formatExactTime(now) : formatTime(now);
  const afterFlag = canvas.text(0, 0, look.ascii ? "F " : "⚑ ", { fg: "red" });
  const left = canvas.text(afterFlag, 0, String(minesLeft(state)), { bold: true });
  canvas.text(canvas.width - 1, 0, clock, { fg: ink, bold: true, align: "right" });
  const fits = title.length + best.text.length + 4 <= canvas.width - left - clock.length;
  const name = !best.text ? title : fits ? `${title}  ` : "";
  const start = left + (canvas.width - left - clock.length - name.length - best.text.length >> 1);
  canvas.text(canvas.text(start, 0, name, { fg: "accent", bold: true }), 0, best.text, { fg: best.color });
}
