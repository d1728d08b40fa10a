import { Failure } from "../../base/errors.ts";
import { cleanText } from "../../sdk/text.ts";
import { discardAbandonedDrafts } from "../../base/atomic_file.ts";
import { attempt, causeOf, isMissing } from "../../base/files.ts";
import { readIndex, resumedSince, writeIndex } from "./index_cache.ts";
import type { Rows } from "./index_format.ts";
import { heldRuns } from "./locks.ts";
import { isRunId, RUN_EXTENSION, runPath, runsFolder } from "./run_files.ts";
import { type RunSummary, summarize } from "../run_summary.ts";
import { markedRuns, refillUnfinished } from "./unfinished.ts";

export type { RunSummary };

/** So many of the newest runs are checked for changes that were made behind the arcade's back. */
const ALWAYS_CHECKED = 100;

interface Row {
  run: RunSummary;
  size: number;
  modified: number;
}

/** Changes whenever a file comes or goes. There is none while a further change could get the same time. */
function folderStamp(data: string): string | undefined {
  const info = attempt(() => Deno.statSync(runsFolder(data)));
  const modified = info?.mtime?.getTime();
  if (modified === undefined) return undefined;
  const clockStep = modified % 1000 === 0 ? 2500 : 100;
  return Date.now() - modified > clockStep ? `${info!.ino} ${modified} ${info!.ctime?.getTime()}` : undefined;
}

function storedIds(data: string, problems: string[]): Set<string> {
  const ids = new Set<string>();
  try {
    for (const { name } of Deno.readDirSync(runsFolder(data))) {
      if (name.endsWith(RUN_EXTENSION) && name[0] !== ".") ids.add(name.slice(0, -RUN_EXTENSION.length));
      else discardAbandonedDrafts(runsFolder(data), [name]);
    }
  } catch (error) {
    if (!isMissing(error)) problems.push(`${cleanText(runsFolder(data))} cannot be read: ${causeOf(error)}.`);
  }
  return ids;
}

function stampOf(path: string): Omit<Row, "run"> {
  const info = attempt(() => Deno.statSync(path));
  return { size: info?.size ?? -1, modified: info?.mtime?.getTime() ?? 0 };
}

function isCurrent({ runs, sizes, modified }: Rows, place: number): boolean {
  const stamp = stampOf(runs[place].path);
  return stamp.size === sizes[place] && stamp.modified === modified[place];
}

/** The rows without those at some places and with some more, the one played last first. */
function revised({ runs, sizes, modified }: Rows, dropped: ReadonlySet<number>, added: Row[]): Rows {
  const kept = runs.map((run, place) => ({ run, size: sizes[place], modified: modified[place] }))
    .filter((_, place) => !dropped.has(place));
  const rows = added.concat(kept).sort((a, b) => b.modified - a.modified || (a.run.id < b.run.id ? 1 : -1));
  return {
    runs: rows.map((row) => row.run),
    sizes: rows.map((row) => row.size),
    modified: rows.map((row) => row.modified),
  };
}

async function readRows(data: string, ids: Iterable<string>, problems: string[]): Promise<Row[]> {
  const { readRun } = await import("../run_reader.ts");
  return [...ids].sort().flatMap((id) => {
    const path = runPath(data, id);
    try {
      if (!isRunId(id)) {
        throw new Failure(
          `${cleanText(path)} has an unusable name: rename it with letters, digits and dashes.`,
        );
      }
      // Stamped first, so that a file that grows while it is read looks changed the next time.
      return [{ ...stampOf(path), run: summarize(id, path, readRun(path)) }];
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      problems.push(error.message);
      return [];
    }
  });
}

/** All stored runs, the one played last first, and a sentence about each file that cannot be read. */
export async function listRuns(data: string): Promise<{ runs: RunSummary[]; problems: string[] }> {
  const problems: string[] = [];
  const marked = markedRuns(data);
  const index = await readIndex(data);
  // The order matters. A writer locks before it creates or resumes a run, so a run that shows up in the
  // journal or the folder is either still held afterwards, or complete.
  const resumed = resumedSince(data, index.seen);
  const stamp = folderStamp(data);
  const stored = stamp && stamp === index.listed ? undefined : storedIds(data, problems);
  const listed = problems.length === 0 ? stamp : undefined;
  const held = heldRuns(data);

  const suspects = new Set([...index.open, ...resumed.ids ?? [], ...held]);
  const unread = stored ?? new Set(index.bad);
  const dropped = new Set<number>();
  index.runs.forEach(({ id }, place) => {
    if (stored && !stored.delete(id)) return dropped.add(place);
    const trusted = resumed.ids && place >= ALWAYS_CHECKED && (suspects.size === 0 || !suspects.has(id));
    if (trusted || isCurrent(index, place)) return;
    dropped.add(place);
    unread.add(id);
  });
  const added = unread.size > 0 ? await readRows(data, unread, problems) : [];
  const changed = added.length > 0 || dropped.size > 0;
  const { runs, sizes, modified } = changed ? revised(index, dropped, added) : index;
  if (changed || resumed.last !== index.seen || listed !== index.listed) {
    for (const { run } of added) unread.delete(run.id);
    await writeIndex(data, {
      runs,
      sizes,
      modified,
      open: [...held],
      seen: resumed.last,
      bad: [...unread],
      listed,
    });
  }
  refillUnfinished(data, runs, marked, held);
  return { runs, problems };
}
