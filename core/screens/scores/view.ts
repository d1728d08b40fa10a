// The picture of the scores screen: a list of sections, and beside it the table of the one that is chosen.
import { textWidth, truncate } from "../../sdk/text.ts";
import type { ScreenCanvas } from "../../ui/screen.ts";
import { drawList } from "../../ui/widgets/list.ts";
import { drawMenuRow, drawRowBase } from "../../ui/widgets/menu_row.ts";
import { drawPage } from "../../ui/widgets/page.ts";
import { figure, marksText } from "../wording.ts";
import type { Section } from "./sections.ts";
import { lineCount, type Sheet } from "./sheets.ts";

export interface ScoresView {
  /** The labels of the sections that the list lies in. */
  trail: string[];
  sections: Section[];
  chosen: number;
  sheet?: Sheet;
  /** The chosen line of the table, while the keys are there. */
  line?: number;
  clickSection(index: number): void;
  clickLine(index: number): void;
}

const PAGE = { width: 120, height: 40 };
/** Below this width there is room for the list or the table, but not both. */
const BOTH_WIDTH = 72;
const WIDEST_CELL = 24;
const GAP = 2;

function drawSections(pane: ScreenCanvas, { sections, chosen, line, clickSection }: ScoresView): void {
  drawList(pane, sections.length, chosen, (index, row) => {
    const { label, count, children } = sections[index];
    const isChosen = index === chosen;
    const detail = `${count === undefined ? "" : figure(count)} ${children ? "›" : " "}`;
    const click = (): void => clickSection(index);
    drawMenuRow(pane, row, { label, detail, selected: isChosen && line === undefined, click });
    if (isChosen && line !== undefined) pane.text(1, row, "•", { fg: "accent" });
  });
}

function drawSheet(pane: ScreenCanvas, sheet: Sheet, { line, clickLine }: ScoresView): void {
  const total = lineCount(sheet);
  const top = pane.height >= 14 ? 3 : 2;
  const room = pane.height - top - 1;
  const list = pane.region({ ...pane.bounds, y: top, height: room });
  const first = drawList(
    list,
    total,
    line ?? 0,
    (index, y) => drawRowBase(list, y, index === line, () => clickLine(index)),
  );
  pane.text(3, 0, truncate(sheet.title, pane.width - 4), { fg: "muted", italic: true });
  // What the first three columns hold must show, so a long name gives way to them.
  const widest = Math.min(WIDEST_CELL, Math.floor(pane.width / 3) + 2);
  let x = 3;
  for (const { heading, cells, left } of sheet.columns) {
    const texts = [heading, ...cells.slice(first, first + room)].map((text) => truncate(text, widest));
    const width = Math.max(...texts.map(textWidth));
    if (x + width >= pane.width) break;
    texts.forEach((text, row) => {
      const leads = sheet.columns[0].cells[first + row - 1] === "1";
      const fg = row === 0 ? "muted" : leads ? "yellow" : "text";
      pane.text(left ? x : x + width - 1, top + row - 1, text, {
        fg,
        bold: first + row - 1 === line && row > 0,
        align: left ? "left" : "right",
      });
    });
    x += width + GAP;
  }
  const marks = sheet.runs?.[line ?? -1]?.marks ?? [];
  const position = total > room && line !== undefined ? `${line + 1}/${total}` : "";
  const note = marks.length > 0 ? `with ${marksText(marks)}` : "";
  pane.text(3, pane.height - 1, truncate(note, pane.width - 5 - position.length), { fg: "muted" });
  pane.text(pane.width - 2, pane.height - 1, position, { fg: "muted", align: "right" });
}

export function drawScores(canvas: ScreenCanvas, view: ScoresView): void {
  const { trail, sections, chosen, sheet, line } = view;
  const both = canvas.width >= BOTH_WIDTH;
  const labels = ["Scores", ...trail, ...!both && line !== undefined ? [sections[chosen].label] : []];
  const page = drawPage(canvas, labels.slice(both ? 0 : -2).join(" › "), PAGE);
  if (!sheet) {
    page.text(page.width >> 1, page.height / 3, "No scores yet. Go and play!", {
      align: "center",
      fg: "muted",
    });
    return;
  }
  if (!both) return line === undefined ? drawSections(page, view) : drawSheet(page, sheet, view);
  const width = Math.floor(page.width * 0.33);
  const hasMarked = sections.some(({ label }) => label.endsWith("*"));
  drawSections(page.region({ ...page.bounds, width, height: page.height - 1 }), view);
  if (hasMarked) page.text(3, page.height - 1, "* marked runs", { fg: "muted" });
  page.fill({ ...page.bounds, x: width, width: 1 }, "│", { fg: "faint" });
  drawSheet(page.region({ ...page.bounds, x: width + 1, width: page.width - width - 1 }), sheet, view);
}
