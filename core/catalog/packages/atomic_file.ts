// Files appear in the plugins folder whole or not at all: each is written aside, flushed, then given its name.
import { dirname } from "node:path";
import { unwritable } from "../wording.ts";

// No install lasts this long, so whatever is older was left by one that was killed.
const ABANDONED_AFTER = 60 * 60 * 1000;

function discard(path: string): void {
  try {
    Deno.removeSync(path, { recursive: true });
  } catch {
    // A later install sweeps it up.
  }
}

function sweep(scratch: string): void {
  for (const { name } of [...Deno.readDirSync(scratch)]) {
    if (Date.now() - Number.parseInt(name) > ABANDONED_AFTER) discard(`${scratch}/${name}`);
  }
}

/** Lends an empty folder on the same disk as the plugins, and removes it afterwards. */
export async function withScratch<Result>(
  folder: string,
  use: (scratch: string) => Promise<Result>,
): Promise<Result> {
  const scratch = `${folder}/scratch/${Date.now()}-${crypto.randomUUID()}`;
  try {
    Deno.mkdirSync(scratch, { recursive: true });
    sweep(dirname(scratch));
  } catch (cause) {
    throw unwritable(folder, cause);
  }
  try {
    return await use(scratch);
  } finally {
    discard(scratch);
  }
}

function flush(path: string): void {
  const file: Deno.FsFile & { rid?: number } = Deno.openSync(path, { write: true });
  // Deno 1 has only this function: there the method is unstable, and calling it ends the process.
  const { fsyncSync } = Deno as { fsyncSync?: (rid?: number) => void };
  try {
    if (fsyncSync) fsyncSync(file.rid);
    else file.syncSync();
  } finally {
    file.close();
  }
}

/** Writes a draft that is on the disk, and makes the folder that it is bound for. Returns its path. */
function draft(scratch: string, path: string, bytes: Uint8Array): string {
  const draftPath = `${scratch}/${crypto.randomUUID()}`;
  Deno.writeFileSync(draftPath, bytes);
  flush(draftPath);
  Deno.mkdirSync(dirname(path), { recursive: true });
  return draftPath;
}

export function replaceFile(scratch: string, path: string, bytes: Uint8Array): void {
  try {
    Deno.renameSync(draft(scratch, path, bytes), path);
  } catch (cause) {
    throw unwritable(dirname(path), cause);
  }
}

/** Returns false, and changes nothing, if the file exists. Of two processes that race, one gets true. */
export function createFile(scratch: string, path: string, bytes: Uint8Array): boolean {
  try {
    Deno.linkSync(draft(scratch, path, bytes), path);
  } catch (error) {
    if (error instanceof Deno.errors.AlreadyExists) return false;
    // Some file systems have no hard links. There the last of two racers wins, and the file is still whole.
    replaceFile(scratch, path, bytes);
  }
  return true;
}
