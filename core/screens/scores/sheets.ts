// Runs as tables of text, for the scores screen and the shell alike.
import { type Leaderboard, type RunSummary, scoreCounts } from "../../arcade/leaderboards.ts";
import { hasSeveralPeople, type Placing, placingsOf, Records } from "../../arcade/standings.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { Manifest } from "../../engine/game/manifest.ts";
import { formatScore } from "../../engine/game/score.ts";
import type { Ranking } from "../../engine/run/log.ts";
import { formatTime } from "../../sdk/text.ts";
import { opponentTitle } from "../seat_wording.ts";
import { dateText, figure, scoreText } from "../wording.ts";
import { boardTitle, modeText } from "./titles.ts";

export interface Column {
  heading: string;
  cells: string[];
  left?: boolean;
}

export interface Sheet {
  title: string;
  /** In the order of their importance: in a narrow window the last go first. */
  columns: Column[];
  /** The run behind each line, where lines are runs. */
  runs?: RunSummary[];
  /** How near each line comes to the best, from 0 to 1. */
  bars?: number[];
}

function columnsOf<Line>(
  lines: readonly Line[],
): (heading: string, cell: (line: Line, at: number) => string, left?: boolean) => Column {
  return (heading, cell, left) => ({ heading, cells: lines.map(cell), left });
}

function dateOf({ date }: RunSummary): string {
  return dateText(date).slice(0, 10);
}

/** The game's own stats. They are a run's, so there are none where people share one. */
function statNames({ runs, label }: Leaderboard): string[] {
  if (runs.some(hasSeveralPeople)) return [];
  return Object.keys(runs[0].result!.stats ?? {}).filter((stat) => stat !== label && stat !== "Time");
}

function statText({ run }: Placing, name: string): string {
  const { stats = {} } = run.result!;
  return Object.hasOwn(stats, name) ? figure(stats[name]) : "";
}

function shareOfBest({ better }: Ranking, score: number, best: number): number {
  if (score <= 0 || best <= 0) return 0;
  return Math.min(1, better === "lower" ? best / score : score / best);
}

export function boardSheet(catalog: Catalog, board: Leaderboard): Sheet {
  const placings = placingsOf(board.runs);
  const column = columnsOf(placings);
  const counts = ({ run, outcome }: Placing): boolean => scoreCounts(catalog, run, outcome);
  const { ranking, seats } = board.runs[0];
  // Where every game ends in a crash, a column of "lost" would say nothing.
  const tellsOutcome = board.mixedOutcomes || seats !== undefined || !placings.every(counts);
  const columns = [
    column("#", (placing, at) => counts(placing) ? String(at + 1) : "-"),
    column("Player", ({ name }) => name, true),
    column(board.label, (placing) => scoreText(ranking, placing, placing.run.time)),
    ...tellsOutcome ? [column("Result", ({ outcome }) => outcome, true)] : [],
    ...ranking.unit === "time" ? [] : [column("Time", ({ run }) => formatTime(run.time))],
    column("Date", ({ run }) => dateOf(run), true),
    ...statNames(board).map((name) => column(name, (placing) => statText(placing, name))),
  ];
  const bars = placings.map((placing) =>
    counts(placing) ? shareOfBest(ranking, placing.score, placings[0].score) : 0
  );
  return { title: boardTitle(catalog, board), columns, runs: placings.map(({ run }) => run), bars };
}

/** Each person's wins and losses against each opponent. */
export function recordSheet(runs: readonly RunSummary[], manifest?: Manifest): Sheet {
  const column = columnsOf(new Records(runs).inGameOf(runs[0]));
  const columns = [
    column("Player", ({ person }) => person, true),
    column("Against", (tally) => opponentTitle(manifest, tally), true),
    column("Won", ({ won }) => figure(won)),
    column("Lost", ({ lost }) => figure(lost)),
    column("Drawn", ({ draw }) => figure(draw)),
  ];
  return { title: "head to head", columns };
}

/** The first line of each of some leaderboards. */
export function leadersSheet(catalog: Catalog, boards: readonly Leaderboard[]): Sheet {
  const column = columnsOf(boards.flatMap((board) => placingsOf(board.runs).slice(0, 1)));
  const bestText = ({ run, outcome, score }: Placing): string =>
    scoreCounts(catalog, run, outcome)
      ? `${run.ranking.label} ${formatScore(run.ranking, score)}`
      : "no win yet";
  const columns = [
    column("Mode", ({ run }) => modeText(catalog, run) + (run.marks.length > 0 ? "*" : ""), true),
    column("Best", bestText, true),
    column("Player", ({ name }) => name, true),
    column("Date", ({ run }) => dateOf(run), true),
  ];
  const legend = boards.some(({ assisted }) => assisted) ? " (* marked runs)" : "";
  return { title: `the best of each${legend}`, columns };
}

/** Runs of any game, ranked by nothing. */
export function listSheet(catalog: Catalog, title: string, runs: RunSummary[]): Sheet {
  const column = columnsOf(runs);
  const score = ({ result, ranking, time }: RunSummary): string =>
    result ? scoreText(ranking, result, time) : "";
  const columns = [
    column("Game", (run) => catalog.nameOf(run), true),
    ...runs.some(({ result }) => result) ? [column("Score", score)] : [],
    column("Time", ({ time }) => formatTime(time)),
    column("Date", dateOf, true),
    column("Mode", (run) => modeText(catalog, run), true),
  ];
  return { title, columns, runs };
}

export function lineCount({ columns }: Sheet): number {
  return columns[0].cells.length;
}
