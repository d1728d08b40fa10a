import type { Mark } from "../engine/run/log.ts";
import type { Match } from "../engine/match/match.ts";
import type { Leaderboard, Rank } from "../store/run_store.ts";
import type { RunSummary } from "../store/run_summary.ts";
import type { Player } from "./player.ts";

export type { Leaderboard, RunSummary };

export interface RunRank extends Rank {
  /** Why the run is ranked apart from plain play. */
  marks: Mark[];
}

/** Where a run that has just ended stands on its leaderboard, if it is saved and its score counts. */
export async function rankOf(
  { runs }: Player,
  match: Match,
): Promise<RunRank | undefined> {
  await match.stored();
  const { run, log } = match;
  const id = log?.savedId;
  const counts = run.over && (!run.game.manifest.score.winsOnly || run.status.outcome === "won");
  if (id === undefined || !counts) return undefined;
  const [rank, [summary]] = await Promise.all([runs.rank(id), runs.list({ id })]);
  return rank && summary && { ...rank, marks: summary.marks };
}
