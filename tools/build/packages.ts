// Lets esbuild find what Deno would: the import map's names, and npm packages in Deno's cache.
import type { Plugin } from "esbuild";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { fetchPackages } from "../../core/base/shipped.ts";
import config from "../../deno.json" with { type: "json" };

interface Package {
  name: string;
  folder: string;
  hasExports: boolean;
}

/** The package that holds a file. A package.json without a name and a version only marks a subfolder. */
export function packageAround(file: string): Package | undefined {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    const path = join(folder, "package.json");
    const { name, version, exports } = existsSync(path)
      ? JSON.parse(Deno.readTextFileSync(path))
      : {} as never;
    if (name && version) return { name, folder, hasExports: exports !== undefined };
  }
  return undefined;
}

/** Whether a file is the checkout's own. Deno's cache may lie inside the checkout too. */
export function isOwn(root: string, file: string): boolean {
  return file.startsWith(root) && /^((core|plugins|tools)[\\/]|mod\.ts$)/.test(file.slice(root.length));
}

/** The scopes of deno.json whose packages may go into a build. */
const SCOPES = Object.entries(config.scopes).filter(([scope]) => scope !== "./tests/");
const TARGETS: Record<string, string> = Object.assign(
  {},
  config.imports,
  ...SCOPES.map(([, imports]) => imports),
);

/** Deno itself fetches only the packages that the build imports, and not those that it reads. */
export async function fetchBuildPackages(): Promise<void> {
  await fetchPackages();
  for (const [scope] of SCOPES) await fetchPackages(scope);
}

export function denoPackages(root: string): Plugin {
  return {
    name: "deno-packages",
    setup(build): void {
      build.onResolve({ filter: /^[@\w][^:]*$/ }, ({ path, importer, kind, pluginData }) => {
        const isExternal = build.initialOptions.external?.includes(path);
        if (pluginData === "located" || kind === "entry-point" || isExternal) return undefined;
        const [, name, subpath] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(path)!;
        const file = isOwn(root, importer)
          ? fileURLToPath(import.meta.resolve(TARGETS[name] ? TARGETS[name] + subpath : path))
          : createRequire(importer).resolve(path);
        const found = packageAround(file);
        if (found?.name !== name) return { path: file };
        // Deno would take a package's CommonJS build, so esbuild chooses again and can drop unused code.
        const target = found.hasExports ? path : `.${subpath || "/"}`;
        return build.resolve(target, { kind, resolveDir: found.folder, pluginData: "located" });
      });
    },
  };
}

/**
 * Makes a `node:` module load with the module that needs it, as it does from source. esbuild would lift every
 * import of one to the top of the bundle, and some take longer to load than the whole first frame.
 */
export const nodeModules: Plugin = {
  name: "node-modules",
  setup(build): void {
    build.onResolve(
      { filter: /^node:/ },
      ({ path, kind }) =>
        kind === "import-statement" ? { path, namespace: "builtin" } : { path, external: true },
    );
    build.onLoad({ filter: /^/, namespace: "builtin" }, async ({ path }) => {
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
