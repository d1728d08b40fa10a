// How stored runs are named, and where they lie in the data folder.
import { DIGITS, randomText } from "../../base/files.ts";

export const RUN_EXTENSION = ".jsonl";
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

export function runsFolder(data: string): string {
  return `${data}/runs`;
}

/** Gives the paths of many runs, which then share the text of their folder. */
export function runPaths(data: string): (id: string) => string {
  const folder = `${runsFolder(data)}/`;
  return (id) => folder + id + RUN_EXTENSION;
}

export function runPath(data: string, id: string): string {
  return runPaths(data)(id);
}

/** All that is in it can be made again from the runs. */
export function cacheFolder(data: string): string {
  return `${data}/cache`;
}
