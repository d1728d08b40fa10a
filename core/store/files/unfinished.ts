// A short list of unfinished runs, so that Continue need not look at all of them. Each is an empty file named
// GAME.RUN: processes add and remove their own without any read-modify-write to race on.
import { attempt, discard, namesIn } from "../../base/files.ts";
import { cacheFolder, isRunId, runPath } from "./run_files.ts";

const KEPT_PER_GAME = 12;

export interface Candidate {
  id: string;
  game: string;
}

function folder(data: string): string {
  return `${cacheFolder(data)}/unfinished`;
}

function nameOf({ game, id }: Candidate): string {
  return `${game}.${id}`;
}

export function markUnfinished(data: string, run: Candidate): void {
  attempt(() => {
    Deno.mkdirSync(folder(data), { recursive: true });
    Deno.writeFileSync(`${folder(data)}/${nameOf(run)}`, new Uint8Array());
  });
}

export function unmarkUnfinished(data: string, run: Candidate): void {
  discard(`${folder(data)}/${nameOf(run)}`);
}

export function markedRuns(data: string): Candidate[] {
  return namesIn(folder(data)).flatMap((name) => {
    const [, game, id] = /^([^.]+)\.(.+)$/.exec(name) ?? [];
    return id && isRunId(id) ? [{ game, id }] : [];
  });
}

/** The listed runs that exist, of one game or of all, the one played last first. */
export function candidates(data: string, game?: string): (Candidate & { size: number })[] {
  return markedRuns(data).filter((run) => game === undefined || run.game === game).flatMap((run) => {
    const info = attempt(() => Deno.statSync(runPath(data, run.id)));
    return info?.isFile ? [{ ...run, size: info.size, played: info.mtime?.getTime() ?? 0 }] : [];
  }).sort((a, b) => b.played - a.played || (a.id < b.id ? 1 : -1));
}

/** Keeps a game's list short. A run that is being played stays, in case its process is killed. */
export function trimUnfinished(data: string, game: string, held: ReadonlySet<string>): void {
  for (const run of candidates(data, game).slice(KEPT_PER_GAME)) {
    if (!held.has(run.id)) unmarkUnfinished(data, run);
  }
}

/**
 * Brings the list in line with all the runs, newest first. `marked` is the list from before they were read,
 * so that a run begun since is left alone.
 */
export function refillUnfinished(
  data: string,
  runs: readonly (Candidate & { result?: unknown })[],
  marked: readonly Candidate[],
  held: ReadonlySet<string>,
): void {
  const unwanted = new Map(marked.map((run) => [nameOf(run), run]));
  const counts = new Map<string, number>();
  for (const run of runs.filter((run) => !run.result)) {
    const count = counts.get(run.game) ?? 0;
    if (count === KEPT_PER_GAME) continue;
    counts.set(run.game, count + 1);
    if (!unwanted.delete(nameOf(run))) markUnfinished(data, run);
  }
  for (const run of unwanted.values()) if (!held.has(run.id)) unmarkUnfinished(data, run);
}
