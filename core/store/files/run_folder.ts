// How stored runs are named, and where they lie in the data folder.
import { DIGITS, randomText } from "../../base/random_text.ts";

export const RUN_EXTENSION = ".jsonl";
export const LOCK_EXTENSION = ".lock";
const ID_TICK = 32;

let lastTick = 0;

/** Eight digits of the time and three of chance. The ids of one process always rise. */
export function newRunId(): string {
  lastTick = Math.max(lastTick + 1, Math.floor(Date.now() / ID_TICK));
  const time = Array.from(lastTick.toString(32).padStart(8, "0"), (digit) => DIGITS[parseInt(digit, 32)]);
  return time.join("") + randomText(3);
}

/** Wider than `newRunId`, since a run that is copied in goes by its file's name. Never a path. */
export function isRunId(id: string): boolean {
  return /^\w[\w .()+-]{0,99}$/.test(id);
}

export class RunFolder {
  readonly runs: string;
  readonly locks: string;
  readonly cacheFile: string;

  constructor(readonly root: string) {
    this.runs = `${root}/runs`;
    this.locks = `${root}/locks`;
    this.cacheFile = `${root}/cache/runs.sqlite`;
  }

  runFile(id: string): string {
    return `${this.runs}/${id}${RUN_EXTENSION}`;
  }

  lockFile(id: string): string {
    return `${this.locks}/${id}${LOCK_EXTENSION}`;
  }
}

/** The ids of the files with an extension, among the names in a folder. */
export function idsIn(names: readonly string[], extension: string): string[] {
  return names.filter((name) => name.endsWith(extension) && !name.startsWith("."))
    .map((name) => name.slice(0, -extension.length));
}

/** A time that the disk can tell from a file's time. Whole seconds are the sign of a disk that keeps no less. */
export function timeAfter(modified: number): number {
  return modified + (modified % 1000 === 0 ? 2000 : 1);
}
