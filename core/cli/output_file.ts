import { Failure } from "../base/errors.ts";
import { attempt, causeOf, folderOf, replaceFile } from "../base/files.ts";

/** Writes a file that a command was asked for, whole or not at all. */
export function writeOutput(path: string, contents: Uint8Array | string): void {
  try {
    // A mistyped folder is an error, not something to create.
    Deno.statSync(folderOf(path));
    const target = attempt(() => Deno.realPathSync(path)) ?? path;
    replaceFile(target, typeof contents === "string" ? new TextEncoder().encode(contents) : contents);
  } catch (error) {
    const cause = error instanceof Deno.errors.NotFound ? "its folder does not exist" : causeOf(error);
    throw new Failure(`Cannot write ${path}, as ${cause}: choose another place.`);
  }
}
