import { attempt } from "../../base/files.ts";
import type { Entry, Recording, RunHeader } from "../../engine/run/log.ts";
import { acquireLock, isLocked } from "../../base/file_lock.ts";
import { decodeRun, readRun, readRunBytes, soundLength } from "../run_reader.ts";
import {
  beingPlayed,
  type Leaderboard,
  noSuchRun,
  type Page,
  type Rank,
  type RunFilter,
  type RunStore,
  type RunWriter,
  type SaveFailureListener,
} from "../run_store.ts";
import type { RunSummary } from "../run_summary.ts";
import { RunCache } from "./run_cache.ts";
import { isRunId, RunFolder } from "./run_folder.ts";
import { countRuns, listLeaderboards, listRuns, rankRun } from "./run_queries.ts";
import { FileRunWriter } from "./run_writer.ts";

/** Milliseconds to wait for a run's lock, which a process that only looks at it holds for a moment. */
const LOCK_PATIENCE = 50;

/** Runs as one file each, in a data folder. Making one touches no file. */
export class FileRunStore implements RunStore {
  readonly folder: RunFolder;
  readonly #cache: RunCache;

  constructor(dataFolder: string) {
    this.folder = new RunFolder(dataFolder);
    this.#cache = new RunCache(this.folder);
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
    return Promise.resolve(this.#cache.query((db) => listRuns(db, query)));
  }

  count(filter: RunFilter = {}): Promise<number> {
    return Promise.resolve(this.#cache.query((db) => countRuns(db, filter)));
  }

  async latestUnfinished(game?: string): Promise<RunSummary | undefined> {
    for (let offset = 0;; offset++) {
      const [run] = await this.list({ game, finished: false, byPerson: true, limit: 1, offset });
      if (!run || !await isLocked(this.folder.lockFile(run.id))) return run;
    }
  }

  leaderboards(query: { game?: string } & Page = {}): Promise<Leaderboard[]> {
    return Promise.resolve(this.#cache.query((db) => listLeaderboards(db, query)));
  }

  rank(id: string): Promise<Rank | undefined> {
    return Promise.resolve(this.#cache.query((db) => rankRun(db, id)));
  }

  problems(): Promise<string[]> {
    return Promise.resolve(this.#cache.problems());
  }
}
