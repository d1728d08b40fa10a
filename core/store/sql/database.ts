// What the host's store asks of a database. All SQL outside sqlite.ts and postgres/ is what SQLite and PostgreSQL share.
import { createHash } from "node:crypto";
import { Failure } from "../../base/errors.ts";

export type Value = string | number | null;

/**
 * Each `?` in a statement stands for the next value. Every method rejects with a `DatabaseFailure`. A host names
 * the columns that it selects: PostgreSQL refuses a prepared `SELECT *` once a newer node has added one.
 */
export interface Reader {
  all<Row>(sql: string, ...values: Value[]): Promise<Row[]>;
  first<Row>(sql: string, ...values: Value[]): Promise<Row | undefined>;
}

export interface Transaction extends Reader {
  /** Gives the number of rows that were changed. */
  run(sql: string, ...values: Value[]): Promise<number>;
}

/**
 * Writes many rows in the way that costs this database least: SQLite runs a statement for each, and PostgreSQL
 * gets one for all. Numbers must be whole.
 */
export interface BulkTransaction extends Transaction {
  /** All rows have the same columns, in the same order. */
  insertAll(table: string, rows: readonly Record<string, Value>[]): Promise<void>;
  /**
   * Makes an UPDATE with each list of values, and gives for each whether it changed anything. No two may change
   * the same row, and no subquery may come before the statement's own WHERE.
   */
  updateEach(sql: string, lists: readonly Value[][]): Promise<boolean[]>;
}

/** What other nodes may want to read again. */
export type Topic = "tables" | "presence" | "scores" | "runs" | "plugins";

/**
 * On its own it reads what is committed, and `run` is a `transaction` of one statement. The work of a transaction
 * must use only the `tx` that it is given, and may be done again if it conflicts with another's. One that rejects
 * because its connection broke may have been committed all the same.
 */
export interface Database extends Transaction {
  /** Commits all of the work, synced, or none of it: in the order of the calls, and as if no other were running. */
  transaction<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result>;
  /**
   * The same for frequent writes, which on PostgreSQL run beside others and see what those commit meanwhile. So
   * the work must update a row, which locks it, before it relies on what the row holds.
   */
  concurrent<Result>(work: (tx: BulkTransaction) => Promise<Result>): Promise<Result>;
  /** Reads the database as it is at one moment, for as long as that takes, and holds up no writer. */
  snapshot<Result>(work: (reader: Reader) => Promise<Result>): Promise<Result>;
  /** A transaction that waits for any other of its kind. `adapt` fits a definition to this database. */
  changeSchema(work: (tx: Transaction, adapt: (sql: string) => string) => Promise<void>): Promise<void>;
  /** Wakes up the nodes. It may get lost, and never rejects. */
  wake(topic: Topic): Promise<void>;
  close(): Promise<void>;
}

export class DatabaseFailure extends Failure {
  /** `reason` is part of a sentence. Players see it, so it names no path or address. */
  constructor(readonly reason: string, cause?: unknown, readonly kind: "outage" | "bad data" = "outage") {
    const advice = kind === "outage" ? "try again, or tell the operator" : "tell the operator";
    super(`The arcade's database failed (${reason}): ${advice}.`, { cause });
  }
}

/** Whether the same work may succeed later. Not so after a broken constraint, a refused value or a bug. */
export function isOutage(error: unknown): boolean {
  return error instanceof DatabaseFailure && error.kind === "outage";
}

export function placeholders(count: number): string {
  return Array(count).fill("?").join(", ");
}

/** The statement that adds a row, and its values. Column names come from the source, never from input. */
export function insert(table: string, row: Record<string, Value>, ending = ""): [string, ...Value[]] {
  const names = Object.keys(row);
  const sql = `INSERT INTO ${table} (${names.join(", ")}) VALUES (${placeholders(names.length)}) ${ending}`;
  return [sql, ...Object.values(row)];
}

/** Raises one of the numbers by which other processes notice a change. */
export async function countChange(tx: Transaction, name: "accounts" | "plugins"): Promise<void> {
  const orRaise = "ON CONFLICT (name) DO UPDATE SET value = counters.value + 1";
  await tx.run(...insert("counters", { name, value: 1 }, orRaise));
}

export async function changesSoFar(db: Reader, name: "accounts" | "plugins"): Promise<number> {
  return (await db.first<{ value: number }>("SELECT value FROM counters WHERE name = ?", name))?.value ?? 0;
}

/** Stands in for a text that must stay secret, or may be too long for an index. */
export function hashOf(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** The values for `LIMIT ? OFFSET ?`. */
export function pageValues({ limit, offset }: { limit?: number; offset?: number }): number[] {
  return [limit ?? Number.MAX_SAFE_INTEGER, offset ?? 0];
}
