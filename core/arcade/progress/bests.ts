// A player's own best scores.
import { costOf, hasScore, scoreSpecOf } from "../../engine/game/score.ts";
import type { Match } from "../../engine/match/match.ts";
import type { Run } from "../../engine/run/run.ts";
import { bestKey } from "../../store/run_store.ts";
import { isPersonal, type RunSummary } from "../../store/run_summary.ts";

/** Less than 0 if the first of two finished runs ranks above the second. */
export function compareResults(a: RunSummary, b: RunSummary): number {
  const won = (run: RunSummary): number => Number(run.result!.outcome === "won");
  return won(b) - won(a) || costOf(a.ranking, a.result!.score) - costOf(b.ranking, b.result!.score);
}

/** Of a player's bests in a game, the score to beat in this run. A level may have been won with undo or hints. */
export function scoreToBeat(bests: readonly RunSummary[], { header, game }: Run): number | undefined {
  const keys = [bestKey({ ...header, marks: [] }), header.level && bestKey({ ...header, marks: ["undo"] })];
  const result = bests.filter((run) => keys.includes(bestKey(run))).sort(compareResults)[0]?.result;
  return result && hasScore(scoreSpecOf(game.manifest, header.options), result) ? result.score : undefined;
}

/**
 * Whether a match that has ended beat `match.best`. A loss can only where every game ends in one and the
 * point is to get far: alone, with a score to raise. A first game beats nothing.
 */
export function isNewBest({ run, best }: Match, marks: RunSummary["marks"]): boolean {
  const { header, game, result, seats } = run;
  if (!result || best === undefined || !isPersonal({ marks })) return false;
  if (marks.length > 0 && header.level === undefined) return false;
  const spec = scoreSpecOf(game.manifest, header.options);
  const endurance = seats.length === 1 && spec.better === "higher" && !spec.winsOnly &&
    header.level === undefined;
  if (result.outcome !== "won" && !(endurance && result.score > 0)) return false;
  return costOf(spec, result.score) < costOf(spec, best);
}
