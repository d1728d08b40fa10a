// The index as bytes: two counts, the files' sizes and times, the cells, then JSON with all else. Numbers in
// binary need no parsing, and each distinct value is in the JSON only once.
import type { Result } from "../../engine/run/log.ts";
import { concatenate } from "../../base/files.ts";
import { runPaths } from "./run_files.ts";
import type { RunSummary } from "../run_summary.ts";

/** Raise it whenever the layout changes, or what the reader of runs accepts. */
const INDEX_VERSION = 3;
const COUNTS_BYTES = 8;

/** Runs, and the size and time of each one's file. They are columns because every object costs time to load. */
export interface Rows {
  runs: RunSummary[];
  sizes: ArrayLike<number>;
  modified: ArrayLike<number>;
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

type Value = string | number;

interface Tables extends Omit<Index, keyof Rows> {
  version: number;
  kinds: Kind[];
  values: Value[];
}

/** The cells of a run are the numbers of its kind and of its values: id, date, time, moves, score, stats. */
function unpackRuns(data: string, kinds: Kind[], values: Value[], cells: Uint32Array): RunSummary[] {
  const runs: RunSummary[] = [];
  const pathOf = runPaths(data);
  for (let at = 0; at < cells.length;) {
    const { game, player, ranking, marks, daily, result: blank, statLabels } = kinds[cells[at++]];
    const id = values[cells[at++]] as string;
    const date = values[cells[at++]] as string;
    const time = values[cells[at++]] as number;
    const moves = values[cells[at++]] as number;
    const result = blank && { ...blank };
    if (result) result.score = values[cells[at++]] as number;
    if (result?.stats) {
      const stats = result.stats = { ...result.stats };
      for (let stat = 0; stat < statLabels.length; stat++) stats[statLabels[stat]] = values[cells[at++]];
    }
    runs.push({ id, game, path: pathOf(id), date, player, ranking, marks, daily, time, moves, result });
  }
  return runs;
}

/** Throws if the bytes are of another layout. They must start at a multiple of eight in their buffer. */
export function unpackIndex(data: string, bytes: Uint8Array): Index {
  const { buffer, byteOffset } = bytes;
  const [rowCount, cellCount] = new Uint32Array(buffer, byteOffset, 2);
  const stamps = new Float64Array(buffer, byteOffset + COUNTS_BYTES, 2 * rowCount);
  const cells = new Uint32Array(buffer, stamps.byteOffset + stamps.byteLength, cellCount);
  const json = new TextDecoder().decode(bytes.subarray(COUNTS_BYTES + stamps.byteLength + cells.byteLength));
  const { version, kinds, values, ...notes }: Tables = JSON.parse(json);
  if (version !== INDEX_VERSION) throw new Error("The index is of another version.");
  const runs = unpackRuns(data, kinds, values, cells);
  return { runs, sizes: stamps.subarray(0, rowCount), modified: stamps.subarray(rowCount), ...notes };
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

/** The number of a key, counted in the order in which they first come. */
function numberIn<Key>(numbers: Map<Key, number>, key: Key): number {
  if (!numbers.has(key)) numbers.set(key, numbers.size);
  return numbers.get(key)!;
}

export function packIndex({ runs, sizes, modified, ...notes }: Index): Uint8Array<ArrayBuffer> {
  const kinds = new Map<string, number>();
  const values = new Map<Value, number>();
  const cells: number[] = [];
  for (const run of runs) {
    const { id, date, time, moves, result } = run;
    const figures = result ? [result.score, ...Object.values(result.stats ?? {})] : [];
    cells.push(numberIn(kinds, JSON.stringify(kindOf(run))));
    for (const value of [id, date, time, moves, ...figures]) cells.push(numberIn(values, value));
  }
  const tables: Tables = {
    version: INDEX_VERSION,
    ...notes,
    kinds: Array.from(kinds.keys(), (kind) => JSON.parse(kind)),
    values: [...values.keys()],
  };
  return concatenate([
    Uint32Array.of(runs.length, cells.length),
    Float64Array.from(sizes),
    Float64Array.from(modified),
    Uint32Array.from(cells),
    new TextEncoder().encode(JSON.stringify(tables)),
  ]);
}
