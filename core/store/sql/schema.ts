// The tables. Times are milliseconds since 1970, and flags are 0 or 1. The columns that are not what they seem:
//
// accounts      spelling_key, shape_key: see name_keys.ts.
// runs          One is in play at its `node`, if it has one, and only whoever knows its `holder` can write to it.
//               So it is with game_tables. summary: a `RunSummary`, in JSON. seed_known, practice: marks that
//               its writer may not know of. rating_changes: set once it is rated. deleted: a time.
// run_parts     The text of a run's file, in pieces. position: in bytes.
// run_players   seat: only at a table. played: not a time, but the run's place among the account's. day: its
//               `daily`. settled: it is finished and not deleted. best_key: its game and its hashed `bestKey`,
//               if it can be a best. generation: that of the saved data which it leaves.
// leaderboards  terms: the `leaderboardKey`, of which id is the hash. day_count: how many of its scores began
//               on its last_day, which like began_day is in days since 1970.
// scores        not_won, cost, duration, began: less is better in each. cost is the score, or its negative.
//
// game_tables.run and table_seats.account have no foreign key, since a table outlasts what is removed from it.
import { Failure } from "../../base/errors.ts";
import type { Database } from "./database.ts";

const VERSION_1 = `
  CREATE TABLE secrets (name TEXT NOT NULL PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE counters (name TEXT NOT NULL PRIMARY KEY, value BIGINT NOT NULL);

  CREATE TABLE accounts (
    id TEXT NOT NULL PRIMARY KEY, name TEXT NOT NULL,
    spelling_key TEXT NOT NULL UNIQUE, shape_key TEXT NOT NULL UNIQUE,
    guest INTEGER NOT NULL, banned INTEGER NOT NULL DEFAULT 0, created BIGINT NOT NULL, seen BIGINT NOT NULL,
    stored_bytes BIGINT NOT NULL DEFAULT 0, watchable INTEGER NOT NULL DEFAULT 1
  );
  CREATE INDEX guests ON accounts (seen) WHERE guest = 1;
  CREATE TABLE credentials (
    hash TEXT NOT NULL PRIMARY KEY, public_key TEXT, account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE
  );
  CREATE INDEX credentials_by_account ON credentials (account);
  CREATE TABLE link_codes (
    account TEXT NOT NULL PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    hash TEXT NOT NULL UNIQUE, expires BIGINT NOT NULL
  );
  CREATE TABLE documents (
    account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE, name TEXT NOT NULL, json TEXT NOT NULL,
    PRIMARY KEY (account, name)
  );

  CREATE TABLE runs (
    id TEXT NOT NULL PRIMARY KEY, game TEXT NOT NULL, package TEXT, daily TEXT, at_table INTEGER NOT NULL,
    finished INTEGER NOT NULL, by_person INTEGER NOT NULL, summary TEXT NOT NULL, bytes BIGINT NOT NULL,
    seed_known INTEGER NOT NULL DEFAULT 0, practice INTEGER NOT NULL DEFAULT 0,
    rating_changes TEXT, holder TEXT, node TEXT, deleted BIGINT
  );
  CREATE INDEX held_runs ON runs (node) WHERE node IS NOT NULL;
  CREATE INDEX unfinished_table_runs ON runs (id) WHERE at_table = 1 AND finished = 0;
  CREATE INDEX runs_by_package ON runs (package) WHERE package IS NOT NULL;
  CREATE TABLE run_parts (
    run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE, position BIGINT NOT NULL, lines TEXT NOT NULL,
    PRIMARY KEY (run, position)
  );
  CREATE TABLE run_players (
    run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE, seat INTEGER, played BIGINT NOT NULL,
    day TEXT, settled INTEGER NOT NULL DEFAULT 0,
    best_key TEXT, not_won INTEGER, cost DOUBLE PRECISION, duration BIGINT, generation BIGINT,
    PRIMARY KEY (run, account)
  );
  CREATE INDEX runs_by_account ON run_players (account, played);
  CREATE INDEX dailies_by_account ON run_players (account, day, played) WHERE day IS NOT NULL;
  CREATE INDEX unsettled_by_account ON run_players (account, played) WHERE settled = 0;
  CREATE INDEX bests_by_account ON run_players (account, best_key, not_won, cost, duration, run) WHERE settled = 1;
  CREATE INDEX saved_by_account ON run_players (account, generation, played) WHERE generation IS NOT NULL;

  CREATE TABLE leaderboards (
    id TEXT NOT NULL PRIMARY KEY, terms TEXT NOT NULL, game TEXT NOT NULL, builtin INTEGER NOT NULL, daily TEXT,
    revision BIGINT NOT NULL, level TEXT, options TEXT NOT NULL, assisted INTEGER NOT NULL, label TEXT NOT NULL,
    won BIGINT NOT NULL DEFAULT 0, lost BIGINT NOT NULL DEFAULT 0, draw BIGINT NOT NULL DEFAULT 0,
    last_day BIGINT NOT NULL DEFAULT 0, day_count BIGINT NOT NULL DEFAULT 0
  );
  CREATE INDEX leaderboards_by_game ON leaderboards (game, daily);
  CREATE INDEX leaderboards_by_day ON leaderboards (last_day);
  CREATE TABLE scores (
    run TEXT NOT NULL PRIMARY KEY REFERENCES runs, leaderboard TEXT NOT NULL REFERENCES leaderboards,
    outcome TEXT NOT NULL, not_won INTEGER NOT NULL, cost DOUBLE PRECISION NOT NULL, duration BIGINT NOT NULL,
    began BIGINT NOT NULL, began_day BIGINT NOT NULL
  );
  CREATE INDEX scores_by_rank ON scores (leaderboard, not_won, cost, duration, began, run);
  CREATE INDEX scores_by_day ON scores (began_day, leaderboard, not_won, cost, duration, began, run);

  CREATE TABLE ratings (
    account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE, game TEXT NOT NULL,
    mu DOUBLE PRECISION NOT NULL, sigma DOUBLE PRECISION NOT NULL, games BIGINT NOT NULL,
    PRIMARY KEY (account, game)
  );
  CREATE INDEX ratings_by_game ON ratings (game, (mu - 3 * sigma));

  CREATE TABLE game_tables (
    code TEXT NOT NULL PRIMARY KEY, game TEXT NOT NULL, run TEXT, inviting INTEGER NOT NULL, details TEXT NOT NULL,
    opened BIGINT NOT NULL, used BIGINT NOT NULL, holder TEXT, node TEXT
  );
  CREATE INDEX inviting_tables ON game_tables (game) WHERE inviting = 1;
  CREATE TABLE table_seats (
    code TEXT NOT NULL REFERENCES game_tables ON DELETE CASCADE, seat INTEGER NOT NULL, account TEXT NOT NULL,
    PRIMARY KEY (code, seat)
  );
  CREATE INDEX seats_by_account ON table_seats (account);

  CREATE TABLE nodes (
    id TEXT NOT NULL PRIMARY KEY, hostname TEXT NOT NULL, port INTEGER NOT NULL, expires BIGINT NOT NULL,
    presence TEXT
  );
  CREATE TABLE plugin_files (name TEXT NOT NULL PRIMARY KEY, base64 TEXT NOT NULL)`;

/** Each takes the schema one version further. One that has been released is never changed. It is split at each ";". */
export const MIGRATIONS: readonly string[] = [VERSION_1];

/** Brings a database up to date, or leaves it as it was. */
export function migrate(db: Database, migrations = MIGRATIONS): Promise<void> {
  return db.changeSchema(async (tx, adapt) => {
    await tx.run("CREATE TABLE IF NOT EXISTS schema_versions (version INTEGER NOT NULL PRIMARY KEY)");
    const { version } = (await tx.first<{ version: number }>(
      "SELECT coalesce(max(version), 0) AS version FROM schema_versions",
    ))!;
    if (version > migrations.length) {
      throw new Failure(
        `The database has schema version ${version}, and this ttycade knows up to ${migrations.length}: upgrade ttycade.`,
      );
    }
    for (let done = version; done < migrations.length; done++) {
      for (const statement of adapt(migrations[done]).split(";")) await tx.run(statement);
      await tx.run("INSERT INTO schema_versions (version) VALUES (?)", done + 1);
    }
  });
}
