import type { AssetReader } from "../engine/local_game.ts";
import type { Manifest } from "../engine/manifest.ts";

/** The most that one asset may decompress to. */
export const MAX_ASSET_BYTES = 32 * 1024 * 1024;

/** Reads a plugin's assets through `readFile`, decompressing those whose names end in `.gz`. */
export async function assetReader(
  manifest: Manifest,
  readFile: (name: string) => Uint8Array,
): Promise<AssetReader> {
  // Games read assets synchronously, so the decompressor must be here before they ask.
  const zlib = manifest.assets?.some((name) => name.endsWith(".gz")) ? await import("node:zlib") : undefined;
  function bytes(name: string): Uint8Array {
    const stored = readFile(name);
    if (!zlib || !name.endsWith(".gz")) return stored;
    return new Uint8Array(zlib.gunzipSync(stored, { maxOutputLength: MAX_ASSET_BYTES }));
  }
  return { bytes, text: (name) => new TextDecoder().decode(bytes(name)) };
}
