// Someone's result as a thing to beat.
import type { ScoreSpec } from "../../engine/game/manifest.ts";
import { costOf, hasScore } from "../../engine/game/score.ts";
import type { Result } from "../../engine/run/log.ts";
import { seatOutcomes } from "../../engine/run/seat_results.ts";
import type { Seat } from "../../sdk/values.ts";

export type Target = Pick<Result, "outcome" | "score">;

/** How a finished game went for one seat, or for the player of a game without seats. */
export function targetOf(result: Result, seats: readonly Seat[] | undefined, seat: number): Target {
  const { outcome, score = result.score } = seats ? seatOutcomes(seats, result)[seat] : result;
  return { outcome, score };
}

/** Above 0 if `own` is the better. As on a leaderboard, a win beats any score that is not one. */
export function compareTargets(spec: ScoreSpec, own: Target, other: Target): number {
  const wins = Number(own.outcome === "won") - Number(other.outcome === "won");
  return wins !== 0 || !hasScore(spec, own) ? wins : costOf(spec, other.score) - costOf(spec, own.score);
}
