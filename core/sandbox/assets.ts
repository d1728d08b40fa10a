import type { AssetReader } from "../engine/game/local_game.ts";

/** The most that one asset may decompress to. */
export const MAX_ASSET_BYTES = 32 * 1024 * 1024;

function gunzip(packed: Uint8Array): Uint8Array {
  // Not imported: it takes longer to load than a game does, and most games never need it.
  const { gunzipSync } = globalThis.process.getBuiltinModule("node:zlib");
  return new Uint8Array(gunzipSync(packed, { maxOutputLength: MAX_ASSET_BYTES }));
}

/** Reads a plugin's assets through `readFile`, decompressing those whose names end in `.gz`. */
export function assetReader(readFile: (name: string) => Uint8Array): AssetReader {
  const bytes = (name: string): Uint8Array => name.endsWith(".gz") ? gunzip(readFile(name)) : readFile(name);
  return { bytes, text: (name) => new TextDecoder().decode(bytes(name)) };
}
