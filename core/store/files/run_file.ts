// The file of a run that is being played. A sync tool may delete or replace it at any time, so every byte also
// goes to a nameless spare file, from which it can be written again.
import { createFile, replaceFile, syncFolder } from "../../base/atomic_file.ts";
import { attempt, makeFolder, readAt, writeAll } from "../../base/files.ts";
import { newRunId } from "../run_id.ts";
import { decodeRun, readRunBytes, soundLength } from "../run_reader.ts";
import { type RunFolder, timeAfter } from "./run_folder.ts";

function startsWith(whole: Uint8Array, start: Uint8Array): boolean {
  return start.length <= whole.length && start.every((byte, at) => byte === whole[at]);
}

/** Text that changes when a file is replaced or written to. */
function stampOf({ ino, size, mtime }: Deno.FileInfo): string {
  return `${ino} ${size} ${mtime?.getTime()}`;
}

function cutTo(file: Deno.FsFile, size: number): void {
  // Not in append mode, in which Windows refuses to truncate.
  if (file.seekSync(0, Deno.SeekMode.End) > size) file.truncateSync(size);
  file.seekSync(size, Deno.SeekMode.Start);
}

export class RunFile {
  /** How many bytes are stored. */
  size = 0;
  readonly #folder: RunFolder;
  readonly #path: string;
  readonly #lastPlayed: number;
  #file?: Deno.FsFile;
  /** The file's stamp after our last write. */
  #stamp?: string;
  #spare?: Deno.FsFile;

  /** `lastPlayed` is the latest time that any run's file has. */
  constructor(folder: RunFolder, id: string, lastPlayed: number) {
    this.#folder = folder;
    this.#path = folder.runFile(id);
    this.#lastPlayed = lastPlayed;
  }

  /** Adds all of the bytes, or throws and adds none. With no bytes, it only makes sure of the file. */
  append(bytes: Uint8Array): void {
    const spare = this.#spare ??= this.#openSpare();
    try {
      writeAll(spare, bytes);
      if (this.#isIntact()) this.#write(bytes);
      else this.#restore(readAt(spare, 0, this.size + bytes.length));
      this.#stamp = stampOf(this.#file!.statSync());
      this.size += bytes.length;
    } catch (error) {
      // Half a line may have gone out.
      attempt(() => cutTo(spare, this.size));
      attempt(() => this.#file && cutTo(this.#file, this.size));
      throw error;
    }
  }

  /** Waits until the file would survive a power cut. */
  sync(): void {
    this.#file?.syncSync();
    syncFolder(this.#folder.runs);
  }

  close(): void {
    for (const file of [this.#file, this.#spare]) attempt(() => file?.close());
  }

  #openSpare(): Deno.FsFile {
    makeFolder(this.#folder.locks);
    const path = `${this.#folder.locks}/${newRunId()}.spare`;
    const spare = Deno.openSync(path, { read: true, write: true, createNew: true });
    attempt(() => Deno.removeSync(path));
    return spare;
  }

  #isIntact(): boolean {
    const info = this.#file && attempt(() => Deno.statSync(this.#path));
    return info !== undefined && stampOf(info) === this.#stamp;
  }

  #write(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    writeAll(this.#file!, bytes);
    this.#keepLatest(this.#file!);
  }

  /** Runs are listed by their files' times, so this one's must be the latest even if the clock was set back. */
  #keepLatest(file: Deno.FsFile): void {
    if ((file.statSync().mtime?.getTime() ?? Infinity) > this.#lastPlayed) return;
    const time = new Date(timeAfter(this.#lastPlayed));
    attempt(() => Deno.utimeSync(this.#path, time, time));
  }

  /** Makes the file hold `whole`, whatever is in its place now. */
  #restore(whole: Uint8Array): void {
    attempt(() => this.#file?.close());
    this.#file = undefined;
    const found = attempt(() => readRunBytes(this.#path));
    const sound = found?.subarray(0, soundLength(found));
    const kept = sound && startsWith(whole, sound) ? sound.length : undefined;
    if (kept === undefined) {
      // It may be the same run as played on another machine, which must not be lost either.
      if (found && attempt(() => decodeRun(found, ""))) createFile(this.#folder.runFile(newRunId()), found);
      // A new file appears with its header and first move together, and without holding up the game.
      replaceFile(this.#path, whole, { sync: this.size > 0 });
    }
    const file = Deno.openSync(this.#path, { write: true });
    try {
      cutTo(file, kept ?? whole.length);
      writeAll(file, whole.subarray(kept ?? whole.length));
      if (kept !== whole.length) this.#keepLatest(file);
      this.#file = file;
    } catch (error) {
      file.close();
      throw error;
    }
  }
}
