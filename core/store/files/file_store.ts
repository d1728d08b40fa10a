import { moveFile } from "../../base/atomic_file.ts";
import { Failure } from "../../base/errors.ts";
import { attempt, causeOf } from "../../base/files.ts";
import type { Entry, Recording, RunHeader } from "../../engine/run/log.ts";
import { acquireLock, isLocked, type Lock } from "../../base/file_lock.ts";
import { isRunId, newRunId } from "../run_id.ts";
import { decodeRun, readRun, readRunBytes, soundLength } from "../run_reader.ts";
import {
  beingPlayed,
  type Leaderboard,
  type LeaderboardQuery,
  noSuchRun,
  notDeleted,
  type Page,
  type Rank,
  type RunFilter,
  type RunStore,
  type RunWriter,
  type SaveFailureListener,
} from "../run_store.ts";
import type { RunSummary } from "../run_summary.ts";
import { RunCache } from "./run_cache.ts";
import { RunFolder } from "./run_folder.ts";
import {
  countRuns,
  findLastSaved,
  listBests,
  listDailyDays,
  listLeaderboards,
  listRuns,
  rankRun,
} from "./run_queries.ts";
import { FileRunWriter } from "./run_writer.ts";

/** Milliseconds to wait for a run's lock, which a process that only looks at it holds for a moment. */
const LOCK_PATIENCE = 50;

/** Runs as one file each, in a data folder. Making one touches no file. */
export class FileRunStore implements RunStore {
  readonly folder: RunFolder;
  readonly #cache: RunCache;
  #deleted?: FileRunStore;

  constructor(dataFolder: string) {
    this.folder = new RunFolder(dataFolder);
    this.#cache = new RunCache(this.folder);
  }

  /** The deleted runs are a data folder of their own. */
  get deleted(): FileRunStore {
    return this.#deleted ??= new FileRunStore(`${this.folder.root}/deleted`);
  }

  /** Whether there is a file for this id, readable or not. */
  has(id: string): boolean {
    return isRunId(id) && attempt(() => Deno.lstatSync(this.folder.runFile(id))) !== undefined;
  }

  create(header: RunHeader, onFailure: SaveFailureListener, entries: readonly Entry[] = []): RunWriter {
    const writer = new FileRunWriter(this.folder, this.#cache, header, onFailure);
    writer.appendAll(entries);
    return writer;
  }

  async reopen(
    id: string,
    onFailure: SaveFailureListener,
  ): Promise<{ recording: Recording; writer: RunWriter }> {
    if (!this.has(id)) throw noSuchRun(id);
    // Where no lock can be made the run can still be played, only not saved.
    const lock = await acquireLock(this.folder.lockFile(id), LOCK_PATIENCE).catch((error: Error) => error);
    if (!lock) throw beingPlayed(id);
    try {
      const path = this.folder.runFile(id);
      const bytes = readRunBytes(path);
      const recording = decodeRun(bytes, path);
      const writer = new FileRunWriter(this.folder, this.#cache, recording.header, onFailure);
      writer.continueFrom({ id, recording, bytes: bytes.subarray(0, soundLength(bytes)), lock });
      return { recording, writer };
    } catch (error) {
      if (!(lock instanceof Error)) lock.release();
      throw error;
    }
  }

  read(id: string): Promise<Recording> {
    return this.has(id)
      ? Promise.resolve(this.folder.runFile(id)).then(readRun)
      : Promise.reject(noSuchRun(id));
  }

  list(query: RunFilter & Page = {}): Promise<RunSummary[]> {
    return Promise.resolve(this.#cacheFor(query).query((db) => listRuns(db, query)));
  }

  count(filter: RunFilter = {}): Promise<number> {
    return Promise.resolve(this.#cacheFor(filter).query((db) => countRuns(db, filter)));
  }

  async latestUnfinished(game?: string): Promise<RunSummary | undefined> {
    for (let offset = 0;; offset++) {
      const [run] = await this.list({ game, finished: false, byPerson: true, limit: 1, offset });
      if (!run || !await isLocked(this.folder.lockFile(run.id))) return run;
    }
  }

  leaderboards(query: LeaderboardQuery = {}): Promise<Leaderboard[]> {
    return Promise.resolve(this.#cache.query((db) => listLeaderboards(db, query)));
  }

  rank(id: string): Promise<Rank | undefined> {
    return Promise.resolve(this.#cache.query((db) => rankRun(db, id)));
  }

  bests(game: string): Promise<RunSummary[]> {
    return Promise.resolve(this.#cache.query((db) => listBests(db, game)));
  }

  dailyDays(): Promise<string[]> {
    return Promise.resolve(this.#cache.query(listDailyDays));
  }

  lastSaved(game: string): Promise<RunSummary | undefined> {
    return Promise.resolve(this.#cache.query((db) => findLastSaved(db, game)));
  }

  remove(id: string): Promise<void> {
    return this.has(id) ? this.#move(id, this.deleted, "deleted") : Promise.reject(noSuchRun(id));
  }

  restore(id: string): Promise<void> {
    return this.deleted.has(id) ? this.deleted.#move(id, this, "restored") : Promise.reject(notDeleted(id));
  }

  problems(): Promise<string[]> {
    return Promise.resolve(this.#cache.problems());
  }

  #cacheFor({ deleted }: RunFilter): RunCache {
    return deleted ? this.deleted.#cache : this.#cache;
  }

  /** A run never replaces another: where its id is taken, as by a copy that a sync tool put back, it gets a new one. */
  async #move(id: string, to: FileRunStore, verb: string): Promise<void> {
    let lock: Lock | undefined;
    try {
      lock = await acquireLock(this.folder.lockFile(id), LOCK_PATIENCE);
      if (lock) moveFile(this.folder.runFile(id), to.folder.runFile(to.has(id) ? newRunId() : id));
    } catch (error) {
      throw new Failure(`Run ${id} cannot be ${verb}: ${causeOf(error)}.`);
    } finally {
      lock?.release();
    }
    if (!lock) throw beingPlayed(id);
  }
}
