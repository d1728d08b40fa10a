import { replaceFile } from "../../base/atomic_file.ts";
import { attempt, folderOf, unwritable } from "../../base/files.ts";

/** Writes a file that a command was asked for. A mistyped folder is an error, not something to create. */
export function writeOutput(path: string, contents: Uint8Array | string): void {
  try {
    if (!attempt(() => Deno.statSync(folderOf(path)))) throw new Error("its folder does not exist");
    replaceFile(path, contents);
  } catch (error) {
    throw unwritable(path, error);
  }
}
