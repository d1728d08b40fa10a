import { Failure } from "../../base/errors.ts";
import { causeOf, decodeText } from "../../base/files.ts";
import { sizeText } from "../../base/size_text.ts";

/** Reads to the end, or refuses as soon as there is too much. */
function readAll(source: { readSync(buffer: Uint8Array): number | null }, limit: number): Uint8Array {
  const bytes = new Uint8Array(limit + 1);
  for (let length = 0; length <= limit;) {
    const count = source.readSync(bytes.subarray(length));
    if (count === null) return bytes.subarray(0, length);
    length += count;
  }
  throw new Error(`it is larger than the limit of ${sizeText(limit)}`);
}

/** A file that a person names, which may be a pipe, or "-" for standard input: as text with `\n` line ends. */
export function readTextFile(path: string, limit: number): string {
  let file: Deno.FsFile | undefined;
  try {
    if (path !== "-") file = Deno.openSync(path);
    return decodeText(readAll(file ?? Deno.stdin, limit)).replace(/\r\n?/g, "\n");
  } catch (error) {
    throw new Failure(`Cannot read ${path === "-" ? "standard input" : path}: ${causeOf(error)}.`);
  } finally {
    file?.close();
  }
}
