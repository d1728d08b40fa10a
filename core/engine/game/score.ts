// Which score counts, and how it is written and compared.
import { formatNumber } from "../../sdk/text.ts";
import { formatExactTime } from "../../sdk/words.ts";
import type { Options } from "./machine.ts";
import type { Manifest, ScoreSpec } from "./manifest.ts";
import { applies } from "./options.ts";

export function scoreSpecOf({ score }: Manifest, options: Options): ScoreSpec {
  return score.modes?.find((mode) => applies(mode, options)) ?? score;
}

/** Whether a score means anything with this outcome. The turns that it took to lose a race do not. */
export function hasScore(
  { winsOnly }: Pick<ScoreSpec, "winsOnly">,
  { outcome }: { outcome: string },
): boolean {
  return outcome === "won" || !winsOnly;
}

/** As "1,234", or a time as "1:23.45". */
export function formatScore({ unit }: Pick<ScoreSpec, "unit">, score: number): string {
  if (unit !== "time") return formatNumber(score);
  return (score < 0 ? "-" : "") + formatExactTime(Math.abs(score));
}

/** A score as a number of which less is better. */
export function costOf({ better }: Pick<ScoreSpec, "better">, score: number): number {
  return better === "higher" ? -score : score;
}
