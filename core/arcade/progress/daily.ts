// The daily games and the streak. A run belongs to the UTC day on which it began, whenever it ends.
import { addDays, dayOf } from "../../base/time/days.ts";
import { type Listing, storedGameOfListing } from "../../catalog/listing.ts";
import { isPersonal, type RunSummary } from "../../store/run_summary.ts";
import type { Player } from "../player.ts";
import { storedGameOf } from "../../engine/game/game_id.ts";

export interface DailyGame {
  game: Listing;
  /** The attempt that counts, finished or not. There is none after it has been deleted. */
  attempt?: RunSummary;
  /** Whether any attempt was finished. */
  done: boolean;
  /** How many times it was begun. After the first, a new attempt is practice. */
  attempts: number;
}

export interface Today {
  /** In UTC, as "2030-01-31". */
  date: string;
  streak: number;
  games: DailyGame[];
}

/** The days in a row, ending today or yesterday. Later days, which a wrong clock leaves, do no harm. */
export function streakOf(days: Iterable<string>, date: string): number {
  const played = new Set(days);
  let streak = 0;
  for (let day = played.has(date) ? date : addDays(date, -1); played.has(day); day = addDays(day, -1)) {
    streak++;
  }
  return streak;
}

async function attemptsAt({ runs }: Player, daily: string, deleted: boolean): Promise<RunSummary[]> {
  return (await runs.list({ daily, deleted })).filter(isPersonal);
}

/** Deleting an attempt does not make the next one the first. */
export async function hasAttempted(player: Player, game: string, daily: string): Promise<boolean> {
  const attempts = await Promise.all([false, true].map((deleted) => attemptsAt(player, daily, deleted)));
  return attempts.flat().some((run) => storedGameOf(run) === game);
}

export async function today(player: Player, now = Date.now()): Promise<Today> {
  const date = dayOf(now);
  const [kept, deleted, days] = await Promise.all([
    attemptsAt(player, date, false),
    attemptsAt(player, date, true),
    player.runs.dailyDays(),
  ]);
  const games = player.arcade.catalog.games.map((game) => {
    const isOfGame = (run: RunSummary): boolean => storedGameOf(run) === storedGameOfListing(game);
    const own = kept.filter(isOfGame);
    return {
      game,
      // Runs of the first release have no mark for practice, and there the earliest counts.
      attempt: own.filter(({ marks }) => !marks.includes("practice"))
        .sort((a, b) => Date.parse(a.date) - Date.parse(b.date))[0],
      done: own.some(({ result }) => result),
      attempts: own.length + deleted.filter(isOfGame).length,
    };
  });
  return { date, streak: streakOf(days, date), games };
}
