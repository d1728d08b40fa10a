// On Windows git checks text out with CRLF. Undoing that gives a plugin the same hash on every system.
import { isModule } from "../../sandbox/protocol.ts";
import { MANIFEST_FILE } from "../plugin_names.ts";

const CR = 13;
const LF = 10;

/** Text as git sees it: no zero byte, and no carriage return but before a line feed. */
function hasCrlf(bytes: Uint8Array): boolean {
  return bytes.includes(CR) && bytes.every((byte, at) => byte !== 0 && (byte !== CR || bytes[at + 1] === LF));
}

/** An asset changes only if the code has CRLF too: otherwise its line ends are the author's choice. */
export function withUnixLineEnds(
  files: ReadonlyMap<string, Uint8Array>,
  assets: readonly string[] = [],
): Map<string, Uint8Array> {
  const isConverted = [...files].some(([path, bytes]) =>
    (path === MANIFEST_FILE || isModule(path)) && hasCrlf(bytes)
  );
  const isText = (path: string, bytes: Uint8Array): boolean =>
    hasCrlf(bytes) &&
    (!assets.includes(path) ||
      (isConverted && bytes.every((byte, at) => byte !== LF || bytes[at - 1] === CR)));
  return new Map(
    [...files].map((
      [path, bytes],
    ) => [path, isText(path, bytes) ? bytes.filter((byte) => byte !== CR) : bytes]),
  );
}
