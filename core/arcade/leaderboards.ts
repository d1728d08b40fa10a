import type { Ranking } from "../engine/run/log.ts";
import type { RunSummary } from "../store/run_summary.ts";

export interface ScoreTable {
  game: string;
  /** The options that its runs share, in words. */
  table: string;
  /** What the game calls its score. */
  label: string;
  daily?: string;
  /** Whether it holds the marked runs. */
  assisted: boolean;
  /** Finished runs, the best first. */
  runs: RunSummary[];
}

export interface Place {
  /** From 1. */
  rank: number;
  of: number;
  /** Whether it tops its table. */
  best: boolean;
  table: ScoreTable;
}

function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

function compareRuns(a: RunSummary, b: RunSummary): number {
  const first = a.result!;
  const second = b.result!;
  return Number(second.outcome === "won") - Number(first.outcome === "won") ||
    (a.ranking.better === "higher" ? second.score - first.score : first.score - second.score) ||
    a.time - b.time || Date.parse(a.date) - Date.parse(b.date) || compareText(a.id, b.id);
}

function compareTables(a: ScoreTable, b: ScoreTable): number {
  return compareText(a.game, b.game) || Number(a.daily !== undefined) - Number(b.daily !== undefined) ||
    compareText(b.daily ?? "", a.daily ?? "") || compareText(a.table, b.table) ||
    Number(a.assisted) - Number(b.assisted);
}

/** Scores that count in opposite directions cannot share a table, whatever its name. */
function tableKey({ game, ranking, daily, marks }: RunSummary): string {
  return `${game}\n${ranking.better}\n${daily}\n${marks.length > 0}\n${ranking.table}`;
}

/** Moves the best `count` runs to the front, in order. Most runs take one comparison. */
function bringBestForward(runs: RunSummary[], count: number): void {
  for (let at = 1; at < runs.length; at++) {
    const run = runs[at];
    let place = Math.min(at, count - 1);
    if (at > place && compareRuns(run, runs[place]) > 0) continue;
    runs[at] = runs[place];
    for (; place > 0 && compareRuns(run, runs[place - 1]) < 0; place--) runs[place] = runs[place - 1];
    runs[place] = run;
  }
}

/**
 * By game; then ordinary tables before daily ones, newest day first; marked runs after their plain table.
 * With `leaders`, only so many runs of each table are put in order, and the rest follow in any.
 */
export function scoreTables(runs: readonly RunSummary[], leaders?: number): ScoreTable[] {
  const tables = new Map<string, ScoreTable>();
  // Runs from the index share their `ranking`, and finding a table by it spares making a key for each.
  const shortcuts = new Map<Ranking, ScoreTable>();
  for (let at = 0; at < runs.length; at++) {
    const run = runs[at];
    if (!run.result) continue;
    const { game, ranking, daily } = run;
    const assisted = run.marks.length > 0;
    let table = shortcuts.get(ranking);
    if (!table || table.game !== game || table.daily !== daily || table.assisted !== assisted) {
      const key = tableKey(run);
      table = tables.get(key) ??
        { game, table: ranking.table, label: ranking.label, daily, assisted, runs: [] };
      tables.set(key, table);
      shortcuts.set(ranking, table);
    }
    table.runs.push(run);
  }
  for (const table of tables.values()) {
    if (leaders === undefined) table.runs.sort(compareRuns);
    else bringBestForward(table.runs, leaders);
  }
  return [...tables.values()].sort(compareTables);
}

/** Where a run stands in its table, if it is finished. */
export function placeOf(runs: readonly RunSummary[], id: string): Place | undefined {
  const run = runs.find((candidate) => candidate.id === id);
  if (!run?.result) return undefined;
  const key = tableKey(run);
  const [table] = scoreTables(runs.filter((other) => tableKey(other) === key));
  const rank = table.runs.indexOf(run) + 1;
  return { rank, of: table.runs.length, best: rank === 1, table };
}
