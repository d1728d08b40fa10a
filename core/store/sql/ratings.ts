import { type Database, insert, type Reader } from "./database.ts";

/** An estimate of skill, and how unsure it is. */
export interface Skill {
  mu: number;
  sigma: number;
}

export interface Rating extends Skill {
  /** How many results it comes from. */
  games: number;
}

export interface SkillChange {
  before?: Rating;
  after: Rating;
}

async function ratingOf(db: Reader, game: string, account: string): Promise<Rating | undefined> {
  const sql = "SELECT mu, sigma, games FROM ratings WHERE account = ? AND game = ?";
  const row = await db.first<Rating>(sql, account, game);
  return row && { ...row };
}

/** Each account's rating in each game. The arithmetic is the caller's. */
export class Ratings {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** The best first, by the skill that each is nearly sure to have. Banned players are left out. */
  top(game: string, limit: number): Promise<(Rating & { account: string; name: string })[]> {
    return this.#db.all(
      `SELECT account, name, mu, sigma, games FROM ratings JOIN accounts ON id = account
       WHERE game = ? AND banned = 0 ORDER BY mu - 3 * sigma DESC LIMIT ?`,
      ...[game, limit],
    );
  }

  /**
   * Rates a run's stored result, once: asked again, it gives the same changes, and nothing if the run is unfinished.
   * `update` gets and gives a skill for each account, in order. Nothing is kept for a guest.
   */
  rate(
    run: string,
    game: string,
    accounts: readonly string[],
    update: (before: (Rating | undefined)[]) => Skill[],
  ): Promise<Map<string, SkillChange> | undefined> {
    return this.#db.transaction(async (tx) => {
      const sql = "SELECT rating_changes FROM runs WHERE id = ? AND finished = 1";
      const row = await tx.first<{ rating_changes: string | null }>(sql, run);
      if (!row) return undefined;
      if (row.rating_changes !== null) return new Map(JSON.parse(row.rating_changes));
      const before = await Promise.all(accounts.map((account) => ratingOf(tx, game, account)));
      const after = update(before).map(({ mu, sigma }, at) => ({
        mu,
        sigma,
        games: (before[at]?.games ?? 0) + 1,
      }));
      for (const [at, account] of accounts.entries()) {
        if (!await tx.first("SELECT 1 FROM accounts WHERE id = ? AND guest = 0", account)) continue;
        await tx.run(...insert(
          "ratings",
          { account, game, ...after[at] },
          "ON CONFLICT (account, game) DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma, games = excluded.games",
        ));
      }
      const changes = accounts.map((account, at) =>
        [account, { before: before[at], after: after[at] }] as const
      );
      await tx.run("UPDATE runs SET rating_changes = ? WHERE id = ?", JSON.stringify(changes), run);
      return new Map(changes);
    });
  }
}
