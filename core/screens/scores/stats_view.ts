// The picture of a player's stats, for the screen and the shell alike.
import type { GameStats, Stats, Totals } from "../../arcade/progress/stats.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { Canvas, Look } from "../../sdk/canvas.ts";
import { formatNumber, truncate, wrap } from "../../sdk/text.ts";
import { drawDigits } from "../../sdk/widgets/digits.ts";
import { formatCount } from "../../sdk/words.ts";
import { calendarHeight, drawCalendar, drawProgress } from "./charts.ts";
import { modeText } from "./titles.ts";

/** A part of the picture. Those that `grow` share the rows that are left over. */
export interface Block {
  height: number;
  grows?: boolean;
  draw(canvas: Canvas, look: Look): void;
}

const PLOT_HEIGHT = 8;
const LEAST_PLOT_WIDTH = 54;
const PLOT_GAP = 4;
const NAME_WIDTH = 20;

function durationText(time: number): string {
  const minutes = Math.floor(time / 60_000);
  if (minutes === 0) return `${Math.floor(time / 1000)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

function totalsText({ played, won, time }: Totals): string {
  const wins = won > 0 ? [`${formatNumber(won)} won`] : [];
  return [formatCount(played, "game"), ...wins, durationText(time)].join(", ");
}

function summaryBlock(stats: Stats, width: number): Block {
  const played = `${totalsText(stats)}, on ${formatCount(stats.days.size, "day")}.`;
  const lines = wrap(`${played} Daily streak ${stats.streak}, longest ${stats.longestStreak}.`, width);
  return { height: lines.length, draw: (canvas) => lines.forEach((line, y) => canvas.text(0, y, line)) };
}

/** The same as the summary, in large digits. */
function figuresBlock({ played, won, time, days, streak, longestStreak }: Stats): Block {
  const figures = Object.entries({
    "Games": played,
    "Won": won,
    "Minutes": Math.floor(time / 60_000),
    "Days": days.size,
    "Daily streak": streak,
    "Longest streak": longestStreak,
  });
  return {
    height: 5,
    draw(canvas, look) {
      const width = Math.floor(canvas.width / figures.length);
      figures.forEach(([label, value], at) => {
        const color = label.endsWith("streak") ? "orange" : "text";
        canvas.text(at * width, 0, label, { fg: "muted" });
        const area = { x: at * width, y: 1, width: width - 2, height: 3 };
        drawDigits(canvas, look, area, formatNumber(value), { color, verticalAlign: "top" });
      });
    },
  };
}

function calendarBlock({ days, date }: Stats, scale: number): Block {
  return {
    height: calendarHeight(scale),
    draw: (canvas, look) => drawCalendar(canvas, look, days, date, scale),
  };
}

function drawPlot(canvas: Canvas, look: Look, catalog: Catalog, { name, progress }: GameStats): void {
  const [run] = progress;
  const mode = modeText(catalog, { ...run, daily: undefined });
  const end = canvas.text(0, 0, run.ranking.label, { bold: true });
  canvas.text(end, 0, truncate(` in ${name}, ${mode}`, canvas.width - end), { fg: "muted" });
  drawProgress(canvas.region({ ...canvas.bounds, y: 1, height: canvas.height - 1 }), look, progress);
}

function drawTotals(canvas: Canvas, _: Look, game: GameStats): void {
  const text = totalsText(game);
  const room = Math.min(NAME_WIDTH, canvas.width - text.length - 1);
  canvas.text(0, 0, truncate(game.name, room));
  canvas.text(room + 1, 0, text, { fg: "muted" });
}

/** Games side by side in `columns`, each in `rows` of its own. */
function gridBlock(
  games: GameStats[],
  columns: number,
  rows: number,
  drawGame: (canvas: Canvas, look: Look, game: GameStats) => void,
): Block {
  return {
    height: rows * Math.ceil(games.length / columns),
    draw(canvas, look) {
      const step = Math.floor((canvas.width + PLOT_GAP) / columns);
      const height = canvas.height / Math.ceil(games.length / columns);
      games.forEach((game, at) => {
        const area = {
          x: at % columns * step,
          y: Math.floor(at / columns) * height,
          width: step - PLOT_GAP,
          height,
        };
        drawGame(canvas.region(area), look, game);
      });
    },
  };
}

/** A dashboard plots every game. Otherwise the plot is of the one that was played most. */
export function statsBlocks(catalog: Catalog, stats: Stats, width: number, isDashboard = false): Block[] {
  const { games } = stats;
  const plotted = games.filter(({ progress }) => progress.length > 0).slice(0, isDashboard ? undefined : 1);
  const columns = isDashboard ? Math.floor((width + PLOT_GAP) / (LEAST_PLOT_WIDTH + PLOT_GAP)) : 1;
  const plotColumns = Math.min(columns, plotted.length);
  const plots: Block[] = [];
  for (let at = 0; at < plotted.length; at += plotColumns) {
    const draw = (canvas: Canvas, look: Look, game: GameStats): void => drawPlot(canvas, look, catalog, game);
    plots.push({
      ...gridBlock(plotted.slice(at, at + plotColumns), plotColumns, PLOT_HEIGHT, draw),
      grows: true,
    });
  }
  return [
    isDashboard ? figuresBlock(stats) : summaryBlock(stats, width),
    calendarBlock(stats, isDashboard ? 2 : 1),
    ...plots,
    ...games.length > 1 ? [gridBlock(games, columns, 1, drawTotals)] : [],
  ];
}

/** With an empty row between them. */
export function heightOf(blocks: readonly Block[]): number {
  return blocks.reduce((sum, { height }) => sum + height + 1, -1);
}

export function drawBlocks(canvas: Canvas, look: Look, blocks: readonly Block[]): void {
  const spare = Math.floor((canvas.height - heightOf(blocks)) / blocks.filter(({ grows }) => grows).length);
  let y = 0;
  for (const block of blocks) {
    const height = block.height + (block.grows ? spare : 0);
    block.draw(canvas.region({ ...canvas.bounds, y, height }), look);
    y += height + 1;
  }
}
