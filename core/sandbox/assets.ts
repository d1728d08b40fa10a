import { gunzipSync } from "node:zlib";
import type { AssetReader } from "../engine/game/local_game.ts";

/** The most that one asset may decompress to. */
export const MAX_ASSET_BYTES = 32 * 1024 * 1024;

/** Reads a plugin's assets through `readFile`, decompressing those whose names end in `.gz`. */
export function assetReader(readFile: (name: string) => Uint8Array): AssetReader {
  const bytes = (name: string): Uint8Array =>
    name.endsWith(".gz")
      ? new Uint8Array(gunzipSync(readFile(name), { maxOutputLength: MAX_ASSET_BYTES }))
      : readFile(name);
  return { bytes, text: (name) => new TextDecoder().decode(bytes(name)) };
}
