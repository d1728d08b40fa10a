import type { Player } from "../../../arcade/player.ts";
import { type GameStats, loadStats, type Stats } from "../../../arcade/progress/stats.ts";
import { drawBlocks, heightOf, statsBlocks } from "../../../screens/scores/stats_view.ts";
import { CellCanvas } from "../../../sdk/cell_canvas.ts";
import { CellBuffer } from "../../../sdk/cells.ts";
import { clamp } from "../../../sdk/motion.ts";
import { appearanceFor } from "../../../terminal/capabilities.ts";
import { plainLines } from "../../../terminal/output/plain_lines.ts";
import type { Call } from "../../command.ts";
import { gameOfRuns } from "../../run_lookup.ts";

function gameJson({ game, played, won, time, progress }: GameStats): object {
  const scores = progress.map(({ id, date, result }) => ({
    run: id,
    date,
    outcome: result!.outcome,
    score: result!.score,
  }));
  return { game, runs: played, wins: won, time, table: progress[0]?.ranking.table ?? null, progress: scores };
}

/** These fields are a public interface. */
function statsJson({ date, played, won, time, streak, longestStreak, days, games }: Stats): object {
  const calendar = [...days].map(([date, runs]) => ({ date, runs }));
  return {
    date,
    runs: played,
    wins: won,
    time,
    streak,
    longestStreak,
    days: calendar,
    games: games.map(gameJson),
  };
}

export async function stats(call: Call<Player>): Promise<void> {
  const { player, io, args, flags } = call;
  const stats = await loadStats(player, await gameOfRuns(call, args[0]));
  if (flags.json) return io.printJson(statsJson(stats));
  if (stats.played === 0) return io.print("No runs yet.");
  const width = clamp(io.windowSize.width - 1, 38, 110);
  const blocks = statsBlocks(player.arcade.catalog, stats, width);
  const cells = new CellBuffer(width, heightOf(blocks));
  const { ascii } = appearanceFor(player.settings, io.env);
  drawBlocks(new CellCanvas(cells), { ascii, colors: 0, reducedMotion: true }, blocks);
  io.print(...plainLines(cells, ascii));
}
