// All that a host keeps. Any method may reject with a `DatabaseFailure`, which is fit to show to a player.
import { Failure } from "../../base/errors.ts";
import { acquireLock, type Lock } from "../../base/file_lock.ts";
import { attempt } from "../../base/files.ts";
import { linkTarget } from "../../base/atomic_file.ts";
import { secretText } from "../../base/random_text.ts";
import type { Clock } from "../../base/time/clock.ts";
import { SYSTEM_CLOCK } from "../../base/time/system_clock.ts";
import { cleanText } from "../../sdk/text.ts";
import type { RunStore } from "../run_store.ts";
import type { LastChoicesStore } from "../settings/last_choices.ts";
import type { SettingsStore } from "../settings/settings.ts";
import { type AccountRules, Accounts } from "./accounts/accounts.ts";
import { Credentials } from "./accounts/credentials.ts";
import { accountChoices, accountSettings } from "./accounts/documents.ts";
import { type Database, DatabaseFailure, insert } from "./database.ts";
import { locateDatabase } from "./location.ts";
import { LobbyRecords } from "./lobby.ts";
import type { NodeRecords } from "./postgres/nodes.ts";
import { Ratings } from "./ratings.ts";
import { GroupCommit } from "./runs/group_commit.ts";
import { commitRuns } from "./runs/group_write.ts";
import { removeRun } from "./runs/removal.ts";
import type { SqlRunWriter } from "./runs/run_writer.ts";
import { type RunsContext, SqlRunStore } from "./runs/sql_run_store.ts";
import { migrate } from "./schema.ts";
import { openSqlite } from "./sqlite.ts";
import { TableRecords } from "./tables.ts";

export type { Account } from "./accounts/accounts.ts";
export { type Credential, LINK_CODE_MINUTES, newBrowserToken } from "./accounts/credentials.ts";
export type { Rating, Skill } from "./ratings.ts";
export type { SeatedAccount, StoredTable, TableRecord } from "./tables.ts";

const DEFAULT_MAX_STORED_BYTES = 256 << 20;
/** Milliseconds to wait for a host that is on its way out. */
const LOCK_PATIENCE = 1000;
const DEFAULT_LEASE_TIME = 6000;

export interface HostStoreOptions extends Partial<AccountRules> {
  /** Whether this process is a host. With SQLite it keeps other hosts out, and frees what a killed one held. */
  serving?: boolean;
  /** Refuses a database that any host is using. */
  alone?: boolean;
  /** Refuses a database that holds no arcade yet. */
  mustExist?: boolean;
  /** With PostgreSQL, the milliseconds for which a host that has gone silent keeps what it holds. */
  leaseTime?: number;
  /** Times the commits. */
  clock?: Clock;
  /** Is told in a sentence when runs can no longer be saved, and of each run that the database refuses. */
  onSaveProblem?(problem: string): void;
}

function noArcade(place: string): Failure {
  return new Failure(`There is no arcade in ${place}: start one with "ttycade serve", or check --database.`);
}

export class HostStore {
  /** The id of this process. */
  readonly node = secretText(12);
  /** Present with PostgreSQL, where any number of hosts are one arcade. */
  nodes?: NodeRecords;
  /** Where the arcade is kept, fit to print: the file's path, or "PostgreSQL", as no part of a URL is shown. */
  place = "PostgreSQL";
  readonly accounts: Accounts;
  readonly credentials: Credentials;
  readonly tables: TableRecords;
  readonly ratings: Ratings;
  readonly lobby: LobbyRecords;
  readonly #runs: RunsContext;
  #lock?: Lock;

  /** The database must be migrated. */
  constructor(readonly db: Database, options: HostStoreOptions = {}) {
    const { now = Date.now, botNames = () => [], maxStoredBytes = DEFAULT_MAX_STORED_BYTES } = options;
    const rules = { now, botNames, maxStoredBytes };
    this.accounts = new Accounts(db, rules);
    this.credentials = new Credentials(db, this.accounts, rules);
    this.tables = new TableRecords(db, this.node, now);
    this.ratings = new Ratings(db);
    this.lobby = new LobbyRecords(db);
    const commits = new GroupCommit<SqlRunWriter>(
      (group, onAnswer) => commitRuns(db, this.#runs, group, onAnswer),
      options.clock ?? SYSTEM_CLOCK,
      options.onSaveProblem,
    );
    this.#runs = { db, now, maxStoredBytes, commits, node: this.node };
  }

  /** Opens or makes the database that `--database` names; without one, that in the data folder. */
  static async open(database: string | undefined, options: HostStoreOptions = {}): Promise<HostStore> {
    const location = locateDatabase(database);
    try {
      if ("url" in location) return await HostStore.#openPostgres(location.url, options);
      return await HostStore.#openSqlite(location.path, options);
    } catch (error) {
      if (!(error instanceof DatabaseFailure)) throw error;
      throw new Failure(
        "url" in location
          ? `PostgreSQL cannot be used (${error.reason}): check the server and the database's URL.`
          : `${cleanText(location.path)} cannot be used as the database (${error.reason}): name another.`,
      );
    }
  }

  static async #openSqlite(path: string, options: HostStoreOptions): Promise<HostStore> {
    if (options.mustExist && !attempt(() => Deno.statSync(path))) throw noArcade(cleanText(path));
    const store = new HostStore(await openSqlite(path), options);
    store.place = cleanText(path);
    try {
      if (options.serving || options.alone) {
        store.#lock = await acquireLock(`${linkTarget(path)}.lock`, LOCK_PATIENCE);
        if (!store.#lock) {
          throw new Failure(`A host is using ${store.place}: stop it, or name another database.`);
        }
      }
      await migrate(store.db);
      if (options.serving) {
        const free = "SET holder = NULL, node = NULL";
        await store.db.run(`UPDATE runs ${free} WHERE node IS NOT NULL`);
        await store.db.run(`UPDATE game_tables ${free}, used = ? WHERE node IS NOT NULL`, store.#runs.now());
      }
      return store;
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  static async #openPostgres(url: string, options: HostStoreOptions): Promise<HostStore> {
    const { openPostgres } = await import("./postgres/database.ts");
    const { NodeRecords } = await import("./postgres/nodes.ts");
    const { serving, leaseTime = DEFAULT_LEASE_TIME } = options;
    // A migration may take longer than a host's statements are allowed to.
    const patient = openPostgres(url);
    try {
      const sql = "SELECT 1 WHERE to_regclass('schema_versions') IS NOT NULL";
      if (options.mustExist && !await patient.first(sql)) throw noArcade("that database");
      if (await patient.first("SELECT 1 WHERE getdatabaseencoding() NOT IN ('UTF8', 'SQL_ASCII')")) {
        throw new DatabaseFailure("its encoding is not UTF8");
      }
      await migrate(patient);
    } finally {
      await patient.close();
    }
    const store = new HostStore(openPostgres(url, serving ? { leaseTime } : {}), options);
    store.nodes = new NodeRecords(store.node, leaseTime, store.db, url);
    if (options.alone && (await store.nodes.list()).some(({ lapsed }) => !lapsed)) {
      await store.close();
      throw new Failure("A host is using that database: stop all its nodes, or name another database.");
    }
    return store;
  }

  get commits(): { readonly failing: boolean } {
    return this.#runs.commits;
  }

  /** A value that is made once and then kept, such as the host key. */
  async secret(name: string, make: () => string | Promise<string>): Promise<string> {
    const find = async (): Promise<string | undefined> =>
      (await this.db.first<{ value: string }>("SELECT value FROM secrets WHERE name = ?", name))?.value;
    if (await find() === undefined) {
      await this.db.run(...insert("secrets", { name, value: await make() }, "ON CONFLICT DO NOTHING"));
    }
    return (await find())!;
  }

  /** Saving the setting `name` renames the account. */
  settingsOf(account: string): SettingsStore {
    return accountSettings(this.db, this.accounts, account);
  }

  lastChoicesOf(account: string): LastChoicesStore {
    return accountChoices(this.db, account);
  }

  /** Lists and resumes the account's own runs, ranks everyone's, and reads only what the account may see. */
  runsOf(account: string): RunStore {
    return new SqlRunStore(this.#runs, { account });
  }

  /**
   * Creates and reopens a table's runs, given the account in each seat. It reads unfinished ones, so it is never
   * a player's. A new run is stored by its first `flush`, even without a move, and becomes the `table`'s in that commit.
   */
  tableRuns(
    seats: readonly (string | null | undefined)[],
    table?: { code: string; holder: string },
  ): RunStore {
    return new SqlRunStore(this.#runs, { seats: [...seats], table });
  }

  /** Frees an account's own run from whoever is playing it, whose writer can then add nothing. */
  async takeRun(account: string, id: string): Promise<void> {
    const taken = await this.db.run(
      `UPDATE runs SET holder = NULL, node = NULL WHERE id = ? AND node IS NOT NULL AND at_table = 0
       AND EXISTS (SELECT 1 FROM run_players WHERE run = runs.id AND account = ?)`,
      ...[id, account],
    );
    if (taken) await this.db.wake("runs");
  }

  /** Whether another node has taken a run that is not a table's, or is about to. */
  async isTaken(run: string): Promise<boolean> {
    const sql = "SELECT 1 FROM runs WHERE id = ? AND at_table = 0 AND (node <> ? OR holder IS NULL)";
    return await this.db.first(sql, run, this.node) !== undefined;
  }

  /** The ids of the runs that are in play at this node. */
  async heldRuns(): Promise<Set<string>> {
    const rows = await this.db.all<{ id: string }>("SELECT id FROM runs WHERE node = ?", this.node);
    return new Set(rows.map(({ id }) => id));
  }

  /** Gives false if there is no such run. */
  removeRun(id: string): Promise<boolean> {
    return this.db.transaction((tx) => removeRun(tx, id));
  }

  /** Commits what is waiting. */
  async close(): Promise<void> {
    await this.#runs.commits.close();
    await Promise.all([this.db.close(), this.nodes?.close()]);
    this.#lock?.release();
    this.#lock = undefined;
  }
}
