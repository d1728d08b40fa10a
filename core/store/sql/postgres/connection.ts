import type { BulkTransaction, Value } from "../database.ts";
import { failureOf, isRefusal } from "./failures.ts";
import type { Client, Result } from "./library.ts";

const prepared = new Map<string, { name: string; text: string }>();

function prepare(sql: string): { name: string; text: string } {
  if (!prepared.has(sql)) {
    let count = 0;
    prepared.set(sql, { name: `s${prepared.size}`, text: sql.replaceAll("?", () => `$${++count}`) });
  }
  return prepared.get(sql)!;
}

/** PostgreSQL's text cannot hold a NUL. */
function storable(value: Value): Value {
  return typeof value === "string" ? value.replaceAll("\0", "\ufffd") : value;
}

/** Lists of values as a table `given` with the columns v1, v2... and `place`, and an array for each column to send. */
function asTable(lists: readonly Value[][]): { table: string; columns: Value[][] } {
  const columns = lists[0].map((_, at) => lists.map((values) => storable(values[at])));
  const arrays = columns.map((column) => column.some(Number.isFinite) ? "?::bigint[]" : "?::text[]");
  const names = columns.map((_, at) => `v${at + 1}`);
  return { table: `unnest(${arrays}) WITH ORDINALITY AS given (${names}, place)`, columns };
}

/** A connection that has been taken from the pool. Statements that overlap are sent without waiting. */
export class Connection implements BulkTransaction {
  broken = false;

  constructor(readonly client: Client) {}

  async all<Row>(sql: string, ...values: Value[]): Promise<Row[]> {
    return (await this.#send(sql, values.map(storable))).rows as Row[];
  }

  async first<Row>(sql: string, ...values: Value[]): Promise<Row | undefined> {
    return (await this.all<Row>(sql, ...values))[0];
  }

  async run(sql: string, ...values: Value[]): Promise<number> {
    return (await this.#send(sql, values.map(storable))).rowCount ?? 0;
  }

  async insertAll(into: string, rows: readonly Record<string, Value>[]): Promise<void> {
    if (rows.length === 0) return;
    const { table, columns } = asTable(rows.map(Object.values));
    const selected = columns.map((_, at) => `v${at + 1}`);
    await this.#send(
      `INSERT INTO ${into} (${Object.keys(rows[0])}) SELECT ${selected} FROM ${table}`,
      columns,
    );
  }

  async updateEach(sql: string, lists: readonly Value[][]): Promise<boolean[]> {
    if (lists.length === 0) return [];
    const { table, columns } = asTable(lists);
    let count = 0;
    const joined = sql.replaceAll("?", () => `given.v${++count}`).replace("WHERE", `FROM ${table} WHERE`);
    const { rows } = await this.#send(`${joined} RETURNING given.place`, columns);
    const changed = new Set((rows as { place: number }[]).map(({ place }) => place));
    return lists.map((_, at) => changed.has(at + 1));
  }

  async within<Result>(mode: string, work: (tx: BulkTransaction) => Promise<Result>): Promise<Result> {
    await this.run(`BEGIN ISOLATION LEVEL ${mode}`);
    try {
      const result = await work(this);
      await this.run("COMMIT");
      return result;
    } catch (error) {
      if (!this.broken) await this.run("ROLLBACK").catch(() => this.broken = true);
      throw error;
    }
  }

  async #send(sql: string, values: Value[] | Value[][]): Promise<Result> {
    try {
      return await this.client.query({ ...prepare(sql), values });
    } catch (error) {
      this.broken ||= !isRefusal(error);
      throw failureOf(error);
    }
  }
}
