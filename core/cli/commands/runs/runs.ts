import { dateText, figure, scoreText } from "../../../screens/wording.ts";
import { formatTime } from "../../../sdk/text.ts";
import type { Player } from "../../../arcade/player.ts";
import { listOf } from "../../../base/suggest.ts";
import type { RunSummary } from "../../../arcade/leaderboards.ts";
import { outcomesOf, Records } from "../../../arcade/standings.ts";
import type { Call } from "../../command.ts";
import { table } from "../../output.ts";
import { gameOfRuns } from "../../run_lookup.ts";
import { runJson } from "./run_json.ts";

/** Where people played each other, "won" alone would not say who did. */
function outcomeText(run: RunSummary): string {
  const people = outcomesOf(run).filter(({ bot }) => !bot);
  const winners = people.filter(({ outcome }) => outcome === "won").map(({ name }) => name);
  if (winners.length > 0 && winners.length < people.length) return `${listOf(winners, "and")} won`;
  return people[0]?.outcome ?? run.result?.outcome ?? "unfinished";
}

/** Someone who played only bots has a score of their own, which may not be the run's. */
function ownScoreText(run: RunSummary): string {
  const people = outcomesOf(run).filter(({ bot }) => !bot);
  if (!run.result) return "";
  const score = people.length === 1 ? people[0].score! : run.result.score;
  return scoreText(run.ranking, { ...run.result, score }, run.time);
}

export function printRuns({ player, io, flags }: Call<Player>, stored: RunSummary[], none: string): void {
  if (flags.json) {
    const records = new Records(stored);
    return io.printJson(stored.map((run) => runJson(player, run, records)));
  }
  if (stored.length === 0) return io.print(none);
  const { catalog } = player.arcade;
  const rows = stored.map((run) => [
    run.id,
    catalog.idOf(run),
    dateText(run.date),
    run.player,
    outcomeText(run),
    ownScoreText(run),
    formatTime(run.time),
    run.marks.join(","),
  ]);
  io.print(
    table([["Run", "Game", "Began", "Player", "Result", "Score", "Time", "Marks"], ...rows], [5, 6]).join(
      "\n",
    ),
  );
}

export async function runs(call: Call<Player>): Promise<void> {
  const { player, io, args: [game] } = call;
  const filter = { game: await gameOfRuns(call, game) };
  const stored = await player.runs.list(filter);
  if (player.account && await player.runs.count(filter) > stored.length) {
    io.warn(`You have too many runs to list: these are the latest ${figure(stored.length)}.`);
  }
  printRuns(call, stored, "No runs yet.");
}
