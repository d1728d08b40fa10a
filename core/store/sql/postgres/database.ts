import { setTimeout as sleep } from "node:timers/promises";
import { Serial } from "../../../base/work/serial.ts";
import type { BulkTransaction, Database, DatabaseFailure, Topic } from "../database.ts";
import { Connection } from "./connection.ts";
import { failureOf, isConflict } from "./failures.ts";
import { type Client, pg, type Pool } from "./library.ts";

const CONNECTIONS = 8;
/** Milliseconds to wait for a connection or an answer, and to go on trying a transaction that conflicts. */
const PATIENCE = 15_000;
const LONGEST_BACKOFF = 100;
const CLOSING_PATIENCE = 1000;
const CHANNEL = "ttycade";
/** Any number does, as long as all nodes use the same. */
const MIGRATION_LOCK = 0x74747963;

export interface PostgresOptions {
  /**
   * For a node, in milliseconds. The server ends a transaction that has been silent for so long, so that a frozen
   * node's locks go with its lease. Without it, a transaction and its statements may take any time.
   */
  leaseTime?: number;
  /** With it there is one connection, which listens. After each connecting it is called without a topic. */
  onWake?(topic?: Topic): void;
}

function newPool(url: string, { leaseTime, onWake }: PostgresOptions): Pool {
  const { builtins: { INT8, NUMERIC }, getTypeParser } = pg.types;
  const pool = new pg.Pool({
    connectionString: url,
    fallback_application_name: "ttycade",
    max: onWake ? 1 : CONNECTIONS,
    idleTimeoutMillis: 0,
    connectionTimeoutMillis: PATIENCE,
    keepAlive: true,
    pipeline: true,
    // No count, size or time here comes near 2^53.
    types: {
      getTypeParser: (type: number) => type === INT8 || type === NUMERIC ? Number : getTypeParser(type),
    },
    ...leaseTime && {
      idle_in_transaction_session_timeout: leaseTime,
      // A lease must not lapse while its renewal waits on a dead connection.
      query_timeout: onWake ? leaseTime / 2 : leaseTime + PATIENCE,
    },
  });
  // A connection that breaks tells whoever uses it next.
  pool.on("error", () => {}).on("connect", (client: Client) => {
    client.on("error", () => {});
    if (!onWake) return;
    client.on("notification", ({ payload }) => onWake(payload));
    client.query(`LISTEN ${CHANNEL}`).then(() => onWake(), () => {});
  });
  return pool;
}

/** It connects when it is first used, and again whenever it has to. */
export function openPostgres(url: string, options: PostgresOptions = {}): Database {
  const pool = newPool(url, options);
  const transactions = new Serial();
  /** The last failure to get through. */
  let outage: DatabaseFailure | undefined;
  let closed: Promise<void> | undefined;

  async function connected<Result>(work: (connection: Connection) => Promise<Result>): Promise<Result> {
    let connection;
    try {
      connection = new Connection(await pool.connect());
    } catch (error) {
      throw outage = failureOf(error);
    }
    try {
      return await work(connection);
    } finally {
      connection.client.release(connection.broken);
    }
  }

  async function commit<Result>(
    mode: string,
    work: (tx: BulkTransaction) => Promise<Result>,
  ): Promise<Result> {
    const deadline = performance.now() + PATIENCE;
    for (let backoff = 2;; backoff = Math.min(2 * backoff, LONGEST_BACKOFF)) {
      try {
        return await connected((connection) => connection.within(mode, work));
      } catch (error) {
        if (!isConflict(error) || performance.now() > deadline) throw error;
      }
      await sleep(Math.random() * backoff);
    }
  }

  function transaction<Result>(work: (tx: BulkTransaction) => Promise<Result>): Promise<Result> {
    const before = outage;
    // Those that waited behind one that could not connect do not each wait as long again.
    return transactions.run(() => outage === before ? commit("SERIALIZABLE", work) : Promise.reject(outage));
  }

  return {
    all: (sql, ...values) => connected((connection) => connection.all(sql, ...values)),
    first: (sql, ...values) => connected((connection) => connection.first(sql, ...values)),
    run: (sql, ...values) => transaction((tx) => tx.run(sql, ...values)),
    transaction,
    concurrent: (work) => commit("READ COMMITTED", work),
    snapshot: (work) => connected((connection) => connection.within("REPEATABLE READ READ ONLY", work)),
    changeSchema: (work) =>
      commit("READ COMMITTED", async (tx) => {
        await tx.run(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
        // Text sorts by its bytes, as in SQLite, whatever the database's locale is.
        return work(tx, (sql) => sql.replace(/\bTEXT\b/g, 'TEXT COLLATE "C"'));
      }),
    async wake(topic): Promise<void> {
      await connected((connection) => connection.run("SELECT pg_notify(?, ?)", CHANNEL, topic)).catch(
        () => {},
      );
    },
    close: () =>
      closed ??= new Promise((resolve) => {
        // A server that has gone silent never acknowledges.
        const timer = setTimeout(resolve, CLOSING_PATIENCE);
        transactions.run(() => pool.end()).finally(() => resolve(clearTimeout(timer)));
      }),
  };
}
