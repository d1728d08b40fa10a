import * as esbuild from "esbuild";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { WORKER } from "../../core/sandbox/shipped_parts.ts";
import { Failure, messageOf } from "../../core/base/errors.ts";
import { compileEagerly, withImports } from "./eager.ts";
import { createEmbedding, escapeToAscii } from "./embedding.ts";
import { denoPackages, lazyNodeModules } from "./packages.ts";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

// The oldest Deno that compiles the bundle lacks later syntax.
const TARGET = "es2022";
/** What runs before the first frame of the launcher or of any game, with their static imports. */
const FIRST_FRAME = [
  "mod.ts",
  "core/cli/commands/launcher.ts",
  "core/cli/commands/play.ts",
  "core/engine/game/local_game.ts",
];

async function build(
  entry: string,
  options: esbuild.BuildOptions,
): Promise<{ code: string; metafile: esbuild.Metafile }> {
  const { outputFiles, metafile } = await esbuild.build({
    entryPoints: [entry],
    absWorkingDir: ROOT,
    bundle: true,
    platform: "neutral",
    target: TARGET,
    logLevel: "silent",
    ...options,
    plugins: [...options.plugins ?? [], lazyNodeModules, denoPackages(ROOT)],
    write: false,
    metafile: true,
  });
  return { code: outputFiles[0].text, metafile };
}

function replaceShipped(contents: string): esbuild.Plugin {
  return {
    name: "replace-shipped",
    setup: (build) =>
      build.onLoad(
        { filter: /[\\/]core[\\/]base[\\/]shipped\.ts$/ },
        () => ({ contents, resolveDir: ROOT }),
      ),
  };
}

/** Writes the arcade and all that it needs as one module. */
export async function writeBundle(path: string): Promise<void> {
  try {
    // The worker is evaluated as a script. Its translator's parser is reached through CommonJS alone.
    const define = { "import.meta.url": `"file:///"` };
    const worker = await build(WORKER, { format: "iife", minify: true, mainFields: ["main"], define });
    const { module, hoard } = createEmbedding({ [WORKER]: worker.code });
    const plugins = [replaceShipped(module)];
    const main = await build("./mod.ts", { format: "esm", mainFields: ["module", "main"], plugins });
    const marked = compileEagerly(main.code, withImports(main.metafile, FIRST_FRAME));
    const { code } = await esbuild.transform(marked, { format: "esm", target: TARGET, minify: true });
    Deno.mkdirSync(dirname(path), { recursive: true });
    // esbuild leaves regular expressions as they are.
    Deno.writeTextFileSync(path, escapeToAscii(code) + hoard);
  } catch (cause) {
    throw new Failure(`The bundle could not be written: ${messageOf(cause)}`, { cause });
  } finally {
    await esbuild.stop();
  }
}
