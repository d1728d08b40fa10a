import { Failure } from "../../base/errors.ts";
import { cleanText } from "../../sdk/text.ts";
import { attempt } from "../../base/files.ts";
import { noteResumed } from "./index_cache.ts";
import { type Lock, lockRun } from "./locks.ts";
import { isRunId, runPath } from "./run_files.ts";
import { countBrackets } from "../run_format.ts";
import { decodeRun, LINE_FEED, readRunBytes, soundLength, type StoredRun } from "../run_reader.ts";
import { RunWriter } from "./run_writer.ts";
import { markUnfinished } from "./unfinished.ts";

/** Where no lock can be made the run can still be played, only not saved. */
function takeLock(data: string, id: string): Lock | Error {
  let lock;
  try {
    lock = lockRun(data, id);
  } catch (error) {
    return error as Error;
  }
  if (lock) return lock;
  throw new Failure(`Run ${id} is being played in another ttycade: quit it there first.`);
}

/** Takes a stored run's lock and reads it. The writer goes on from its last whole entry. */
export function reopenRun(
  data: string,
  id: string,
  onFailure: (message: string) => void,
): { recording: StoredRun; writer: RunWriter } {
  const path = runPath(data, id);
  if (!isRunId(id) || !attempt(() => Deno.lstatSync(path))) {
    throw new Failure(`There is no run "${cleanText(id)}": see \`ttycade runs\`.`);
  }
  const lock = takeLock(data, id);
  try {
    const bytes = readRunBytes(path);
    const recording = decodeRun(bytes, path);
    const { header, entries } = recording;
    const size = soundLength(bytes);
    const lacksLineBreak = bytes[size - 1] !== LINE_FEED;
    noteResumed(data, id);
    markUnfinished(data, { game: header.game, id });
    const brackets = entries.reduce((count, entry) => countBrackets(count, JSON.stringify(entry)), 0);
    const finished = entries.at(-1)?.result !== undefined;
    const reopened = { id, lock, size, brackets, finished, lacksLineBreak };
    return { recording, writer: new RunWriter(data, header, onFailure, reopened) };
  } catch (error) {
    if (!(lock instanceof Error)) lock.release();
    throw error;
  }
}
