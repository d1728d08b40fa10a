import { listRuns } from "../store/files/run_index.ts";
import { placeOf } from "./leaderboards.ts";
import type { Player } from "./player.ts";
import type { Sitting } from "./matches.ts";
import { marksText } from "../screens/wording.ts";

export interface Standing {
  text: string;
  best: boolean;
  /** Why it is ranked apart. */
  apart?: string;
}

/** Where a finished run stands in its table. */
export async function standingOf(
  player: Player,
  { savedId: id, run }: Sitting,
): Promise<Standing | undefined> {
  if (id === undefined || !run.over || (run.game.manifest.score.winsOnly && run.status.outcome !== "won")) {
    return undefined;
  }
  const { runs } = await listRuns(player.data);
  const place = placeOf(runs, id);
  if (!place) return undefined;
  const { marks } = runs.find((run) => run.id === id)!;
  return {
    text: `${place.best ? "New best! " : ""}Rank ${place.rank} of ${place.of}`,
    best: place.best,
    apart: marks.length > 0 ? `Ranked apart: ${marksText(marks)}` : undefined,
  };
}
