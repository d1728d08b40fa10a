// How the daily games are put in words, on screens and in the shell alike.
import type { RunSummary } from "../../arcade/leaderboards.ts";
import type { DailyGame, Today } from "../../arcade/progress/daily.ts";
import { fixedOptions } from "../../engine/game/levels.ts";
import { formatScore, scoreSpecOf } from "../../engine/game/score.ts";
import type { RunHeader } from "../../engine/run/log.ts";

/** Once the attempt that counts is finished or deleted, only practice is left. */
export type DailyState = "new" | "unfinished" | "finished" | "deleted";

/** Whether a run is a later attempt at a daily game, or one that was taken over. Neither counts. */
export function isPractice({ daily, marks = [] }: RunHeader): boolean {
  return daily !== undefined && marks.some((mark) => mark === "practice" || mark === "takeover");
}

export function stateOf({ attempt, attempts }: DailyGame): DailyState {
  if (!attempt) return attempts > 0 ? "deleted" : "new";
  return attempt.result ? "finished" : "unfinished";
}

/** The person's score in a finished run. */
export function scoreOf({ result, seats = [] }: RunSummary): number {
  return result!.seats?.[seats.findIndex(({ bot }) => !bot)]?.score ?? result!.score;
}

/** Whether the attempt was lost, in a game that is not about how far one gets. */
export function isDefeat({ attempt, game: { manifest } }: DailyGame): boolean {
  if (attempt?.result?.outcome !== "lost") return false;
  const { winsOnly, better } = scoreSpecOf(manifest, fixedOptions(manifest, manifest.daily?.options));
  return winsOnly || better === "lower" || (attempt.seats ?? []).length > 1;
}

/** As "Won, Moves 18", "Lost" or "Length 42". */
export function resultText(daily: DailyGame): string {
  const state = stateOf(daily);
  if (state !== "finished") return { new: "Not played", unfinished: "Unfinished", deleted: "Deleted" }[state];
  if (isDefeat(daily)) return "Lost";
  const { ranking, result } = daily.attempt!;
  const outcome = { won: "Won, ", draw: "A draw, ", lost: "" }[result!.outcome];
  return `${outcome}${ranking.label} ${formatScore(ranking, scoreOf(daily.attempt!))}`;
}

export function streakText(days: number): string {
  return days === 0 ? "No streak yet" : `${days}-day streak`;
}

export function doneText({ games }: Today): string {
  return `${games.filter(({ done }) => done).length} of ${games.length} done`;
}
