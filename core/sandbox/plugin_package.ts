import type { Manifest } from "../engine/game/manifest.ts";

/** A third-party plugin, read whole into memory and within the limits. None of its code has run. */
export interface PluginPackage {
  readonly manifest: Manifest;
  /** Every file, `plugin.json` included, by its path in the plugin's folder with forward slashes. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** Names these exact contents, in lowercase hex. */
  readonly hash: string;
}
