// What the host's store asks of a database. All SQL outside the drivers is what SQLite and PostgreSQL share.
import { Failure } from "../../base/errors.ts";

export type Value = string | number | null;

/** Each `?` in a statement stands for the next value. Every method rejects with a `DatabaseFailure`. */
export interface Reader {
  all<Row>(sql: string, ...values: Value[]): Promise<Row[]>;
  first<Row>(sql: string, ...values: Value[]): Promise<Row | undefined>;
}

export interface Transaction extends Reader {
  /** Gives the number of rows that were changed. */
  run(sql: string, ...values: Value[]): Promise<number>;
}

/** On its own it reads what is committed, and `run` is a transaction of one statement. */
export interface Database extends Transaction {
  /** Commits all of the work, synced, or none of it. The work must use only the transaction that it is given. */
  transaction<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result>;
  /** Reads the database as it is at one moment, for as long as that takes, and holds up no writer. */
  snapshot<Result>(work: (reader: Reader) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

export class DatabaseFailure extends Failure {
  /** `reason` is part of a sentence. Players see it, so it names no path or address. */
  constructor(readonly reason: string, cause?: unknown) {
    super(`The arcade's database failed (${reason}): try again, or tell the operator.`, { cause });
  }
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

/** The values for `LIMIT ? OFFSET ?`. */
export function pageValues({ limit, offset }: { limit?: number; offset?: number }): number[] {
  return [limit ?? Number.MAX_SAFE_INTEGER, offset ?? 0];
}
