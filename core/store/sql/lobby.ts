import { dayNumberOf } from "../../base/time/days.ts";
import { hasScore } from "../../engine/game/score.ts";
import { seatOutcomes } from "../../engine/run/seat_results.ts";
import type { RunSummary } from "../run_summary.ts";
import type { Database } from "./database.ts";
import { namedRuns, type PlayerRow } from "./runs/names.ts";
import { RANKING } from "./runs/scores.ts";

export type DayBest = Pick<RunSummary, "game" | "package" | "player" | "ranking"> & { score: number };

/** What the lobby needs to know beside its tables. */
export class LobbyRecords {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** For each game, the best unmarked score of the day that begins at a time, on its most played leaderboard. */
  async bestSince(time: number): Promise<DayBest[]> {
    const rows = await this.#db.all<PlayerRow>(
      `WITH busiest AS (
         SELECT id AS board, last_day, day_count, row_number() OVER (
           PARTITION BY game, builtin ORDER BY day_count DESC, id
         ) AS place FROM leaderboards WHERE last_day >= ? AND day_count > 0 AND assisted = 0
       ), best AS MATERIALIZED (
         SELECT day_count, (
           SELECT run FROM scores WHERE began_day = last_day AND leaderboard = board ORDER BY ${RANKING} LIMIT 1
         ) AS run FROM busiest WHERE place = 1
       )
       SELECT run, summary, name, seat, guest, banned
       FROM best JOIN run_players USING (run) JOIN runs ON runs.id = run JOIN accounts ON accounts.id = account
       ORDER BY day_count DESC, game`,
      dayNumberOf(time),
    );
    const scored = namedRuns(rows).filter(({ ranking, result }) => hasScore(ranking, result!));
    return scored.map(({ game, package: hash, player, ranking, seats = [], unranked, result }) => {
      const [best] = seatOutcomes(seats, result!).filter(({ bot, seat }) => !bot && !unranked?.includes(seat))
        .sort((a, b) => (a.place ?? seats.length) - (b.place ?? seats.length));
      return {
        game,
        package: hash,
        ranking,
        player: best?.name ?? player,
        score: best?.score ?? result!.score,
      };
    });
  }
}
