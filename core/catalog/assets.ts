import type { Gunzip } from "fflate/browser";
import type { AssetReader } from "../engine/local_game.ts";
import type { Manifest } from "../engine/manifest.ts";

/** The most that one asset may decompress to. */
export const MAX_ASSET_BYTES = 32 * 1024 * 1024;
// Deflate expands at most about a thousandfold, so a bomb is stopped within 4 MB of the limit.
const CHUNK_BYTES = 4096;

function gunzip(Inflater: typeof Gunzip, packed: Uint8Array): Uint8Array {
  const parts: Uint8Array[] = [];
  let length = 0;
  const inflater = new Inflater((part) => {
    parts.push(part);
    length += part.length;
  });
  for (let at = 0; at < packed.length; at += CHUNK_BYTES) {
    inflater.push(packed.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= packed.length);
    if (length > MAX_ASSET_BYTES) throw new Error(`it decompresses to more than ${MAX_ASSET_BYTES >> 20} MB`);
  }
  const bytes = new Uint8Array(length);
  parts.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
  return bytes;
}

/** Reads a plugin's assets through `readFile`, decompressing those whose names end in `.gz`. */
export async function assetReader(
  manifest: Manifest,
  readFile: (name: string) => Uint8Array,
): Promise<AssetReader> {
  // Games read assets synchronously, so the decompressor must be here before they ask. It is not node:zlib,
  // which costs 6 MB of memory and in Deno 1 ignores the limit.
  const fflate = manifest.assets?.some((name) => name.endsWith(".gz"))
    ? await import("fflate/browser")
    : undefined;
  const bytes = (name: string): Uint8Array =>
    fflate && name.endsWith(".gz") ? gunzip(fflate.Gunzip, readFile(name)) : readFile(name);
  return { bytes, text: (name) => new TextDecoder().decode(bytes(name)) };
}
