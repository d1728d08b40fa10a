import type { AssetReader } from "../engine/game/local_game.ts";
import type { Manifest } from "../engine/game/manifest.ts";

/** The most that one asset may decompress to. */
export const MAX_ASSET_BYTES = 32 * 1024 * 1024;
// Deflate expands at most about a thousandfold, so a bomb is stopped within 4 MB of the limit.
const CHUNK_BYTES = 4096;

type Inflate = (packed: Uint8Array) => Uint8Array;

/** Deno 2 loads its own decompressor at the moment of need, which spares players a download and 6 MB. */
function inflateWithZlib(packed: Uint8Array): Uint8Array {
  const { gunzipSync } = globalThis.process.getBuiltinModule("node:zlib");
  return new Uint8Array(gunzipSync(packed, { maxOutputLength: MAX_ASSET_BYTES }));
}

/** Before Deno 2.1, node:zlib cannot be loaded synchronously; in Deno 1 it also ignores the limit. */
async function loadFallback(): Promise<Inflate> {
  const { Gunzip } = await import("fflate/browser");
  return (packed) => {
    const parts: Uint8Array[] = [];
    let length = 0;
    const inflater = new Gunzip((part) => {
      parts.push(part);
      length += part.length;
    });
    for (let at = 0; at < packed.length; at += CHUNK_BYTES) {
      inflater.push(packed.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= packed.length);
      if (length > MAX_ASSET_BYTES) {
        throw new Error(`it decompresses to more than ${MAX_ASSET_BYTES >> 20} MB`);
      }
    }
    const bytes = new Uint8Array(length);
    parts.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
    return bytes;
  };
}

/** Reads a plugin's assets through `readFile`, decompressing those whose names end in `.gz`. */
export async function assetReader(
  manifest: Manifest,
  readFile: (name: string) => Uint8Array,
): Promise<AssetReader> {
  const isPacked = (name: string): boolean => name.endsWith(".gz");
  const old = /^(1|2\.0)\./.test(Deno.version.deno);
  const inflate = old && manifest.assets?.some(isPacked) ? await loadFallback() : inflateWithZlib;
  const bytes = (name: string): Uint8Array => isPacked(name) ? inflate(readFile(name)) : readFile(name);
  return { bytes, text: (name) => new TextDecoder().decode(bytes(name)) };
}
