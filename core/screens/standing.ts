import { listRuns } from "../store/run_index.ts";
import { placeOf } from "../store/scores.ts";
import type { Arcade } from "./arcade.ts";
import type { Sitting } from "./sitting.ts";
import { marksText } from "./wording.ts";

export interface Standing {
  text: string;
  best: boolean;
  /** Why it is ranked apart. */
  apart?: string;
}

/** Where a finished run stands in its table. */
export async function standingOf(
  arcade: Arcade,
  { savedId: id, run }: Sitting,
): Promise<Standing | undefined> {
  if (id === undefined || !run.over || (run.game.manifest.score.winsOnly && run.status.outcome !== "won")) {
    return undefined;
  }
  const { runs } = await listRuns(arcade.data);
  const place = placeOf(runs, id);
  if (!place) return undefined;
  const { marks } = runs.find((run) => run.id === id)!;
  return {
    text: `${place.best ? "New best! " : ""}Rank ${place.rank} of ${place.of}`,
    best: place.best,
    apart: marks.length > 0 ? `Ranked apart: ${marksText(marks)}` : undefined,
  };
}
