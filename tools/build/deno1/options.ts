// Deno 1.41.0 is the last Deno that compiles without downloading a runtime. All that it lacks is in this
// folder, and only the bundle that it compiles has any of it.
import type { BuildOptions, Plugin } from "esbuild";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";

export const DENO1_VERSION = "1.41.0";

/** File locks and syncing are unstable there. */
export const DENO1_FLAGS = ["--unstable-fs"];

function here(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}

const replacements: Plugin = {
  name: "deno1",
  setup(build): void {
    build.onResolve({ filter: /^node:sqlite$/ }, () => ({ path: here("sqlite.ts") }));
    // Imported at the top: loaded lazily, they leave its executable waiting for ever.
    build.onResolve({ filter: /^node:/ }, ({ path }) => ({ path, external: true }));
    // The package would read its WebAssembly from a file beside it.
    build.onLoad({ filter: /node-sqlite3-wasm\.js$/ }, ({ path }) => ({
      contents: `var __dirname = "", Module = { wasmBinary: require("./node-sqlite3-wasm.wasm") };
        ${Deno.readTextFileSync(path)}`,
      resolveDir: dirname(path),
    }));
  },
};

export const DENO1_WORKER: BuildOptions = {
  target: "es2022",
  inject: [here("language.ts"), here("zlib.ts")],
  plugins: [replacements],
};

export const DENO1_MAIN: BuildOptions = {
  ...DENO1_WORKER,
  entryPoints: [here("main.ts")],
  inject: [...DENO1_WORKER.inject!, here("globals.ts")],
  define: { "Deno.build.standalone": "true" },
  loader: { ".wasm": "binary" },
  banner: {
    js: `import { createRequire } from "node:module"; const require = createRequire("/ttycade.js");`,
  },
};
