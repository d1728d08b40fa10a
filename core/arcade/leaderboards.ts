import { qualifiedId } from "../engine/game/game_id.ts";
import type { Leaderboard } from "../store/run_store.ts";
import type { RunSummary } from "../store/run_summary.ts";
import type { Player } from "./player.ts";

export type { Leaderboard, RunSummary };

/** The best runs of each leaderboard; in a game with seats all of them, which its standings need. */
export async function topOfLeaderboards(
  { runs }: Player,
  game: string | undefined,
  limit: number,
): Promise<Leaderboard[]> {
  const gameOf = ({ runs: [run] }: Leaderboard): string => qualifiedId(run.game, run.package === undefined);
  const boards = await runs.leaderboards({ game, limit });
  const groups = [...Map.groupBy(boards, gameOf)].map(([game, boards]) =>
    boards.some(({ runs: [run] }) => run.seats) ? runs.leaderboards({ game }) : boards
  );
  return (await Promise.all(groups)).flat();
}
