import * as esbuild from "esbuild";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { Failure, messageOf } from "../../core/base/errors.ts";
import { WORKER } from "../../core/sandbox/shipped_parts.ts";
import { DENO1_MAIN, DENO1_WORKER } from "./deno1/options.ts";
import { embeddingModule } from "./embedding.ts";
import { denoPackages, nodeModules } from "./packages.ts";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

async function build(options: esbuild.BuildOptions): Promise<string> {
  const { outputFiles } = await esbuild.build({
    absWorkingDir: ROOT,
    bundle: true,
    minify: true,
    platform: "neutral",
    // Deno 2.4 leaves `using` to its TypeScript compiler, which a .js file does not pass through.
    target: "es2024",
    logLevel: "silent",
    ...options,
    plugins: [...options.plugins ?? [], nodeModules, denoPackages(ROOT)],
    write: false,
  });
  return outputFiles[0].text;
}

/** The sandbox's worker, as a script to evaluate. */
function buildWorker(extra: esbuild.BuildOptions): Promise<string> {
  return build({
    entryPoints: [WORKER],
    format: "iife",
    // The parser inside sucrase is reached through CommonJS alone.
    mainFields: ["main"],
    define: { "import.meta.url": `"file:///"` },
    ...extra,
  });
}

function buildMain(embedding: string, extra: esbuild.BuildOptions): Promise<string> {
  const replaceShipped: esbuild.Plugin = {
    name: "replace-shipped",
    setup: (build) =>
      build.onLoad(
        { filter: /[\\/]core[\\/]base[\\/]shipped\.ts$/ },
        () => ({ contents: embedding, resolveDir: ROOT }),
      ),
  };
  return build({
    entryPoints: ["./mod.ts"],
    format: "esm",
    mainFields: ["module", "main"],
    ...extra,
    plugins: [...extra.plugins ?? [], replaceShipped],
  });
}

/** Writes the arcade and all that it needs as one module. With `deno1` it is for Deno 1.41 to compile. */
export async function writeBundle(path: string, { deno1 = false } = {}): Promise<void> {
  try {
    const worker = await buildWorker(deno1 ? DENO1_WORKER : {});
    const code = await buildMain(embeddingModule({ [WORKER]: worker }), deno1 ? DENO1_MAIN : {});
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(path, code);
  } catch (cause) {
    throw new Failure(`The bundle could not be written: ${messageOf(cause)}`, { cause });
  } finally {
    await esbuild.stop();
  }
}
