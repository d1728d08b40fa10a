// The picture of the scores screen: lists of sections, and beside them the table of the one that is chosen.
import type { Look } from "../../sdk/canvas.ts";
import { mix } from "../../sdk/color.ts";
import { clamp } from "../../sdk/motion.ts";
import { textWidth, truncate } from "../../sdk/text.ts";
import { drawMeter } from "../../sdk/widgets/meter.ts";
import type { Frame, ScreenCanvas } from "../../ui/screen.ts";
import { drawList } from "../../ui/widgets/list.ts";
import { drawMenuRow, drawRowBase } from "../../ui/widgets/menu_row.ts";
import { drawPage } from "../../ui/widgets/page.ts";
import { drawParagraph } from "../../ui/widgets/paragraph.ts";
import { figure, marksText } from "../wording.ts";
import type { ScoresBrowser } from "./browser.ts";
import { lineCount, type Sheet } from "./sheets.ts";

export interface ScoresView {
  browser: ScoresBrowser;
  clickSection(depth: number, index: number): void;
  clickLine(index: number): void;
  /** Of the game that is chosen, if one is. */
  drawPicture?(canvas: ScreenCanvas): void;
}

const PAGE = { width: 240, height: 66 };
/** Below this width there is room for a list or the table, but not both. */
const BOTH_WIDTH = 72;
const WIDEST_LIST = 34;
/** The lists further up the tree show where they leave the table this many columns. */
const ROOMY_SHEET = 70;
/** A picture of the game shows where it leaves room for two lists and the table. */
const PICTURE_WIDTH = 60;
const WIDEST_CELL = 24;
const NARROWEST_BAR = 16;
const GAP = 2;

function drawSections(pane: ScreenCanvas, { browser, clickSection }: ScoresView, depth: number): void {
  const sections = browser.listAt(depth);
  const chosen = sections.indexOf(browser.path[depth]);
  const hasKeys = depth === browser.path.length - 1 && browser.line === undefined;
  const hasMarked = sections.some(({ label }) => label.endsWith("*"));
  const list = pane.region({ ...pane.bounds, height: pane.height - Number(hasMarked) });
  drawList(list, sections.length, chosen, (index, y) => {
    const { label, count, children } = sections[index];
    const detail = `${count === undefined ? "" : figure(count)} ${children ? "›" : " "}`;
    const click = (): void => clickSection(depth, index);
    drawMenuRow(list, y, { label, detail, selected: index === chosen && hasKeys, click });
    if (index === chosen && !hasKeys) list.text(1, y, "•", { fg: "accent" });
  });
  if (hasMarked) pane.text(3, list.height, "* marked runs", { fg: "muted" });
}

/** Draws the headings in the first row, and below them the lines from `first` on. */
function drawColumns(table: ScreenCanvas, look: Look, sheet: Sheet, first: number, line?: number): void {
  const shown = <Cell>(cells: Cell[]): Cell[] => cells.slice(first, first + table.height - 1);
  const leads = shown(sheet.columns[0].cells).map((text) => text === "1");
  // What the first three columns hold must show, so a long name gives way to them.
  const widest = Math.min(WIDEST_CELL, Math.floor(table.width / 3) + 3);
  let x = 0;
  for (const { heading, cells, left } of sheet.columns) {
    const texts = shown(cells).map((text) => truncate(text, widest));
    const title = truncate(heading, widest);
    const width = Math.max(...[title, ...texts].map(textWidth));
    if (x + width >= table.width) return;
    const [at, align] = left ? [x, "left"] as const : [x + width - 1, "right"] as const;
    table.text(at, 0, title, { fg: "muted", align });
    texts.forEach((text, row) =>
      table.text(at, 1 + row, text, { fg: leads[row] ? "yellow" : "text", bold: first + row === line, align })
    );
    x += width + GAP;
  }
  const room = table.width - x - 1;
  if (room < NARROWEST_BAR) return;
  shown(sheet.bars ?? []).forEach((share, row) => {
    const color = leads[row] ? "yellow" : first + row === line ? "accent" : mix("accent", "background", 0.35);
    drawMeter(table, look, { x, y: 1 + row, width: Math.round(share * room), height: 1 }, 1, { color });
  });
}

function drawSheet(pane: ScreenCanvas, look: Look, sheet: Sheet, { browser, clickLine }: ScoresView): void {
  const { line } = browser;
  const total = lineCount(sheet);
  const top = pane.height >= 14 ? 3 : 2;
  const list = pane.region({ ...pane.bounds, y: top, height: pane.height - top - 1 });
  const drawRow = (index: number, y: number): void =>
    drawRowBase(list, y, index === line, () => clickLine(index));
  const first = drawList(list, total, line ?? 0, drawRow);
  pane.text(3, 0, truncate(sheet.title, pane.width - 4), { fg: "muted", italic: true });
  const table = pane.region({ x: 3, y: top - 1, width: pane.width - 3, height: list.height + 1 });
  drawColumns(table, look, sheet, first, line);

  const marks = sheet.runs?.[line ?? -1]?.marks ?? [];
  const position = total > list.height && line !== undefined ? `${line + 1}/${total}` : "";
  const note = marks.length > 0 ? `with ${marksText(marks)}` : "";
  pane.text(3, pane.height - 1, truncate(note, pane.width - 5 - position.length), { fg: "muted" });
  pane.text(pane.width - 2, pane.height - 1, position, { fg: "muted", align: "right" });
}

export function drawScores({ canvas, look }: Frame, view: ScoresView): void {
  const { path, sheet, line } = view.browser;
  const both = canvas.width >= BOTH_WIDTH;
  const trail = !both && line !== undefined ? path : path.slice(0, -1);
  const labels = ["Scores", ...trail.map(({ label }) => label)];
  const page = drawPage(canvas, labels.slice(both ? 0 : -2).join(" › "), PAGE);
  if (!sheet) return drawParagraph(page, "No scores yet. Go and play!", "muted");
  if (!both) {
    return line === undefined
      ? drawSections(page, view, path.length - 1)
      : drawSheet(page, look, sheet, view);
  }
  const width = Math.min(WIDEST_LIST, Math.floor(page.width / 3));
  const hasPicture = page.width >= 2 * (width + 1) + ROOMY_SHEET + PICTURE_WIDTH;
  const right = page.width - (hasPicture ? PICTURE_WIDTH + 1 : 0);
  if (hasPicture) {
    const area = { x: right, y: 0, width: PICTURE_WIDTH, height: Math.min(page.height, PICTURE_WIDTH / 2) };
    view.drawPicture?.(page.box(area, { fg: "faint", title: path[0].label }));
  }
  const lists = clamp(Math.floor((right - ROOMY_SHEET) / (width + 1)), 1, path.length);
  let x = 0;
  for (let depth = path.length - lists; depth < path.length; depth++, x += width + 1) {
    drawSections(page.region({ ...page.bounds, x, width }), view, depth);
    page.fill({ ...page.bounds, x: x + width, width: 1 }, "│", { fg: "faint" });
  }
  drawSheet(page.region({ ...page.bounds, x, width: right - x }), look, sheet, view);
}
