import { qualifiedId, storedGameOf } from "../engine/game/game_id.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Manifest } from "../engine/game/manifest.ts";
import { hasScore } from "../engine/game/score.ts";
import type { Leaderboard } from "../store/run_store.ts";
import type { RunSummary } from "../store/run_summary.ts";
import type { Player } from "./player.ts";

export type { Leaderboard, RunSummary };
export { leaderboardKey } from "../store/run_store.ts";

/** The manifest of a run's game, unless that has been removed. */
export function manifestOf(
  catalog: Catalog,
  run: Pick<RunSummary, "game" | "package">,
): Manifest | undefined {
  return catalog.get(storedGameOf(run))?.manifest;
}

/** `hasScore` for a stored run, in which a seat may have an outcome of its own. */
export function scoreCounts(catalog: Catalog, run: RunSummary, outcome: string): boolean {
  const winsOnly = run.ranking.winsOnly ?? manifestOf(catalog, run)?.score.winsOnly;
  return hasScore({ winsOnly }, { outcome });
}

/** The best runs of each leaderboard; in a game with seats all of them, which its standings need. */
export async function topOfLeaderboards(
  { runs }: Player,
  game: string | undefined,
  limit: number,
): Promise<Leaderboard[]> {
  const gameOf = ({ game, builtin }: Leaderboard): string => qualifiedId(game, builtin);
  const boards = await runs.leaderboards({ game, limit });
  const groups = [...Map.groupBy(boards, gameOf)].map(([game, boards]) =>
    boards.some(({ runs: [run] }) => run.seats) ? runs.leaderboards({ game }) : boards
  );
  return (await Promise.all(groups)).flat();
}
