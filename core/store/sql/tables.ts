import type { Options } from "../../engine/game/machine.ts";
import type { Json } from "../../sdk/values.ts";
import { type Database, insert } from "./database.ts";

/** What a table needs to go on after a restart. */
export interface TableRecord {
  code: string;
  game: string;
  options: Options;
  private: boolean;
  /** The account in each seat; null for a bot's or an empty one. */
  seats: (string | null)[];
  /** The id of its run, once it has started. */
  run?: string;
  /** Whatever else the host keeps about it. */
  details?: Json;
}

export class TableRecords {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Adds a record, or replaces the one with its code. Writes are committed in the order of the calls. */
  async save(record: TableRecord): Promise<void> {
    const orReplace = "ON CONFLICT (code) DO UPDATE SET record = excluded.record";
    await this.#db.run(
      ...insert("game_tables", { code: record.code, record: JSON.stringify(record) }, orReplace),
    );
  }

  async remove(code: string): Promise<void> {
    await this.#db.run("DELETE FROM game_tables WHERE code = ?", code);
  }

  async list(): Promise<TableRecord[]> {
    const rows = await this.#db.all<{ record: string }>("SELECT record FROM game_tables ORDER BY code");
    return rows.map(({ record }) => JSON.parse(record));
  }
}
