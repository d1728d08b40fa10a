// What a player has played, by day and by game.
import { addDays, dayOf } from "../../base/time/days.ts";
import { bestKey } from "../../store/run_store.ts";
import { isPersonal, type RunSummary } from "../../store/run_summary.ts";
import { scoreCounts } from "../leaderboards.ts";
import type { Player } from "../player.ts";
import { streakOf } from "./daily.ts";

export interface Totals {
  played: number;
  won: number;
  /** Game time, in milliseconds. */
  time: number;
}

export interface GameStats extends Totals {
  /** As it is typed. */
  game: string;
  name: string;
  /** The finished runs with the options that were played most, the earliest first. */
  progress: RunSummary[];
}

export interface Stats extends Totals {
  /** Today, in UTC. */
  date: string;
  /** How many runs were begun on each UTC day that has any, the earliest first. */
  days: Map<string, number>;
  streak: number;
  longestStreak: number;
  /** The game played most comes first. */
  games: GameStats[];
}

function totalsOf(runs: readonly RunSummary[]): Totals {
  return {
    played: runs.length,
    won: runs.filter(({ result }) => result?.outcome === "won").length,
    time: runs.reduce((sum, { time }) => sum + time, 0),
  };
}

function longestStreakOf(days: readonly string[]): number {
  const played = new Set(days);
  const lastDays = days.filter((day) => !played.has(addDays(day, 1)));
  return Math.max(0, ...lastDays.map((day) => streakOf(played, day)));
}

/** Only scores on the same terms can be compared. Of terms that were played as often, the latest are taken. */
function progressOf(runs: readonly RunSummary[], counts: (run: RunSummary) => boolean): RunSummary[] {
  const groups = Map.groupBy(runs.filter(counts), (run) => bestKey({ ...run, marks: [] }));
  return [...groups.values()].sort((a, b) => b.length - a.length)[0]?.reverse() ?? [];
}

/** It is of the runs that a person played from their start. */
export async function loadStats(player: Player, game?: string, now = Date.now()): Promise<Stats> {
  const { catalog } = player.arcade;
  const [listed, dailyDays] = await Promise.all([
    player.runs.list({ game, byPerson: true }),
    player.runs.dailyDays(),
  ]);
  const runs = listed.filter(isPersonal);
  const byDay = Map.groupBy(runs, ({ date }) => dayOf(Date.parse(date)));
  const games = [...Map.groupBy(runs, (run) => catalog.idOf(run))].map(([game, runs]) => ({
    game,
    name: catalog.nameOf(runs[0]),
    ...totalsOf(runs),
    progress: progressOf(
      runs,
      (run) => run.result !== undefined && scoreCounts(catalog, run, run.result.outcome),
    ),
  }));
  return {
    ...totalsOf(runs),
    date: dayOf(now),
    days: new Map([...byDay.keys()].sort().map((day) => [day, byDay.get(day)!.length])),
    streak: streakOf(dailyDays, dayOf(now)),
    longestStreak: longestStreakOf(dailyDays),
    games: games.sort((a, b) => b.played - a.played),
  };
}
