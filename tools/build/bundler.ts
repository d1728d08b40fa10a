import * as esbuild from "esbuild";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { WORKER } from "../../core/catalog/sandbox/shipped_parts.ts";
import { Failure, messageOf } from "../../core/engine/errors.ts";
import { createEmbedding, escapeToAscii } from "./embedding.ts";
import { denoPackages, lazyNodeModules } from "./packages.ts";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

async function build(entry: string, options: esbuild.BuildOptions): Promise<string> {
  const { outputFiles } = await esbuild.build({
    entryPoints: [entry],
    absWorkingDir: ROOT,
    bundle: true,
    minify: true,
    platform: "neutral",
    // The oldest Deno that compiles the bundle lacks later syntax.
    target: "es2022",
    logLevel: "silent",
    ...options,
    plugins: [...options.plugins ?? [], lazyNodeModules, denoPackages(ROOT)],
    write: false,
  });
  return outputFiles[0].text;
}

function replaceShipped(contents: string): esbuild.Plugin {
  return {
    name: "replace-shipped",
    setup: (build) =>
      build.onLoad(
        { filter: /[\\/]core[\\/]catalog[\\/]shipped\.ts$/ },
        () => ({ contents, resolveDir: ROOT }),
      ),
  };
}

/** Writes the arcade and all that it needs as one module. */
export async function writeBundle(path: string): Promise<void> {
  try {
    // The worker is evaluated as a script. Its translator's parser is reached through CommonJS alone.
    const define = { "import.meta.url": `"file:///"` };
    const worker = await build(WORKER, { format: "iife", mainFields: ["main"], define });
    const { module, hoard } = createEmbedding({ [WORKER]: worker });
    const plugins = [replaceShipped(module)];
    const code = await build("./mod.ts", { format: "esm", mainFields: ["module", "main"], plugins });
    Deno.mkdirSync(dirname(path), { recursive: true });
    // esbuild leaves regular expressions as they are.
    Deno.writeTextFileSync(path, escapeToAscii(code) + hoard);
  } catch (cause) {
    throw new Failure(`The bundle could not be written: ${messageOf(cause)}`, { cause });
  } finally {
    await esbuild.stop();
  }
}
