import type { Entry } from "../../engine/run/log.ts";
import { attempt, readBytes } from "../../base/files.ts";
import { heldRuns } from "./locks.ts";
import { runPath } from "./run_files.ts";
import { isTorn, MAX_ENTRY_BYTES, MAX_HEADER_BYTES, parseEntry, parseHeader } from "../run_format.ts";
import { candidates } from "./unfinished.ts";

export interface UnfinishedRun {
  id: string;
  game: string;
  /** The game time of its last entry. */
  time: number;
  /** When it began, in ISO 8601. */
  date: string;
}

function readText(path: string, start: number, length: number): string {
  return new TextDecoder().decode(readBytes(path, start, length));
}

function firstLine(path: string, size: number): string {
  const lineWithin = (length: number): string | undefined =>
    /^\s*(\S[^\n]*)\n/.exec(readText(path, 0, Math.min(size, length)))?.[1];
  return lineWithin(4096) ?? lineWithin(2 * MAX_HEADER_BYTES) ?? "";
}

function lastEntry(path: string, size: number): Entry {
  // Room for a whole entry and a torn one.
  const length = Math.min(size, 2 * MAX_ENTRY_BYTES + 4);
  let text = readText(path, size - length, length);
  const tail = text.lastIndexOf("\n") + 1;
  if (isTorn(text.slice(tail))) text = text.slice(0, tail);
  text = text.trimEnd();
  return parseEntry(text.slice(text.lastIndexOf("\n") + 1));
}

/** The run played last by a person that has no result and that nobody is playing. Only its two ends are read. */
export function latestUnfinished(data: string, game?: string): UnfinishedRun | undefined {
  const runs = candidates(data, game);
  if (runs.length === 0) return undefined;
  const held = heldRuns(data);
  for (const { id, game, size } of runs) {
    if (held.has(id)) continue;
    const path = runPath(data, id);
    const last = attempt(() => lastEntry(path, size));
    if (!last || last.result) continue;
    const header = attempt(() => parseHeader(firstLine(path, size)));
    if (header?.game === game && (!header.marks?.includes("bot") || header.marks.includes("takeover"))) {
      return { id, game, time: last.t, date: header.date };
    }
  }
  return undefined;
}
