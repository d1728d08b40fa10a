import { wrapperModule } from "../module_names.ts";
import { bridge } from "./bridge.ts";

const WRAPPER = wrapperModule("");
const modules = new Map<string, { exports: unknown }>();

/** Runs a CommonJS or JSON file of the plugin, once, and gives its exports. */
export function requireFile(path: string): unknown {
  function require(specifier: string): unknown {
    const name = bridge.resolve(path, specifier);
    if (name.startsWith(WRAPPER)) return requireFile(name.slice(WRAPPER.length));
    return bridge.require(name).exports;
  }
  if (!modules.has(path)) {
    const module = { exports: {} };
    // Noted before it runs, so that a cycle gets the exports made so far.
    modules.set(path, module);
    try {
      bridge.compile(path).call(module.exports, module.exports, require, module);
    } catch (error) {
      modules.delete(path);
      throw error;
    }
  }
  return modules.get(path)!.exports;
}
