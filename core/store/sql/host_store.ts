// All that a host keeps. Any method may reject with a `DatabaseFailure`, which is fit to show to a player.
import { Failure } from "../../base/errors.ts";
import { acquireLock, type Lock } from "../../base/file_lock.ts";
import { linkTarget } from "../../base/atomic_file.ts";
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
import { databaseFile } from "./location.ts";
import { LobbyRecords } from "./lobby.ts";
import { Ratings } from "./ratings.ts";
import { GroupCommit } from "./runs/group_commit.ts";
import { removeRun } from "./runs/removal.ts";
import { type RunsContext, SqlRunStore } from "./runs/sql_run_store.ts";
import { migrate } from "./schema.ts";
import { openSqlite } from "./sqlite.ts";
import { TableRecords } from "./tables.ts";

export type { Account } from "./accounts/accounts.ts";
export { type Credential, LINK_CODE_MINUTES, newBrowserToken } from "./accounts/credentials.ts";
export type { Rating, Skill } from "./ratings.ts";
export type { TableRecord } from "./tables.ts";

export const DEFAULT_MAX_STORED_BYTES = 256 << 20;
/** Milliseconds to wait for a host that is on its way out. */
const LOCK_PATIENCE = 1000;

export interface HostStoreOptions extends Partial<AccountRules> {
  /** Whether this process is the host. It keeps other hosts out, and frees the runs that a killed one held. */
  serving?: boolean;
  /** Times the commits. */
  clock?: Clock;
  /** Is told when runs can no longer be saved. */
  onSaveFailure?(error: unknown): void;
}

export class HostStore {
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
    this.tables = new TableRecords(db);
    this.ratings = new Ratings(db);
    this.lobby = new LobbyRecords(db);
    const commits = new GroupCommit(db, options.clock ?? SYSTEM_CLOCK, options.onSaveFailure);
    this.#runs = { db, now, maxStoredBytes, commits };
  }

  /** Opens or makes the database that `--database` names; without one, that in the data folder. */
  static async open(url: string | undefined, options: HostStoreOptions = {}): Promise<HostStore> {
    const path = databaseFile(url);
    let store: HostStore | undefined;
    try {
      store = new HostStore(await openSqlite(path), options);
      if (options.serving) {
        store.#lock = await acquireLock(`${linkTarget(path)}.lock`, LOCK_PATIENCE);
        if (!store.#lock) {
          throw new Failure(`A host is using ${cleanText(path)}: stop it, or name another database.`);
        }
      }
      await migrate(store.db);
      if (options.serving) await store.db.run("UPDATE runs SET holder = NULL WHERE holder IS NOT NULL");
      return store;
    } catch (error) {
      await store?.close();
      if (!(error instanceof DatabaseFailure)) throw error;
      throw new Failure(`${cleanText(path)} cannot be used as the database (${error.reason}): name another.`);
    }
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
   * a player's. A new run is stored by its first `flush`, even without a move.
   */
  tableRuns(seats: readonly (string | null | undefined)[]): RunStore {
    return new SqlRunStore(this.#runs, { seats: [...seats] });
  }

  /** Gives false if there is no such run. */
  removeRun(id: string): Promise<boolean> {
    return this.db.transaction((tx) => removeRun(tx, id));
  }

  /** Commits what is waiting. */
  async close(): Promise<void> {
    await this.#runs.commits.close();
    await this.db.close();
    this.#lock?.release();
    this.#lock = undefined;
  }
}
