import type { Entry, RunHeader } from "../../engine/run/log.ts";
import { cleanText } from "../../sdk/text.ts";
import { replaceFile } from "../../base/atomic_file.ts";
import { attempt, causeOf, randomText, sizeText, writeAll } from "../../base/files.ts";
import { heldRuns, type Lock, lockRun } from "./locks.ts";
import { newRunId, runPath } from "./run_files.ts";
import { BadLine, countBrackets, MAX_RUN_BYTES, parseEntry, parseHeader } from "../run_format.ts";
import { markUnfinished, trimUnfinished, unmarkUnfinished } from "./unfinished.ts";

/** A stored run to go on with. */
interface Reopened {
  id: string;
  /** The bytes that are sound. What follows them is cut off before the first write. */
  size: number;
  /** What its entries count toward the limit on objects and lists. */
  brackets: number;
  finished: boolean;
  lacksLineBreak: boolean;
  /** The run's lock, or the error that kept it from being taken. */
  lock: Lock | Error;
}

const encoder = new TextEncoder();

export function newSeed(): string {
  return randomText(10);
}

/** Appends a run to its file. It never throws: the game goes on, and `onFailure` is told once. */
export class RunWriter {
  readonly #data: string;
  readonly #header: RunHeader;
  #onFailure?: (message: string) => void;
  #id: string;
  #lock?: Lock;
  #file?: Deno.FsFile;
  /** Lines that wait for the first move, or for a disk that refused them. */
  #pending: Uint8Array[] = [];
  #pendingSize = 0;
  #size = 0;
  #brackets = 0;
  #worthSaving = false;
  #finished = false;
  #diskFailed = false;
  /** Why nothing more can be taken: a log with a gap would be worthless. */
  #refusal?: string;
  #closed = false;

  constructor(data: string, header: RunHeader, onFailure: (message: string) => void, reopened?: Reopened) {
    this.#data = data;
    this.#header = header;
    this.#onFailure = onFailure;
    this.#id = reopened?.id ?? newRunId();
    if (!reopened) return;
    this.#size = reopened.size;
    this.#brackets = reopened.brackets;
    this.#finished = reopened.finished;
    this.#worthSaving = true;
    if (reopened.lock instanceof Error) this.#refusal = this.#diskAdvice(reopened.lock);
    else {
      this.#lock = reopened.lock;
      if (reopened.lacksLineBreak) this.#queue("");
      // Mends the tail now. If that fails, it is tried again and reported with the first entry.
      attempt(() => this.#write());
    }
  }

  /** It changes only if, at the first move, another process turns out to have drawn the same one. */
  get id(): string {
    return this.#id;
  }

  /** Whether the run has a file that holds every entry so far. */
  get saved(): boolean {
    return this.#size > 0 && this.#pending.length === 0 && this.#refusal === undefined;
  }

  append(entry: Entry): void {
    this.appendAll([entry]);
  }

  appendAll(entries: readonly Entry[]): void {
    if (this.#closed) return;
    for (const entry of entries) if (this.#refusal === undefined) this.#take(entry);
    // A disk that has failed is tried again when it matters most, not on every key.
    if (!this.#diskFailed || this.#finished) this.#flush();
    if (this.#refusal !== undefined) this.#report(this.#refusal);
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#flush();
    attempt(() => this.#file?.close());
    if (!this.#lock) return;
    const { game } = this.#header;
    if (this.#finished && this.saved) unmarkUnfinished(this.#data, { game, id: this.#id });
    else trimUnfinished(this.#data, game, heldRuns(this.#data));
    this.#lock.release();
  }

  #take(entry: Entry): void {
    let part = "header";
    try {
      if (this.#size + this.#pendingSize === 0) {
        const header = JSON.stringify(this.#header);
        parseHeader(header);
        this.#queue(header);
      }
      part = "next entry";
      const line = JSON.stringify(entry);
      parseEntry(line);
      this.#brackets = countBrackets(this.#brackets, line);
      this.#queue(line);
      this.#worthSaving ||= entry.move !== undefined;
      this.#finished = entry.result !== undefined;
    } catch (error) {
      this.#refusal = `its ${part} cannot be stored (${causeOf(error)}).`;
    }
  }

  #queue(line: string): void {
    const bytes = encoder.encode(`${line}\n`);
    if (line && this.#size + this.#pendingSize + bytes.length > MAX_RUN_BYTES) {
      throw new BadLine(`the file has reached the limit of ${sizeText(MAX_RUN_BYTES)}`);
    }
    this.#pending.push(bytes);
    this.#pendingSize += bytes.length;
  }

  #flush(): void {
    if (!this.#worthSaving || this.#pending.length === 0) return;
    try {
      this.#write();
      this.#diskFailed = false;
    } catch (error) {
      this.#diskFailed = true;
      // Half a line may have gone out. Readers drop it anyway, and reopening the file cuts it off.
      attempt(() => this.#file?.truncateSync(this.#size));
      attempt(() => this.#file?.close());
      this.#file = undefined;
      this.#report(this.#diskAdvice(error));
    }
  }

  #write(): void {
    const bytes = this.#pending.length === 1 ? this.#pending[0] : joined(this.#pending, this.#pendingSize);
    if (this.#size === 0) this.#create(bytes);
    else writeAll(this.#file ??= this.#open(), bytes);
    this.#size += bytes.length;
    this.#pending = [];
    this.#pendingSize = 0;
  }

  /** The file appears whole, header and first move together, so no kill can leave one that does not open. */
  #create(bytes: Uint8Array): void {
    while (!this.#lock) {
      const lock = lockRun(this.#data, this.#id);
      if (lock && !attempt(() => Deno.lstatSync(runPath(this.#data, this.#id)))) this.#lock = lock;
      else {
        lock?.release();
        this.#id = newRunId();
      }
    }
    markUnfinished(this.#data, { game: this.#header.game, id: this.#id });
    replaceFile(runPath(this.#data, this.#id), bytes, { sync: false });
  }

  #open(): Deno.FsFile {
    // Not in append mode, in which Windows refuses to truncate. The lock keeps other writers out.
    const file = Deno.openSync(runPath(this.#data, this.#id), { write: true });
    try {
      if (file.seekSync(0, Deno.SeekMode.End) > this.#size) file.truncateSync(this.#size);
      file.seekSync(this.#size, Deno.SeekMode.Start);
      return file;
    } catch (error) {
      file.close();
      throw error;
    }
  }

  #diskAdvice(error: unknown): string {
    return `${causeOf(error)}; make ${cleanText(this.#data)} writable or set TTYCADE_HOME.`;
  }

  #report(cause: string): void {
    const onFailure = this.#onFailure;
    this.#onFailure = undefined;
    onFailure?.(`This run is not being saved: ${cause}`);
  }
}

function joined(parts: readonly Uint8Array[], size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}
