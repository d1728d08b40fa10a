import { dateText, figure, statNames, statText, tableTitle } from "../../screens/wording.ts";
import { formatTime } from "../../sdk/text.ts";
import type { Leaderboard } from "../../arcade/leaderboards.ts";
import type { Player } from "../../arcade/player.ts";
import type { Call } from "../command.ts";
import { table } from "../output.ts";
import { gameOfRuns, runJson } from "../run_lookup.ts";

const SHOWN = 10;

function tableLines(name: string, scores: Leaderboard): string[] {
  const stats = statNames(scores);
  const mixed = scores.mixedOutcomes;
  const rows = scores.runs.map(({ id, player, result, time, date, marks }, index) => [
    String(index + 1),
    player,
    figure(result!.score),
    formatTime(time),
    ...stats.map((stat) => statText(result!, stat)),
    ...mixed ? [result!.outcome] : [],
    dateText(date).slice(0, 10),
    id,
    marks.join(","),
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
  const more = scores.count - rows.length;
  return [
    `${name} (${tableTitle(scores)})`,
    ...table([headings, ...rows], [0, 2, 3, ...stats.map((_, index) => 4 + index)]).map((line) =>
      `  ${line}`
    ),
    ...more > 0 ? [`  and ${figure(more)} more`] : [],
  ];
}

export async function scores(call: Call<Player>): Promise<void> {
  const { player, io, args: [game], flags } = call;
  const tables = await player.runs.leaderboards({
    game: await gameOfRuns(call, game),
    limit: flags.json ? undefined : SHOWN,
  });
  const sheets = (): string[] =>
    tables.map((each) => tableLines(player.arcade.catalog.nameOf(each.runs[0]), each).join("\n"));
  if (flags.json) {
    io.printJson(
      tables.flatMap(({ runs }) => runs.map((run, index) => ({ ...runJson(player, run), rank: index + 1 }))),
    );
  } else if (tables.length === 0) io.print("No scores yet.");
  else io.print(sheets().join("\n\n"));
}
