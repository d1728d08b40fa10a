import { dirname } from "node:path";
import { attempt, makeFolder, namesIn, unwritable } from "../../base/files.ts";

// No install lasts this long, so whatever is older was left by one that was killed.
const ABANDONED_AFTER = 60 * 60 * 1000;

/** A later install sweeps up what cannot be removed now. */
function discardFolder(path: string): void {
  attempt(() => Deno.removeSync(path, { recursive: true }));
}

function sweep(scratch: string): void {
  for (const name of namesIn(scratch)) {
    if (Date.now() - Number.parseInt(name) > ABANDONED_AFTER) discardFolder(`${scratch}/${name}`);
  }
}

/** Lends an empty folder inside the plugins folder, and removes it afterwards. */
export async function withScratch<Result>(
  folder: string,
  use: (scratch: string) => Promise<Result>,
): Promise<Result> {
  const scratch = `${folder}/scratch/${Date.now()}-${crypto.randomUUID()}`;
  try {
    makeFolder(scratch);
    sweep(dirname(scratch));
  } catch (cause) {
    throw unwritable(folder, cause);
  }
  try {
    return await use(scratch);
  } finally {
    discardFolder(scratch);
  }
}
