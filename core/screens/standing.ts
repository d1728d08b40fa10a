import { listRuns } from "../store/run_index.ts";
import { placeOf } from "../store/scores.ts";
import type { Arcade } from "./arcade.ts";
import { marksText } from "./wording.ts";

export interface Standing {
  text: string;
  best: boolean;
  /** Why it is ranked apart. */
  apart?: string;
  path: string;
}

/** Where a finished run stands in its table. */
export async function standingOf(arcade: Arcade, id: string): Promise<Standing | undefined> {
  const { runs } = await listRuns(arcade.data);
  const place = placeOf(runs, id);
  if (!place) return undefined;
  const { marks, path } = runs.find((run) => run.id === id)!;
  return {
    text: `${place.best ? "New best! " : ""}Rank ${place.rank} of ${place.of}`,
    best: place.best,
    apart: marks.length > 0 ? `Ranked apart: ${marksText(marks)}` : undefined,
    path,
  };
}
