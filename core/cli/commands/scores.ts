import {
  dateText,
  figure,
  hasMixedOutcomes,
  statNames,
  statText,
  tableTitle,
} from "../../screens/wording.ts";
import { formatTime } from "../../sdk/text.ts";
import { type Leaderboard, topOfLeaderboards } from "../../arcade/leaderboards.ts";
import { placingsOf, Records } from "../../arcade/standings.ts";
import type { Player } from "../../arcade/player.ts";
import type { Call } from "../command.ts";
import { table } from "../output.ts";
import { gameOfRuns, runJson } from "../run_lookup.ts";

const SHOWN = 10;

function tableLines(name: string, scores: Leaderboard): string[] {
  const stats = statNames(scores);
  const placings = placingsOf(scores.runs);
  const mixed = hasMixedOutcomes(scores, placings);
  const rows = placings.slice(0, SHOWN).map((placing, index) => [
    String(index + 1),
    placing.name,
    figure(placing.score),
    formatTime(placing.run.time),
    ...stats.map((stat) => statText(placing, stat)),
    ...mixed ? [placing.outcome] : [],
    dateText(placing.run.date).slice(0, 10),
    placing.run.id,
    placing.run.marks.join(","),
  ]);
  const headings = [
    "#",
    "Player",
    scores.label,
    "Time",
    ...stats,
    ...mixed ? ["Result"] : [],
    "Date",
    "Run",
    scores.assisted ? "Marks" : "",
  ];
  const more = scores.count - scores.runs.length + placings.length - rows.length;
  return [
    `${name} (${tableTitle(scores)})`,
    ...table([headings, ...rows], [0, 2, 3, ...stats.map((_, index) => 4 + index)]).map((line) =>
      `  ${line}`
    ),
    ...more > 0 ? [`  and ${figure(more)} more`] : [],
  ];
}

function recordLines(name: string, boards: Leaderboard[]): string[] {
  const runs = boards.flatMap((board) => board.runs);
  const rows = new Records(runs).inGameOf(runs[0])
    .map(({ person, opponent, won, lost, draw }) => [person, opponent, ...[won, lost, draw].map(figure)]);
  const lines = table([["Player", "Against", "Won", "Lost", "Drawn"], ...rows], [2, 3, 4]);
  return rows.length > 0 ? [`${name} (head to head)`, ...lines.map((line) => `  ${line}`)] : [];
}

function scoresJson(player: Player, boards: Leaderboard[]): object[] {
  const records = new Records(boards.flatMap(({ runs }) => runs));
  return boards.flatMap(({ runs }) => {
    const ranks = new Map(placingsOf(runs).map(({ run, seat }, index) => [`${seat} ${run.id}`, index + 1]));
    return runs.map((run, index) => ({
      ...runJson(player, run, records, (seat) => ({ rank: ranks.get(`${seat} ${run.id}`) ?? null })),
      rank: index + 1,
    }));
  });
}

export async function scores(call: Call<Player>): Promise<void> {
  const { player, io, args, flags } = call;
  const { catalog } = player.arcade;
  const game = await gameOfRuns(call, args[0]);
  if (flags.json) {
    const boards = await player.runs.leaderboards({ game });
    if (boards.some(({ count, runs }) => count > runs.length)) {
      io.warn("This arcade has too many scores to list: these are the best of each table.");
    }
    return io.printJson(scoresJson(player, boards));
  }
  const games = Map.groupBy(
    await topOfLeaderboards(player, game, SHOWN),
    ({ runs }) => catalog.idOf(runs[0]),
  );
  const sheets = [...games.values()].flatMap((boards) => {
    const name = catalog.nameOf(boards[0].runs[0]);
    return [...boards.map((board) => tableLines(name, board)), recordLines(name, boards)];
  });
  io.print(sheets.map((lines) => lines.join("\n")).filter(Boolean).join("\n\n") || "No scores yet.");
}
