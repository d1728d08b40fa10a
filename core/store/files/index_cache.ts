// The index of runs on disk. It is only a cache, so whatever is wrong with it, it reads as empty.
import { replaceFile } from "../../base/atomic_file.ts";
import { attempt, concatenate, discard, randomText, readLimited } from "../../base/files.ts";
import { type Index, packIndex, unpackIndex } from "./index_format.ts";
import { cacheFolder } from "./run_files.ts";

const MAX_CACHE_BYTES = 256 << 20;
// The file begins with a hash of the rest, so that its contents need no other check.
const SEAL_BYTES = 32;

function indexPath(data: string): string {
  return `${cacheFolder(data)}/index`;
}

function journalPath(data: string): string {
  return `${cacheFolder(data)}/resumed`;
}

async function sealOf(contents: Uint8Array): Promise<Uint8Array> {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", contents as Uint8Array<ArrayBuffer>));
}

async function readSealed(data: string): Promise<Index | undefined> {
  const bytes = readLimited(indexPath(data), MAX_CACHE_BYTES);
  const contents = bytes.subarray(SEAL_BYTES);
  const sound = (await sealOf(contents)).every((byte, at) => byte === bytes[at]);
  return sound ? unpackIndex(data, contents) : undefined;
}

export async function readIndex(data: string): Promise<Index> {
  return await readSealed(data).catch(() => undefined) ??
    { runs: [], sizes: [], modified: [], open: [], seen: "", bad: [] };
}

/** Racing writers need no lock: each index says what it has not seen, so it does not matter whose stays. */
export async function writeIndex(data: string, index: Index): Promise<void> {
  const contents = packIndex(index);
  const bytes = concatenate([await sealOf(contents), contents]);
  attempt(() => replaceFile(indexPath(data), bytes));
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
