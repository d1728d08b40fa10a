import { runtimeModule } from "../module_names.ts";
import type { Bridge } from "../protocol.ts";

export let bridge: Bridge;

export function setBridge(given: Bridge): void {
  bridge = given;
}

const imported = new Map<string, unknown>();

/** A module of this folder that most games never need, and so do not wait for. */
export function importLater<Exports>(file: string): Exports {
  if (!imported.has(file)) {
    imported.set(file, bridge.require(runtimeModule(`core/sandbox/guest/${file}`)).exports);
  }
  return imported.get(file) as Exports;
}
