import type { Player } from "../../arcade/player.ts";
import { streakOf } from "../../arcade/progress/daily.ts";
import { dayOf } from "../../base/time/days.ts";
import type { Run } from "../../engine/run/run.ts";
import { isPractice } from "./wording.ts";

/** The streak to tell of after a game, if that was a person's attempt at a daily that counts. */
export async function streakAfter({ runs }: Player, run: Run): Promise<number | undefined> {
  const counts = run.header.daily && !isPractice(run.header) && run.people.length > 0;
  return counts ? streakOf(await runs.dailyDays(), dayOf(Date.now())) : undefined;
}
