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
 * esbuild lifts every static import of an external module to the top of the bundle, where each `node:` module
 * would slow every start. Imported with `await`, it loads only when the module that needs it does.
 */
export const lazyNodeModules: Plugin = {
  name: "lazy-node-modules",
  setup(build): void {
    build.onResolve(
      { filter: /^node:/ },
      ({ path, kind }) =>
        kind === "import-statement" ? { path, namespace: "lazy" } : { path, external: true },
    );
    build.onLoad({ filter: /^/, namespace: "lazy" }, async ({ path }) => {
      const names = Object.keys(await import(path)).filter((name) =>
        /^\w+$/.test(name) && name !== "default"
      );
      const exports = names.map((name) => `export const ${name} = /* @__PURE__ */ pick("${name}");`);
      return {
        contents: `const loaded = await import("${path}");
          const pick = (name) => loaded[name];
          export default /* @__PURE__ */ pick("default");
          ${exports.join("\n")}`,
      };
    });
  },
};
