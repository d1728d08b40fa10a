// Deno parses the whole bundle at every start. The SSH library is as large as much of the rest, and only `serve`
// needs it, so it goes in as a packed string.
import type { BuildOptions, Plugin } from "esbuild";
import { builtinModules } from "node:module";
import { gzipSync } from "node:zlib";

const LIBRARY = /[\\/]core[\\/]server[\\/]ssh[\\/]library\.ts$/;

/** Builds it as the body of a CommonJS module. */
export const SSH_LIBRARY: BuildOptions = {
  entryPoints: ["./core/server/ssh/library.ts"],
  format: "cjs",
  mainFields: ["main"],
  // It tries its native add-ons, and does without them.
  external: [...builtinModules, "cpu-features", "*.node"],
  // It tells a session from a channel by the name of its class.
  keepNames: true,
};

export function packedSshLibrary(code: string): Plugin {
  const contents = `import { Buffer } from "node:buffer";
    import { createRequire } from "node:module";
    import { gunzipSync } from "node:zlib";
    const packed = "${gzipSync(code, { level: 9 }).toString("base64")}";
    const load = new Function("module", "require", "__dirname", gunzipSync(Buffer.from(packed, "base64")));
    const library = {};
    const requireBuiltin = createRequire(Deno.execPath());
    load(library, (name) => requireBuiltin("node:" + name.replace("node:", "")), "");
    export const { ssh2 } = library.exports;`;
  return { name: "ssh-library", setup: (build) => build.onLoad({ filter: LIBRARY }, () => ({ contents })) };
}
