// Where stored runs lie in the data folder.

export const RUN_EXTENSION = ".jsonl";
export const LOCK_EXTENSION = ".lock";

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
