// Summaries of the run files, in SQLite. The files are the truth: a cache that is damaged is made again, and
// where none can be had, one in memory stands in.
import { DatabaseSync } from "node:sqlite";
import { discardAbandonedDrafts } from "../../base/atomic_file.ts";
import { Failure, messageOf } from "../../base/errors.ts";
import { attempt, causeOf, discard, folderOf, isMissing, makeFolder, namesIn } from "../../base/files.ts";
import { cleanText } from "../../sdk/text.ts";
import { isRunId } from "../run_id.ts";
import { readRun } from "../run_reader.ts";
import { summarize } from "../run_summary.ts";
import { idsIn, LOCK_EXTENSION, RUN_EXTENSION, type RunFolder, timeAfter } from "./run_folder.ts";
import { INSERT_RUN, runRow, RUNS_TABLE, select, type Value } from "./run_queries.ts";

/** Raise it whenever the tables change, or what the reader of runs accepts. */
const CACHE_VERSION = 20_005;
/** So many of the runs played last are checked for changes that other programs made in place. */
const ALWAYS_CHECKED = 100;
/** Milliseconds to wait for another process's write. */
const PATIENCE = 100;
/** File times lag behind the clock by less than this many milliseconds. */
const CLOCK_LAG = 100;

const TABLES = `${RUNS_TABLE}
  CREATE TABLE unreadable (id TEXT PRIMARY KEY, size REAL, played REAL);
  CREATE TABLE folder (stamp TEXT);
  PRAGMA user_version = ${CACHE_VERSION};`;

interface Stamp {
  id: string;
  size: number;
  played: number;
}

function transaction(db: DatabaseSync, work: () => void): void {
  db.exec("BEGIN IMMEDIATE");
  try {
    work();
    db.exec("COMMIT");
  } catch (error) {
    attempt(() => db.exec("ROLLBACK"));
    throw error;
  }
}

function setUp(db: DatabaseSync): void {
  db.exec(`PRAGMA busy_timeout = ${PATIENCE}; PRAGMA synchronous = OFF; PRAGMA cache_size = -16000;`);
  const version = (): number => select<{ user_version: number }>(db, "PRAGMA user_version")[0].user_version;
  // Asked twice, since another process may be setting it up too.
  if (version() === 0) transaction(db, () => version() === 0 && db.exec(TABLES));
  if (version() !== CACHE_VERSION) throw new Error("The cache is of another version.");
}

export class RunCache {
  readonly #folder: RunFolder;
  #standIn?: DatabaseSync;

  constructor(folder: RunFolder) {
    this.#folder = folder;
  }

  /** Brings the cache up to date, and asks it something. */
  query<Answer>(ask: (db: DatabaseSync) => Answer): Answer {
    const onDisk = this.#queryDisk(ask);
    if (onDisk) return onDisk.answer;
    if (!this.#standIn) setUp(this.#standIn = new DatabaseSync(":memory:"));
    this.#refresh(this.#standIn);
    return ask(this.#standIn);
  }

  /** Brings the cache on disk up to date. Returns false if there is one that stays behind. */
  update(): boolean {
    return this.#queryDisk(() => {}) !== undefined || !attempt(() => Deno.statSync(this.#folder.cacheFile));
  }

  /** The file time of the run played last. */
  lastPlayed(): number {
    const sql = "SELECT max(played) AS played FROM runs";
    return this.query((db) => select<{ played: number | null }>(db, sql)[0].played ?? 0);
  }

  problems(): string[] {
    const { runs } = this.#folder;
    try {
      Deno.readDirSync(runs)[Symbol.iterator]().next();
    } catch (error) {
      return isMissing(error) ? [] : [`${cleanText(runs)} cannot be read: ${causeOf(error)}.`];
    }
    return this.query((db) => select<Stamp>(db, "SELECT id FROM unreadable ORDER BY id"))
      .map(({ id }) => this.#read(this.#stampOf(id)))
      .flatMap((row) => row instanceof Failure ? [row.message] : []);
  }

  #queryDisk<Answer>(ask: (db: DatabaseSync) => Answer): { answer: Answer } | undefined {
    const { runs, cacheFile } = this.#folder;
    // Looking at no runs makes no folders.
    if (!attempt(() => Deno.statSync(runs))) return undefined;
    for (let tries = 0; tries < 2; tries++) {
      let db: DatabaseSync | undefined;
      try {
        const info = attempt(() => Deno.statSync(cacheFile));
        if (!info) makeFolder(folderOf(cacheFile));
        else if (!info.isFile) throw new Error("The cache is not a file.");
        setUp(db = new DatabaseSync(cacheFile));
        this.#refresh(db);
        return { answer: ask(db) };
      } catch (error) {
        if (/database is locked/.test(messageOf(error))) return undefined;
      } finally {
        attempt(() => db?.close());
      }
      discard(cacheFile);
    }
    return undefined;
  }

  #refresh(db: DatabaseSync): void {
    const stamp = this.#folderStamp();
    const sameFiles = stamp !== null && select(db, "SELECT 1 FROM folder WHERE stamp = ?", stamp).length > 0;
    const changed = new Set([...sameFiles ? [] : this.#addedOrRemoved(db), ...this.#modified(db)]);
    if (changed.size === 0 && (sameFiles || stamp === null)) return;
    // Files are read inside the transaction, so that a slower process cannot put an older summary back.
    transaction(db, () => {
      const [dropRun, dropUnreadable, addRun, addUnreadable] = [
        "DELETE FROM runs WHERE id = ?",
        "DELETE FROM unreadable WHERE id = ?",
        INSERT_RUN,
        "INSERT INTO unreadable VALUES (?, ?, ?)",
      ].map((sql) => db.prepare(sql));
      for (const id of [...changed].sort()) {
        // Stamped first, so that a file that grows while it is read looks changed the next time.
        const { size, played } = this.#stampOf(id);
        const row = size < 0 ? undefined : this.#read({ id, size, played });
        dropUnreadable.run(id);
        if (Array.isArray(row)) addRun.run(...row);
        else dropRun.run(id);
        if (row instanceof Failure) addUnreadable.run(id, size, played);
      }
      db.exec("DELETE FROM folder");
      db.prepare("INSERT INTO folder VALUES (?)").run(stamp);
    });
  }

  /** Changes whenever a file comes or goes. There is none while a further change could get the same time. */
  #folderStamp(): string | null {
    const info = attempt(() => Deno.statSync(this.#folder.runs));
    const modified = info?.mtime?.getTime();
    if (modified === undefined) return null;
    const settled = Math.abs(Date.now() - modified) > timeAfter(modified) - modified + CLOCK_LAG;
    return settled ? `${info!.ino} ${modified} ${info!.ctime?.getTime()}` : null;
  }

  #addedOrRemoved(db: DatabaseSync): string[] {
    const names = namesIn(this.#folder.runs);
    discardAbandonedDrafts(this.#folder.runs, names);
    const stored = new Set(idsIn(names, RUN_EXTENSION));
    const [{ ids }] = select<{ ids: string }>(
      db,
      "SELECT json_group_array(id) AS ids FROM (SELECT id FROM runs UNION ALL SELECT id FROM unreadable)",
    );
    const removed = (JSON.parse(ids) as string[]).filter((id) => !stored.delete(id));
    return [...removed, ...stored];
  }

  /** A run has a lock file from before it grows until the cache has seen all of it. */
  #modified(db: DatabaseSync): string[] {
    const locked = idsIn(namesIn(this.#folder.locks), LOCK_EXTENSION);
    const suspects = select<Stamp>(
      db,
      `SELECT * FROM (SELECT id, size, played FROM runs ORDER BY played DESC LIMIT ${ALWAYS_CHECKED})
       UNION ALL SELECT id, size, played FROM runs WHERE id IN (SELECT value FROM json_each(?))
       UNION ALL SELECT id, size, played FROM unreadable`,
      JSON.stringify(locked),
    );
    return suspects.filter(({ id, size, played }) => {
      const now = this.#stampOf(id);
      return now.size !== size || now.played !== played;
    }).map(({ id }) => id);
  }

  /** The size is -1 if there is no such file. */
  #stampOf(id: string): Stamp {
    const path = this.#folder.runFile(id);
    const info = attempt(() => Deno.statSync(path)) ?? attempt(() => Deno.lstatSync(path));
    return { id, size: info?.size ?? -1, played: info?.mtime?.getTime() ?? 0 };
  }

  #read({ id, size, played }: Stamp): Value[] | Failure {
    const path = this.#folder.runFile(id);
    if (!isRunId(id)) {
      return new Failure(
        `${cleanText(path)} has an unusable name: rename it with letters, digits and dashes.`,
      );
    }
    try {
      return runRow(summarize(id, readRun(path)), size, played);
    } catch (error) {
      if (error instanceof Failure) return error;
      throw error;
    }
  }
}
