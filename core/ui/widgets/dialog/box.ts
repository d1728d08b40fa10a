// A dialog as a box. No word is cut: what is too long for a line goes on in the next.
import { keyLabel } from "../../../base/keys.ts";
import type { Point, Rect } from "../../../sdk/grid.ts";
import { clamp } from "../../../sdk/motion.ts";
import { textWidth, wrap } from "../../../sdk/text.ts";
import type { Frame, ScreenCanvas } from "../../screen.ts";
import { drawMenuRow } from "../menu_row.ts";
import { moveSelection, type ScrollRange } from "../navigation.ts";
import type { Choice, DialogSpec, Menu, Row } from "./spec.ts";

const PADDING = 2;
const FIGURES_WIDTH = 40;
// So few columns beside a box would show only scraps of what lies under it, and are cleared.
const WIDEST_SCRAPS = 6;

/** With its border. */
export function boxWidth({ width = 28 }: DialogSpec): number {
  return width + 2;
}

function linesOf(row: Row, width: number): Row[] {
  const { text, value, labelStyle = { fg: "muted" } } = row;
  if (value === undefined) return wrap(text, width).map((text) => ({ ...row, text }));
  if (textWidth(text) + 1 + textWidth(value) <= width) return [row];
  // The label wraps beside a short figure. A long one goes below it.
  const room = width - textWidth(value) - 2;
  const beside = text.split(" ").every((word) => textWidth(word) <= room) && room >= width / 3;
  const labels = wrap(text, beside ? room : width)
    .map((text, at) => ({ ...row, text, labelStyle, value: beside && at === 0 ? value : "" }));
  return beside ? labels : [...labels, ...wrap(value, width).map((value) => ({ ...row, text: "", value }))];
}

function drawLine(canvas: ScreenCanvas, y: number, { text, value, style, labelStyle, center }: Row): void {
  if (value === undefined) {
    canvas.text(center ? canvas.width >> 1 : PADDING, y, text, {
      ...style,
      align: center ? "center" : "left",
    });
    return;
  }
  // Across a wide dialog the eye would lose the line between a label and its figure.
  const room = Math.min(canvas.width - 2 * PADDING, Math.max(FIGURES_WIDTH, textWidth(text + value) + 2));
  canvas.text(PADDING, y, text, labelStyle ?? { fg: "muted" });
  canvas.text(PADDING + room - 1, y, value, { ...style, align: "right" });
}

function place(canvas: ScreenCanvas, width: number, height: number, avoid?: Point): Rect {
  const y = Math.max(0, (canvas.height - 1 - height) >> 1);
  let x = (canvas.width - width) >> 1;
  if (avoid && avoid.y >= y - 1 && avoid.y <= y + height && avoid.x >= x - 3 && avoid.x < x + width + 3) {
    x = clamp(avoid.x < canvas.width / 2 ? avoid.x + 5 : avoid.x - 4 - width, 0, canvas.width - width);
  }
  return { x, y, width, height };
}

function drawFoldedMenu(canvas: ScreenCanvas, choices: Choice[], menu: Menu): void {
  const choice = choices[menu.selected];
  const row = canvas.region({ x: 2, y: 0, width: canvas.width - 4, height: 1 });
  const count = `${menu.selected + 1}/${choices.length}`;
  const detail = textWidth(choice.label + count) + 5 <= row.width ? count : "";
  drawMenuRow(row, 0, { label: choice.label, detail, selected: true, click: () => menu.pick(choice) });
  for (const [x, glyph, key] of [[0, "‹", "up"], [canvas.width - 1, "›", "down"]] as const) {
    canvas.text(x, 0, glyph, { fg: "accent" });
    canvas.hotspot({ x: x - 1, y: 0, width: 3, height: 1 }, () => {
      menu.selected = moveSelection(key, menu.selected, choices.length)!;
    });
  }
}

/** Draws above the last row. Gives how far its text scrolls, and whether the menu is folded into one row. */
export function drawBox(
  { canvas, look }: Frame,
  spec: DialogSpec,
  menu: Menu,
): ScrollRange & { folded: boolean } {
  const { title, color = "accent", rows = [], choices = [] } = spec;
  const width = Math.min(canvas.width, boxWidth(spec));
  const room = canvas.height - 3;
  const titleFits = textWidth(title) <= width - 6;
  const heading = titleFits ? [] : [{ text: title, center: true, style: { fg: color, bold: true } }];
  const all = [...heading, ...rows].flatMap((row) => linesOf(row, width - 2 - 2 * PADDING));
  // As the window shrinks the padding goes first, then the menu folds into one row, then the text scrolls.
  const lines = all.length + choices.length > room ? all.filter((line) => !line.optional) : all;
  const gap = lines.length > 0 && choices.length > 0 && lines.length + choices.length < room ? 1 : 0;
  const folded = choices.length > 0 && lines.length + choices.length > room;
  const menuRows = folded ? 1 : choices.length;
  const pad = lines.length + gap + menuRows + 2 <= room ? 1 : 0;
  const textRows = Math.max(0, Math.min(lines.length, room - menuRows));
  const overflow = lines.length - textRows;
  const scroll = menu.scroll = Math.min(menu.scroll, overflow);

  const area = place(canvas, width, textRows + gap + menuRows + 2 * pad + 2, spec.avoid);
  const cleared = canvas.width - width > WIDEST_SCRAPS ? area : { ...area, x: 0, width: canvas.width };
  canvas.fill(cleared, " ", { bg: "background" });
  canvas.box(area, { fg: color });
  if (titleFits) {
    canvas.text(area.x + (width >> 1), area.y, ` ${title} `, { align: "center", fg: color, bold: true });
  }
  if (scroll > 0) canvas.text(area.x + width - 1, area.y + 1, "▲", { fg: color });
  if (scroll < overflow) canvas.text(area.x + width - 1, area.y + textRows, "▼", { fg: color });

  const inside = canvas.region({
    x: area.x + 1,
    y: area.y + 1 + pad,
    width: width - 2,
    height: area.height - 2,
  });
  lines.slice(scroll, scroll + textRows).forEach((line, y) => drawLine(inside, y, line));
  const list = inside.region({ x: 1, y: textRows + gap, width: inside.width - 2, height: menuRows });
  if (folded) drawFoldedMenu(list, choices, menu);
  else {
    choices.forEach((choice, y) => {
      const detail = choice.keys?.[0] && keyLabel(choice.keys[0], look.ascii);
      drawMenuRow(list, y, {
        label: choice.label,
        detail,
        selected: y === menu.selected,
        click: () => menu.pick(choice),
      });
    });
  }
  return { overflow, page: textRows, folded };
}
