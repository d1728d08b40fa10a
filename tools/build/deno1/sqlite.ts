// Stands in for node:sqlite. The database is in memory whatever its path, because this build of SQLite can
// leave a file half written when it is killed. That suits a cache, and nothing else.
import sqlite from "node-sqlite3-wasm";

type Values = Parameters<sqlite.Database["run"]>[1];
type Statement = Record<"run" | "get" | "all" | "iterate", (...values: unknown[]) => unknown>;

/** node:sqlite takes values one by one, or by their names, with or without the sign that `sql` gives them. */
function bindings(sql: string, values: unknown[]): Values {
  const [first] = values;
  if (typeof first !== "object" || first === null || ArrayBuffer.isView(first)) return values as Values;
  const named = first as Record<string, unknown>;
  const names = sql.match(/[:@$][a-z_]\w*/gi) ?? [];
  return Object.fromEntries(
    names.map((name) => [name, named[name] ?? named[name.slice(1)] ?? null]),
  ) as Values;
}

/** As a file would, each database outlasts its connections. */
const databases = new Map<string, sqlite.Database>();

export class DatabaseSync {
  readonly #database: sqlite.Database;

  constructor(path: string) {
    this.#database = databases.get(path) ?? new sqlite.Database();
    if (path !== ":memory:") databases.set(path, this.#database);
  }

  exec(sql: string): void {
    this.#database.exec(sql);
  }

  prepare(sql: string): Statement {
    const database = this.#database;
    const all = (...values: unknown[]): unknown[] => database.all(sql, bindings(sql, values));
    return {
      run: (...values) => database.run(sql, bindings(sql, values)),
      get: (...values) => database.get(sql, bindings(sql, values)) ?? undefined,
      all,
      iterate: (...values) => all(...values).values(),
    };
  }

  close(): void {}
}
