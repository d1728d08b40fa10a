// What the launcher shows on a host, in place of a game's preview.
import type { Lobby, TableSummary } from "../../arcade/lobby.ts";
import { formatScore } from "../../engine/game/score.ts";
import type { Rect } from "../../sdk/grid.ts";
import { textWidth, truncate } from "../../sdk/text.ts";
import type { ScreenCanvas } from "../../ui/screen.ts";
import { wrapWithin } from "../../ui/widgets/paragraph.ts";
import { drawTableRow } from "./table_rows.ts";

interface Section {
  title: string;
  count: number;
  /** Shown when it has no rows. */
  none: string;
  drawRow(row: ScreenCanvas, index: number): void;
}

function tableSection(
  title: string,
  none: string,
  tables: TableSummary[],
  pick: (table: TableSummary) => void,
): Section {
  return {
    title,
    none,
    count: tables.length,
    drawRow(row, index): void {
      drawTableRow(row, tables[index]);
      row.hotspot(row.bounds, () => pick(tables[index]));
    },
  };
}

function sectionsOf({ overview: { tables, best } }: Lobby, pick: (table: TableSummary) => void): Section[] {
  const waiting = tables.filter(({ started, empty }) => !started && !empty);
  const playing = tables.filter(({ started, empty }) => started && !empty);
  return [
    tableSection("Open tables", "None yet. Quick game opens one.", waiting, pick),
    tableSection("Playing now", "Nobody is playing.", playing, pick),
    {
      title: "Today's best",
      none: "No scores yet today.",
      count: best.length,
      drawRow(row, index): void {
        const { gameName, player, score, label, unit } = best[index];
        const figure = formatScore({ unit }, score);
        const x = row.width >= 60 ? 23 : row.width < 40 ? 12 : 15;
        const labelEnd = row.width - textWidth(figure) - 1;
        // The label gives way to the name.
        const fitting = label && x + textWidth(player) + 1 + textWidth(label) <= labelEnd ? label : "";
        row.text(labelEnd - 1, 0, fitting, { align: "right", fg: "muted" });
        row.text(0, 0, truncate(gameName, x - 1));
        row.text(x, 0, truncate(player, labelEnd - x));
        row.text(row.width - 1, 0, figure, { align: "right", fg: "yellow" });
      },
    },
  ];
}

/** Shares out some rows, one at a time, so that a long list does not crowd out the others. */
function shareRows(sections: Section[], rows: number): number[] {
  const shares = sections.map(() => 1);
  for (let left = rows - shares.length, round = 1; round < rows; round++) {
    for (const [index, { count }] of sections.entries()) if (count > round && left-- > 0) shares[index]++;
  }
  return shares;
}

export function onlineText({ overview: { online } }: Lobby): string {
  return `${online.length} here`;
}

export function drawLobbyPanel(
  canvas: ScreenCanvas,
  area: Rect,
  lobby: Lobby,
  pick: (table: TableSummary) => void,
): void {
  const box = canvas.box(area, { fg: "faint", title: `Lobby: ${onlineText(lobby)}` });
  const inside = box.region({ x: 1, y: 0, width: box.width - 2, height: box.height });
  const { width, height } = inside;
  const names = wrapWithin(lobby.overview.online.slice(0, width).join(", "), {
    width,
    height: height >= 20 ? 2 : 1,
  });
  names.forEach((line, y) => inside.text(0, y, line, { fg: "muted" }));

  const sections = sectionsOf(lobby, pick);
  const gap = height >= 14 ? 1 : 0;
  const shares = shareRows(sections, height - names.length - sections.length * (1 + gap));
  let y = names.length;
  sections.forEach(({ title, none, count, drawRow }, index) => {
    y += gap;
    const end = inside.text(0, y, title, { fg: "accent", bold: true });
    inside.fill({ x: end + 1, y, width, height: 1 }, "─", { fg: "faint" });
    const more = count - shares[index];
    if (more > 0) inside.text(width - 1, y, ` ${more} more`, { align: "right", fg: "muted" });
    if (count === 0) inside.text(0, y + 1, none, { fg: "muted" });
    for (let row = 0; row < Math.min(count, shares[index]); row++) {
      drawRow(inside.region({ x: 0, y: y + 1 + row, width, height: 1 }), row);
    }
    y += 1 + shares[index];
  });
}
