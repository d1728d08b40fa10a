import { keyLabel, type Preset } from "../../base/keys.ts";
import type { Color } from "../../sdk/color.ts";
import { cleanText, textWidth } from "../../sdk/text.ts";
import type { Click, ScreenCanvas } from "../screen.ts";
import { menuKey } from "./navigation.ts";
import { wrapWithin } from "./paragraph.ts";

export interface KeyHint {
  key: string;
  label: string;
  click?: Click;
}

const GAP = 2;
const MOST_NOTICE_ROWS = 3;

function hintWidth({ key, label }: KeyHint): number {
  return textWidth(key) + 1 + textWidth(label);
}

export function hintsWidth(hints: readonly KeyHint[]): number {
  return hints.reduce((sum, hint) => sum + hintWidth(hint) + GAP, -GAP);
}

export function drawHints(canvas: ScreenCanvas, x: number, y: number, hints: readonly KeyHint[]): void {
  for (const hint of hints) {
    if (hint.click) canvas.hotspot({ x, y, width: hintWidth(hint), height: 1 }, hint.click);
    x = canvas.text(x, y, hint.key, { fg: "accent" });
    x = canvas.text(x + 1, y, hint.label, { fg: "muted" }) + GAP;
  }
}

/** Key help on the last row. Where it does not fit, hints go from the end, but the very last one stays. */
export function drawFooter(canvas: ScreenCanvas, hints: readonly KeyHint[]): void {
  const shown = [...hints];
  let width = hintsWidth(shown);
  while (shown.length > 1 && width > canvas.width - 1) width -= hintWidth(shown.splice(-2, 1)[0]) + GAP;
  const y = canvas.height - 1;
  canvas.fill({ x: 0, y, width: canvas.width, height: 1 }, " ", { bg: "background" });
  drawHints(canvas, Math.max(0, (canvas.width - width) >> 1), y, shown);
}

/** What the hint for a key does. A letter that a hint shows goes before its meaning in the preset. */
export function clickFor(hints: readonly KeyHint[], key: string, preset: Preset): Click | undefined {
  const labels = [keyLabel(key), keyLabel(menuKey(key, preset)!)];
  return hints.find((hint) => labels.includes(hint.key))?.click;
}

/** A message in place of the footer. A long one grows upward. */
export function drawNotice(canvas: ScreenCanvas, text: string, fg: Color): void {
  const lines = wrapWithin(cleanText(text), { width: canvas.width, height: MOST_NOTICE_ROWS });
  const top = canvas.height - lines.length;
  canvas.fill({ x: 0, y: top, width: canvas.width, height: lines.length }, " ", { bg: "background" });
  lines.forEach((line, row) => canvas.text(canvas.width >> 1, top + row, line, { align: "center", fg }));
}

/** The arrows that stand for a set of keys, such as "↑↓". */
export function arrows(which: "↑↓" | "←→" | "←↑↓→", ascii: boolean): string {
  return ascii ? { "↑↓": "Up/Down", "←→": "Left/Right", "←↑↓→": "Arrows" }[which] : which;
}
