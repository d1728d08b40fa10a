// A dialog as a strip at the bottom of the window: its rows and choices side by side, none of them cut.
import { keyLabel } from "../../../base/keys.ts";
import type { Style } from "../../../sdk/canvas.ts";
import { textWidth, wrap } from "../../../sdk/text.ts";
import type { Click, Frame, ScreenCanvas } from "../../screen.ts";
import { drawHints, hintsWidth, type KeyHint } from "../footer.ts";
import type { DialogSpec, Menu, Row } from "./spec.ts";

/** Pieces of text that stay together on a line. */
interface Item {
  pieces: [text: string, style?: Style][];
  click?: Click;
  /** It has blanks of its own at both ends, and needs no gap. */
  padded?: boolean;
}

const GAP = 2;
const LONGEST_LINE = 110;
/** The blank rows of a strip that has the room: around its text, and under its choices. */
export const STRIP_PADDING = 3;

function lineWidth(windowWidth: number): number {
  return Math.min(windowWidth - 2, LONGEST_LINE);
}

function gapAfter({ padded }: Item): number {
  return padded ? 0 : GAP;
}

function widthOf(items: readonly Item[]): number {
  const text = items.map((item) => item.pieces.map(([text]) => text).join("") + " ".repeat(gapAfter(item)));
  return items.length > 0 ? textWidth(text.join("")) - gapAfter(items.at(-1)!) : 0;
}

function itemsOf({ text, value, inline, style, labelStyle = { fg: "muted" } }: Row, width: number): Item[] {
  if (inline) return itemsOf({ text: inline, style }, width);
  const whole: Item = { pieces: value ? [[`${text} `, labelStyle], [value, style]] : [[text, style]] };
  if (widthOf([whole]) <= width) return text || value ? [whole] : [];
  return wrap(value ? `${text} ${value}` : text, width).map((line) => ({ pieces: [[line, style]] }));
}

function flow(items: readonly Item[], width: number): Item[][] {
  const lines: Item[][] = [];
  for (const item of items) {
    if (lines.length > 0 && widthOf([...lines.at(-1)!, item]) <= width) lines.at(-1)!.push(item);
    else lines.push([item]);
  }
  return lines;
}

function titleRow({ title, color = "accent" }: DialogSpec): Row {
  return { text: title, style: { fg: color, bold: true } };
}

function textLines(rows: readonly Row[], width: number): Item[][] {
  return flow(rows.flatMap((row) => itemsOf(row, width)), width);
}

function choiceLines({ choices = [] }: DialogSpec, width: number, ascii: boolean, menu?: Menu): Item[][] {
  const items = choices.map((choice, at): Item => {
    const selected = at === menu?.selected;
    const style: Style = selected ? { fg: "accent", bg: "surface", bold: true } : {};
    const key = choice.keys?.[0] && ` ${keyLabel(choice.keys[0], ascii)}`;
    return {
      pieces: [[`${selected ? "▸" : " "} ${choice.label}`, style], [`${key ?? ""} `, {
        ...style,
        fg: "muted",
        bold: false,
      }]],
      click: () => menu?.pick(choice),
      padded: true,
    };
  });
  return flow(items, width);
}

/** The lines above the choices. The title is the first, unless it is too long to lie in the rule above them. */
function linesAbove(spec: DialogSpec, width: number): { inRule: boolean; lines: Item[][] } {
  const inRule = textWidth(spec.title) <= width - 4;
  return { inRule, lines: textLines([...inRule ? [] : [titleRow(spec)], ...spec.rows ?? []], width) };
}

/** The rows that a whole strip takes above the footer. */
export function stripHeight(spec: DialogSpec, windowWidth: number): number {
  const width = lineWidth(windowWidth);
  return 1 + linesAbove(spec, width).lines.length + choiceLines(spec, width, true).length;
}

function drawItems(canvas: ScreenCanvas, y: number, items: readonly Item[]): void {
  let x = (canvas.width - widthOf(items)) >> 1;
  for (const item of items) {
    if (item.click) canvas.hotspot({ x, y, width: widthOf([item]), height: 1 }, item.click);
    for (const [text, style] of item.pieces) x = canvas.text(x, y, text, style);
    x += gapAfter(item);
  }
}

/** Draws from the row `top` down. Returns whether it has left the last row free for a footer. */
export function drawStrip({ canvas, look }: Frame, spec: DialogSpec, top: number, menu: Menu): boolean {
  const width = lineWidth(canvas.width);
  const { inRule, lines } = linesAbove(spec, width);
  const { style } = titleRow(spec);
  canvas.fill({ x: 0, y: top, width: canvas.width, height: 1 }, "─", { fg: style!.fg });
  if (inRule) canvas.text(canvas.width >> 1, top, ` ${spec.title} `, { ...style, align: "center" });
  const spare = canvas.height - top - stripHeight(spec, canvas.width);
  const gap = spare > STRIP_PADDING ? [[]] : [];
  [...gap, ...lines, ...gap, ...choiceLines(spec, width, look.ascii, menu)]
    .forEach((line, y) => drawItems(canvas, top + 1 + y, line));
  return spare > 0;
}

/** As much as fits in the last `height` rows: the title, the rows, and then the keys of choices. */
export function drawBrief(
  { canvas, look }: Frame,
  spec: DialogSpec,
  height: number,
  menu: Menu,
  more: KeyHint,
): void {
  const { rows = [], choices = [] } = spec;
  const lines = textLines([titleRow(spec), ...rows], canvas.width - 2);
  const above = lines.slice(0, height - 1);
  const last = canvas.height - 1;
  above.forEach((line, y) => drawItems(canvas, last - above.length + y, line));

  const hintX = canvas.width - 1 - hintsWidth([more]);
  const room = hintX - GAP;
  const rest = above.length > 0 ? lines.slice(above.length).flat() : [
    ...itemsOf(titleRow(spec), room).slice(0, 1),
    ...rows.flatMap((row) => itemsOf({ ...row, text: row.short ?? row.text }, Infinity)),
  ];
  const keys = choices.filter(({ keys }) => keys?.length).map((choice): Item => ({
    pieces: [[keyLabel(choice.keys![0], look.ascii), { fg: "accent" }], [` ${choice.label}`, {
      fg: "muted",
    }]],
    click: () => menu.pick(choice),
  }));
  const line: Item[] = [];
  const fits = (item: Item): boolean => widthOf([...line, item]) <= room;
  for (const item of rest) if (fits(item)) line.push(item);
  while (keys.length > 0 && fits(keys[0])) line.push(keys.shift()!);
  drawItems(canvas.region({ x: 1, y: last, width: widthOf(line), height: 1 }), 0, line);
  drawHints(canvas, hintX, last, [more]);
}
