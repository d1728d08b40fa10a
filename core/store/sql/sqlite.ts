import { DatabaseSync, type StatementSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { attempt, causeOf, folderOf, makeFolder, unwritable } from "../../base/files.ts";
import { Serial } from "../../base/work/serial.ts";
import {
  type BulkTransaction,
  type Database,
  DatabaseFailure,
  insert,
  type Reader,
  type Value,
} from "./database.ts";

/** Milliseconds to wait for another process's write. */
const PATIENCE = 5000;
const RETRY_DELAY = 5;
/** Deno 2.4 gives an error no code, so it is known by its words. */
const BAD_DATA =
  /constraint failed|datatype mismatch|too big|integer overflow|malformed JSON|cannot be bound/;

/** Tries again while another process has the lock. SQLite's own way to wait would stop every player. */
async function patiently<Result>(work: () => Result): Promise<Result> {
  const deadline = performance.now() + PATIENCE;
  while (true) {
    try {
      return work();
    } catch (error) {
      const reason = causeOf(error);
      if (!reason.includes("is locked") || performance.now() > deadline) {
        throw new DatabaseFailure(reason, error, BAD_DATA.test(reason) ? "bad data" : "outage");
      }
    }
    await sleep(RETRY_DELAY);
  }
}

class Connection implements BulkTransaction {
  readonly #db: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  private constructor(db: DatabaseSync) {
    this.#db = db;
  }

  static async open(path: string): Promise<Connection> {
    const connection = new Connection(await patiently(() => new DatabaseSync(path)));
    try {
      // Deno 2.4 would otherwise block for five seconds.
      await connection.exec(`PRAGMA busy_timeout = 0; PRAGMA journal_size_limit = ${64 << 20}`);
      await connection.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
      return connection;
    } catch (error) {
      connection.close();
      throw error;
    }
  }

  all<Row>(sql: string, ...values: Value[]): Promise<Row[]> {
    return patiently(() => this.#prepare(sql).all(...values) as Row[]);
  }

  async first<Row>(sql: string, ...values: Value[]): Promise<Row | undefined> {
    return (await this.all<Row>(sql, ...values))[0];
  }

  run(sql: string, ...values: Value[]): Promise<number> {
    return patiently(() => Number(this.#prepare(sql).run(...values).changes));
  }

  async insertAll(table: string, rows: readonly Record<string, Value>[]): Promise<void> {
    if (rows.length > 0) await this.updateEach(insert(table, rows[0])[0], rows.map(Object.values));
  }

  /** A transaction has the lock from its start, so no part of this is ever tried again. */
  updateEach(sql: string, lists: readonly Value[][]): Promise<boolean[]> {
    return patiently(() => {
      const statement = this.#prepare(sql);
      return lists.map((values) => statement.run(...values).changes > 0);
    });
  }

  exec(sql: string): Promise<void> {
    return patiently(() => this.#db.exec(sql));
  }

  async within<Result>(begin: string, work: (tx: BulkTransaction) => Promise<Result>): Promise<Result> {
    await this.exec(begin);
    try {
      const result = await work(this);
      await this.exec("COMMIT");
      return result;
    } catch (error) {
      // After some errors SQLite has rolled back already.
      attempt(() => this.#db.exec("ROLLBACK"));
      throw error;
    }
  }

  close(): void {
    this.#statements.clear();
    attempt(() => this.#db.close());
  }

  #prepare(sql: string): StatementSync {
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.#db.prepare(sql));
    return this.#statements.get(sql)!;
  }
}

/** It holds the host key, so only its owner may read it. SQLite gives its side files the same mode. */
function createPrivately(path: string): void {
  try {
    makeFolder(folderOf(path));
    // Closing a file that this process has open elsewhere would drop SQLite's locks on it.
    if (!attempt(() => Deno.statSync(path))) Deno.writeTextFileSync(path, "", { append: true, mode: 0o600 });
  } catch (error) {
    throw unwritable(path, error);
  }
}

export async function openSqlite(path: string): Promise<Database> {
  createPrivately(path);
  const writer = await Connection.open(path);
  // Only now is it known to be a database, and not some other file whose mode must stay.
  for (const ending of ["", "-wal", "-shm"]) attempt(() => Deno.chmodSync(path + ending, 0o600));
  // Reads have a connection of their own, so that they never see half a transaction.
  const reader = await Connection.open(path);
  const transactions = new Serial();

  function transaction<Result>(work: (tx: BulkTransaction) => Promise<Result>): Promise<Result> {
    return transactions.run(() => writer.within("BEGIN IMMEDIATE", work));
  }

  return {
    all: (sql, ...values) => reader.all(sql, ...values),
    first: (sql, ...values) => reader.first(sql, ...values),
    run: (sql, ...values) => transaction((tx) => tx.run(sql, ...values)),
    transaction,
    concurrent: transaction,
    changeSchema: (work) => transaction((tx) => work(tx, (sql) => sql)),
    wake: () => Promise.resolve(),
    async snapshot<Result>(work: (reader: Reader) => Promise<Result>): Promise<Result> {
      const connection = await Connection.open(path);
      return await connection.within("BEGIN", work).finally(() => connection.close());
    },
    close: () =>
      transactions.run(() => Promise.resolve([reader, writer].forEach((connection) => connection.close()))),
  };
}
