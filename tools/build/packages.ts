// Lets esbuild find what Deno would: the import map's names, and npm packages in Deno's cache.
import type { Plugin } from "esbuild";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

interface Package {
  folder: string;
  hasExports: boolean;
}

/** The package of that name that holds a file. */
function packageAround(file: string, name: string): Package | undefined {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    const path = join(folder, "package.json");
    const manifest = existsSync(path) ? JSON.parse(Deno.readTextFileSync(path)) : undefined;
    if (manifest?.name === name) return { folder, hasExports: manifest.exports !== undefined };
  }
  return undefined;
}

export function denoPackages(root: string): Plugin {
  return {
    name: "deno-packages",
    setup(build): void {
      build.onResolve({ filter: /^[@\w][^:]*$/ }, ({ path, importer, kind, pluginData }) => {
        if (pluginData === "located" || kind === "entry-point") return undefined;
        const [, name, subpath] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(path)!;
        const ours = importer.startsWith(root) && !importer.includes("node_modules");
        const file = ours ? fileURLToPath(import.meta.resolve(path)) : createRequire(importer).resolve(path);
        const found = packageAround(file, name);
        if (!found) return { path: file };
        // Deno would take a package's CommonJS build, so esbuild chooses again and can drop unused code.
        const target = found.hasExports ? path : `.${subpath || "/"}`;
        return build.resolve(target, { kind, resolveDir: found.folder, pluginData: "located" });
      });
    },
  };
}

/**
 * Turns each `node:` module into a CommonJS one. That lets `require` reach it, and loads it with the module
 * that needs it, as from source: esbuild would lift an import of it to the top of the bundle.
 */
export const nodeModules: Plugin = {
  name: "node-modules",
  setup(build): void {
    build.onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: "builtin" }));
    build.onLoad(
      { filter: /^/, namespace: "builtin" },
      ({ path }) => ({ contents: `module.exports = process.getBuiltinModule("${path}");` }),
    );
  },
};
