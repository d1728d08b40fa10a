import type { LoadedGame } from "../engine/game/machine.ts";
import type { Manifest } from "../engine/game/manifest.ts";

/** A game that can be played. Nothing of its code has run until `load` is called. */
export interface Listing {
  readonly manifest: Manifest;
  readonly builtin: boolean;
  load(): Promise<LoadedGame>;
}
