// The index of runs on disk. It is only a cache, so whatever is wrong with it, it reads as empty.
import type { Result } from "../engine/log.ts";
import {
  attempt,
  discard,
  discardIfAbandoned,
  namesIn,
  randomText,
  readLimited,
  replaceFile,
} from "./files.ts";
import { cacheFolder, runPaths } from "./run_files.ts";
import type { RunSummary } from "./run_summary.ts";

/** Raise it whenever the layout changes, or what the reader accepts. */
const INDEX_VERSION = 2;
const MAX_CACHE_BYTES = 256 << 20;
// The file begins with a hash of the rest, so that its contents need no other check.
const SEAL_BYTES = 32;

/** Runs, and the size and time of each one's file. They are columns because every object costs time to load. */
export interface Rows {
  runs: RunSummary[];
  sizes: number[];
  modified: number[];
}

/** Its rows begin with the run played last. */
export interface Index extends Rows {
  /** The runs that were being played, and so may have grown since. */
  open: string[];
  /** The last line of the resume journal that the rows take account of. */
  seen: string;
  /** The ids of the files that could not be read. */
  bad: string[];
  /** The stamp of the runs' folder when it was listed. While that stays the same, so do the names in it. */
  listed?: string;
}

/** What many runs have in common is stored once, which makes the index several times quicker to parse. */
type Kind = Pick<RunSummary, "game" | "player" | "ranking" | "marks" | "daily"> & {
  /** With zero for the score and for each stat. */
  result?: Result;
  statLabels: string[];
};

interface Packed extends Omit<Index, "runs"> {
  version: number;
  kinds: Kind[];
  /** For each run: kind, id, date, time, moves; then, if it has them, the score and stats. */
  cells: (string | number)[];
}

function indexPath(data: string): string {
  return `${cacheFolder(data)}/index`;
}

function journalPath(data: string): string {
  return `${cacheFolder(data)}/resumed`;
}

async function sealOf(contents: Uint8Array): Promise<Uint8Array> {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", contents as Uint8Array<ArrayBuffer>));
}

function unpackRuns(data: string, kinds: Kind[], cells: Packed["cells"]): RunSummary[] {
  const runs: RunSummary[] = [];
  const pathOf = runPaths(data);
  for (let at = 0; at < cells.length;) {
    const { game, player, ranking, marks, daily, result: blank, statLabels } = kinds[cells[at++] as number];
    const id = cells[at++] as string;
    const date = cells[at++] as string;
    const time = cells[at++] as number;
    const moves = cells[at++] as number;
    const result = blank && { ...blank };
    if (result) result.score = cells[at++] as number;
    if (result?.stats) {
      const stats = result.stats = { ...result.stats };
      for (let stat = 0; stat < statLabels.length; stat++) stats[statLabels[stat]] = cells[at++];
    }
    runs.push({ id, game, path: pathOf(id), date, player, ranking, marks, daily, time, moves, result });
  }
  return runs;
}

function unpack(data: string, { version, kinds, cells, ...rest }: Packed): Index | undefined {
  return version === INDEX_VERSION ? { runs: unpackRuns(data, kinds, cells), ...rest } : undefined;
}

function kindOf({ game, player, ranking, marks, daily, result }: RunSummary): Kind {
  const statLabels = Object.keys(result?.stats ?? {});
  const stats = result?.stats && Object.fromEntries(statLabels.map((label) => [label, 0]));
  return {
    game,
    player,
    ranking,
    marks,
    daily,
    result: result && { ...result, score: 0, stats },
    statLabels,
  };
}

function pack({ runs, ...rest }: Index): Packed {
  const numbers = new Map<string, number>();
  const packed: Packed = { version: INDEX_VERSION, ...rest, kinds: [], cells: [] };
  for (const run of runs) {
    const kind = kindOf(run);
    const key = JSON.stringify(kind);
    if (!numbers.has(key)) numbers.set(key, packed.kinds.push(kind) - 1);
    packed.cells.push(numbers.get(key)!, run.id, run.date, run.time, run.moves);
    if (run.result) packed.cells.push(run.result.score, ...Object.values(run.result.stats ?? {}));
  }
  return packed;
}

async function readSealed(data: string): Promise<Index | undefined> {
  const bytes = readLimited(indexPath(data), MAX_CACHE_BYTES);
  const contents = bytes.subarray(SEAL_BYTES);
  // Another thread hashes while this one parses.
  const sealing = sealOf(contents);
  const packed = JSON.parse(new TextDecoder().decode(contents));
  return (await sealing).every((byte, at) => byte === bytes[at]) ? unpack(data, packed) : undefined;
}

export async function readIndex(data: string): Promise<Index> {
  return await readSealed(data).catch(() => undefined) ??
    { runs: [], sizes: [], modified: [], open: [], seen: "", bad: [] };
}

/** Racing writers need no lock: each index says what it has not seen, so it does not matter whose stays. */
export async function writeIndex(data: string, index: Index): Promise<void> {
  const contents = new TextEncoder().encode(JSON.stringify(pack(index)));
  const bytes = new Uint8Array(SEAL_BYTES + contents.length);
  bytes.set(await sealOf(contents));
  bytes.set(contents, SEAL_BYTES);
  attempt(() => replaceFile(indexPath(data), bytes));
  for (const name of namesIn(cacheFolder(data))) discardIfAbandoned(`${cacheFolder(data)}/${name}`);
}

/** Tells every later reader of the index that a run may grow. Call it with the run's lock held. */
export function noteResumed(data: string, id: string): void {
  try {
    Deno.mkdirSync(cacheFolder(data), { recursive: true });
    // The break comes first, so that a line cut short by a full disk cannot spoil the next.
    Deno.writeTextFileSync(journalPath(data), `\n${id}/${randomText(8)}`, { append: true });
  } catch {
    discard(indexPath(data));
  }
}

/** The journal's last line, and the runs resumed after the line `seen`, unless that line is lost. */
export function resumedSince(data: string, seen: string): { last: string; ids?: string[] } {
  const text = new TextDecoder().decode(attempt(() => readLimited(journalPath(data), MAX_CACHE_BYTES)));
  const from = seen === "" ? 0 : text.lastIndexOf(seen);
  const lines = from < 0 ? undefined : text.slice(from + seen.length).split("\n").slice(1);
  return { last: text.slice(text.lastIndexOf("\n") + 1), ids: lines?.map((line) => line.split("/")[0]) };
}
