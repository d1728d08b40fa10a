import type { Catalog } from "../../../catalog/catalog.ts";
import {
  boardSheet,
  type Column,
  lineCount,
  recordSheet,
  type Sheet,
} from "../../../screens/scores/sheets.ts";
import { figure } from "../../../screens/wording.ts";
import { type Leaderboard, manifestOf, topOfLeaderboards } from "../../../arcade/leaderboards.ts";
import { placingsOf, ranksAsItsPerson, Records } from "../../../arcade/standings.ts";
import type { Player } from "../../../arcade/player.ts";
import type { Call } from "../../command.ts";
import { table } from "../../output.ts";
import { gameOfRuns } from "../../run_lookup.ts";
import { runJson } from "./run_json.ts";

const SHOWN = 10;

function sheetLines(name: string, { title, columns }: Sheet, most?: number): string[] {
  const rows = columns[0].cells.slice(0, most).map((_, line) => columns.map(({ cells }) => cells[line]));
  const right = columns.flatMap(({ left }, at) => left ? [] : [at]);
  const lines = table([columns.map(({ heading }) => heading), ...rows], right);
  return rows.length > 0 ? [`${name} (${title})`, ...lines.map((line) => `  ${line}`)] : [];
}

function boardLines(catalog: Catalog, name: string, board: Leaderboard): string[] {
  const sheet = boardSheet(catalog, board);
  // The shell has room for all columns, so the figures stand together.
  const { early = [], late = [] } = Object.groupBy(
    sheet.columns,
    ({ left }, at) => left && at > 1 ? "late" : "early",
  );
  const extra: Column[] = [
    { heading: "Run", cells: sheet.runs!.map(({ id }) => id), left: true },
    {
      heading: board.assisted ? "Marks" : "",
      cells: sheet.runs!.map(({ marks }) => marks.join()),
      left: true,
    },
  ];
  const more = board.count - board.runs.length + Math.max(0, lineCount(sheet) - SHOWN);
  return [
    ...sheetLines(name, { ...sheet, columns: [...early, ...late, ...extra] }, SHOWN),
    ...more > 0 ? [`  and ${figure(more)} more`] : [],
  ];
}

function scoresJson(player: Player, boards: Leaderboard[]): object[] {
  const records = new Records(boards.flatMap(({ runs }) => runs));
  return boards.flatMap(({ runs, count }) => {
    // Where a host has cut the list short, people in the runs below it may stand above those in it.
    const placings = runs.length >= count || runs.every(ranksAsItsPerson) ? placingsOf(runs) : [];
    const ranks = new Map(placings.map(({ run, seat }, index) => [`${seat} ${run.id}`, index + 1]));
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
      io.warn("This arcade has too many scores to list: these are the best of each leaderboard.");
    }
    return io.printJson(scoresJson(player, boards));
  }
  const games = Map.groupBy(
    await topOfLeaderboards(player, game, SHOWN),
    ({ runs }) => catalog.idOf(runs[0]),
  );
  const sheets = [...games.values()].flatMap((boards) => {
    const name = catalog.nameOf(boards[0].runs[0]);
    const records = recordSheet(boards.flatMap(({ runs }) => runs), manifestOf(catalog, boards[0].runs[0]));
    return [...boards.map((board) => boardLines(catalog, name, board)), sheetLines(name, records)];
  });
  io.print(sheets.map((lines) => lines.join("\n")).filter(Boolean).join("\n\n") || "No scores yet.");
}
