// Decides what the bundle embeds, and writes the module that holds it.
import { Buffer, isUtf8 } from "node:buffer";
import { gzipSync } from "node:zlib";
import { builtinGame, builtinIds } from "../../core/catalog/builtins.ts";
import { guestPaths } from "../../core/catalog/sandbox/shipped_parts.ts";
import * as shipped from "../../core/catalog/shipped.ts";

function table(entries: [path: string, expression: string][]): string {
  return `{${
    entries.map(([path, expression]) => `${JSON.stringify(path)}: () => ${expression}`).join(",\n")
  }}`;
}

function base64(bytes: Uint8Array): string {
  return `"${Buffer.from(bytes).toString("base64")}"`;
}

/** The source of the bundle's shipped.ts, whose imports start from the root. `workers` is code by path. */
export function embeddingModule(workers: Record<string, string>): string {
  const manifests = builtinIds().map((id) => builtinGame(id).manifest);
  const files = [
    "plugins/manifest.json",
    ...manifests.flatMap(({ id, assets = [] }) =>
      ["plugin.json", ...assets].map((name) => `plugins/${id}/${name}`)
    ),
    ...guestPaths(),
    ...shipped.listShipped("core/catalog/templates"),
  ].map((path) => ({ path, bytes: Buffer.from(shipped.readShipped(path)) }));
  const texts = files.filter(({ bytes }) => isUtf8(bytes));
  const binaries = files.filter((file) => !texts.includes(file));
  const entries = manifests.map(({ id, entry }) => `plugins/${id}/${entry}`);
  return `import { serveEmbedded } from "./tools/build/embedded.ts";
    export const { ${Object.keys(shipped).join(", ")} } = serveEmbedded({
      texts: ${table(texts.map(({ path, bytes }) => [path, JSON.stringify(bytes.toString())]))},
      binaries: ${table(binaries.map(({ path, bytes }) => [path, base64(bytes)]))},
      workers: ${
    table(Object.entries(workers).map(([path, code]) => [path, base64(gzipSync(code, { level: 9 }))]))
  },
      modules: ${table(entries.map((path) => [path, `import(${JSON.stringify(`./${path}`)})`]))},
    });`;
}
