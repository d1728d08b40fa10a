import { dateText, figure } from "../../screens/wording.ts";
import { formatTime } from "../../sdk/text.ts";
import type { Player } from "../../arcade/player.ts";
import type { Call } from "../command.ts";
import { table } from "../output.ts";
import { gameOfRuns, runJson } from "../run_lookup.ts";

export async function runs(call: Call<Player>): Promise<void> {
  const { player, io, args: [game], flags } = call;
  const stored = await player.runs.list({ game: await gameOfRuns(call, game) });
  if (flags.json) return io.printJson(stored.map((run) => runJson(player, run)));
  if (stored.length === 0) return io.print("No runs yet.");
  const { catalog } = player.arcade;
  const rows = stored.map(({ id, date, player, result, time, marks, ...run }) => [
    id,
    catalog.idOf(run),
    dateText(date),
    player,
    result?.outcome ?? "unfinished",
    result ? figure(result.score) : "",
    formatTime(time),
    marks.join(","),
  ]);
  io.print(
    table([["Run", "Game", "Began", "Player", "Result", "Score", "Time", "Marks"], ...rows], [5, 6]).join(
      "\n",
    ),
  );
}
