// A calendar of the days played and a plot of scores. Both read without colour, so the shell prints them too.
import type { RunSummary } from "../../arcade/leaderboards.ts";
import { addDays } from "../../base/time/days.ts";
import { costOf, formatScore } from "../../engine/game/score.ts";
import { type Canvas, hasShades, type Look } from "../../sdk/canvas.ts";
import { mix } from "../../sdk/color.ts";

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const WEEKDAYS = ["Mon", "", "Wed", "", "Fri", "", "Sun"];
/** The fewest runs that give a day each of its marks. */
const STEPS = [0, 1, 3, 8];
const MARKS = { unicode: "·▪■█", ascii: ".+o#" };
const BARS = " ▁▂▃▄▅▆▇█";
const LABEL_WIDTH = 4;
const MOST_WEEKS = 53;

export function calendarHeight(scale: number): number {
  return 1 + scale * WEEKDAYS.length;
}

/** A column for each week, up to the one that holds `date`, and as many as fit. `scale` is 1 or 2. */
export function drawCalendar(
  canvas: Canvas,
  look: Look,
  days: ReadonlyMap<string, number>,
  date: string,
  scale: number,
): void {
  const weeks = Math.min(MOST_WEEKS, Math.floor((canvas.width - LABEL_WIDTH) / (2 * scale)));
  const first = addDays(date, -((new Date(date).getUTCDay() + 6) % 7) - 7 * (weeks - 1));
  WEEKDAYS.forEach((name, row) => canvas.text(0, 1 + scale * row, name, { fg: "muted" }));
  for (let at = 0, day = first; day <= date; day = addDays(first, ++at)) {
    const x = LABEL_WIDTH + 2 * scale * Math.floor(at / 7);
    if (day.endsWith("-01")) {
      canvas.text(Math.min(x, canvas.width - 3), 0, MONTHS[Number(day.slice(5, 7)) - 1], { fg: "muted" });
    }
    const step = STEPS.findLastIndex((least) => (days.get(day) ?? 0) >= least);
    const y = 1 + scale * (at % 7);
    const shade = mix("surface", "green", step && 0.25 + 0.25 * step);
    // With enough colours, shade tells the steps apart and every day is the same square.
    if (scale > 1 && hasShades(look)) canvas.text(x, y, "  ", { bg: shade });
    else {
      const mark = hasShades(look) && step > 0 ? "■" : (look.ascii ? MARKS.ascii : MARKS.unicode)[step];
      canvas.text(x, y, mark.repeat(step > 0 ? scale : 1), {
        fg: step === 0 ? "faint" : hasShades(look) ? shade : "green",
      });
    }
  }
}

/** A bar for each of the latest runs that fit. Better is always higher, and a new best stands out. */
export function drawProgress(canvas: Canvas, look: Look, runs: readonly RunSummary[]): void {
  const { ranking } = runs[0];
  const costs = runs.map(({ result }) => costOf(ranking, result!.score));
  // The cost of a cost is the score again, and adding 0 turns -0 into 0.
  const label = (cost: number): string => formatScore(ranking, costOf(ranking, cost) + 0);
  const left = 2 + costs.reduce((widest, cost) => Math.max(widest, label(cost).length), 0);
  const rows = canvas.height - 1;
  const first = Math.max(0, runs.length - (canvas.width - left));
  const shown = costs.slice(first);
  const [best, worst] = [Math.min(...shown), Math.max(...shown)];
  const room = canvas.width - left;
  const step = Math.min(Math.max(3, Math.floor(room / 30)), Math.floor(room / shown.length));

  canvas.fill({ x: left - 1, y: 0, width: 1, height: rows }, "│", { fg: "faint" });
  canvas.text(left - 3, rows - 1, label(worst), { fg: "muted", align: "right" });
  if (best < worst) canvas.text(left - 3, 0, label(best), { fg: "muted", align: "right" });
  let record = costs.slice(0, first).reduce((least, cost) => Math.min(least, cost), Infinity);
  shown.forEach((cost, at) => {
    const eighths = Math.round(4 + (best < worst ? (worst - cost) / (worst - best) : 0) * (8 * rows - 4));
    const fg = cost < record ? "yellow" : "accent";
    record = Math.min(record, cost);
    for (let row = 0; 8 * row < eighths; row++) {
      const part = Math.min(8, eighths - 8 * row);
      const bar = look.ascii ? part > 4 ? "#" : "." : BARS[part];
      // Many fonts leave a gap around a full block, which a background covers.
      const bg = part === 8 && hasShades(look) ? fg : undefined;
      canvas.text(left + at * step, rows - 1 - row, bar.repeat(Math.max(1, step - 1)), { fg, bg });
    }
  });
  const [from, to] = [runs[first], runs.at(-1)!].map(({ date }) => date.slice(0, 10));
  const end = canvas.text(left, rows, from === to ? from : `${from} to ${to}`, { fg: "muted" });
  if (look.colors > 0 && end + 12 <= canvas.width) canvas.text(end + 2, rows, "■ new best", { fg: "yellow" });
}
