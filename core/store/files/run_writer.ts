import { attempt, causeOf, concatenate, fixFor } from "../../base/files.ts";
import type { Entry, Recording, RunHeader } from "../../engine/run/log.ts";
import { cleanText } from "../../sdk/text.ts";
import { createLock, type Lock } from "../../base/file_lock.ts";
import { LineEncoder } from "../line_encoder.ts";
import { newRunId } from "../run_id.ts";
import { LINE_FEED } from "../run_reader.ts";
import type { RunWriter, SaveFailureListener } from "../run_store.ts";
import type { RunCache } from "./run_cache.ts";
import { RunFile } from "./run_file.ts";
import type { RunFolder } from "./run_folder.ts";

/** A stored run to go on with. */
interface Reopened {
  id: string;
  recording: Recording;
  /** The file without its torn end. */
  bytes: Uint8Array;
  /** The run's lock, or the error that kept it from being taken. */
  lock: Lock | Error;
}

const DONE = Promise.resolve();
const utf8 = new TextEncoder();

/** Hands each entry to the operating system before `append` returns, so that no kill can lose it. */
export class FileRunWriter implements RunWriter {
  id = newRunId();
  readonly #folder: RunFolder;
  readonly #cache: RunCache;
  readonly #lastPlayed: number;
  #encoder: LineEncoder;
  #onFailure?: SaveFailureListener;
  #lock?: Lock;
  #file?: RunFile;
  /** Lines that wait for the first move, or for a disk that refused them. */
  #pending: Uint8Array[] = [];
  #worthSaving = false;
  #finished = false;
  #diskFailed = false;
  /** Why nothing more can be taken: a log with a gap would be worthless. */
  #refusal?: string;
  #closed = false;

  constructor(folder: RunFolder, cache: RunCache, header: RunHeader, onFailure: SaveFailureListener) {
    this.#folder = folder;
    this.#cache = cache;
    this.#encoder = new LineEncoder(header);
    this.#onFailure = onFailure;
    this.#lastPlayed = cache.lastPlayed();
  }

  /** Goes on from a stored run instead of beginning one. */
  continueFrom({ id, recording, bytes, lock }: Reopened): void {
    this.id = id;
    if (lock instanceof Error) return void (this.#refusal = this.#diskAdvice(lock));
    this.#lock = lock;
    this.#worthSaving = true;
    this.#pending = bytes.at(-1) === LINE_FEED ? [bytes] : [bytes, Uint8Array.of(LINE_FEED)];
    this.#encoder = new LineEncoder(recording.header, { entries: recording.entries, size: bytes.length });
    // This fixes a torn end. If it fails, it is tried again and reported with the first entry.
    attempt(() => this.#write());
  }

  get saved(): boolean {
    return this.#worthSaving && this.#pending.length === 0 && !this.#diskFailed &&
      this.#refusal === undefined;
  }

  /** No entry is ever on its way. */
  get stored(): boolean {
    return this.saved;
  }

  append(entry: Entry): void {
    this.appendAll([entry]);
  }

  appendAll(entries: readonly Entry[]): void {
    if (this.#closed) return;
    for (const entry of entries) if (this.#refusal === undefined) this.#take(entry);
    // A disk that has failed is tried again when it matters most, not on every key.
    if (!this.#diskFailed || this.#finished) this.#save({ sync: this.#finished });
    if (this.#refusal !== undefined) this.#report(this.#refusal);
  }

  flush(): Promise<void> {
    if (this.#diskFailed && !this.#closed) this.#save({ sync: this.#finished });
    return DONE;
  }

  close(): Promise<void> {
    if (this.#closed) return DONE;
    this.#closed = true;
    this.#save({ sync: true });
    this.#file?.close();
    // The lock file tells the cache which run to read again, so it stays until the cache has done that.
    attempt(() => this.#lock?.release({ keepFile: this.#file !== undefined && !this.#cache.update() }));
    return DONE;
  }

  #take(entry: Entry): void {
    try {
      this.#pending.push(utf8.encode(this.#encoder.encode(entry)));
      this.#worthSaving ||= entry.move !== undefined;
      this.#finished = entry.result !== undefined;
    } catch (error) {
      this.#refusal = (error as Error).message;
    }
  }

  #save({ sync }: { sync: boolean }): void {
    if (!this.#worthSaving) return;
    try {
      this.#write();
      if (sync) this.#file!.sync();
      this.#diskFailed = false;
    } catch (error) {
      this.#diskFailed = true;
      this.#report(this.#diskAdvice(error));
    }
  }

  #write(): void {
    while (!this.#lock) {
      const taken = attempt(() => Deno.lstatSync(this.#folder.runFile(this.id)));
      this.#lock = taken ? undefined : createLock(this.#folder.lockFile(this.id));
      if (!this.#lock) this.id = newRunId();
    }
    this.#file ??= new RunFile(this.#folder, this.id, this.#lastPlayed);
    this.#file.append(this.#pending.length === 1 ? this.#pending[0] : concatenate(this.#pending));
    this.#pending = [];
  }

  #diskAdvice(error: unknown): string {
    return `${causeOf(error)}; ${fixFor(error, cleanText(this.#folder.root))} or set TTYCADE_HOME.`;
  }

  #report(cause: string): void {
    const onFailure = this.#onFailure;
    this.#onFailure = undefined;
    onFailure?.(`This run is not being saved: ${cause}`);
  }
}
