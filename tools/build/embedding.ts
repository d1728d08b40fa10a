// Decides what the bundle embeds, and writes the code that holds it.
import { Buffer, isUtf8 } from "node:buffer";
import { gzipSync } from "node:zlib";
import { builtinGame, builtinIds } from "../../core/catalog/builtins.ts";
import { guestPaths } from "../../core/sandbox/shipped_parts.ts";
import * as shipped from "../../core/base/shipped.ts";
import type { Span } from "./embedded.ts";

export interface Embedding {
  /** The bundle's shipped.ts. Its imports start from the root. */
  module: string;
  /** Declares the function that `module` reads files from. It must be added after minifying. */
  hoard: string;
}

/** One character beyond ASCII makes Deno and V8 copy the whole bundle at twice its size. */
export function escapeToAscii(code: string): string {
  return code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function encode(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes);
  return isUtf8(buffer) ? escapeToAscii(JSON.stringify(buffer.toString())) : buffer.toString("base64");
}

/** `workers` is the code of each, by its shipped path. */
export function createEmbedding(workers: Record<string, string>): Embedding {
  let hoard = "function ttycadeHoard() {\n// ";
  function store(path: string, bytes: Uint8Array): [string, Span] {
    const start = hoard.length;
    hoard += encode(bytes);
    return [path, [start, hoard.length]];
  }

  const manifests = builtinIds().map((id) => builtinGame(id).manifest);
  const files = [
    "plugins/manifest.json",
    ...manifests.flatMap(({ id, assets = [] }) =>
      ["plugin.json", ...assets].map((name) => `plugins/${id}/${name}`)
    ),
    ...guestPaths(),
    ...shipped.listShipped("core/authoring/templates"),
  ].map((path) => store(path, shipped.readShipped(path)));
  const packed = Object.entries(workers).map(([path, code]) => store(path, gzipSync(code, { level: 9 })));
  const imports = manifests.map(({ id, entry }) => `plugins/${id}/${entry}`)
    .map((path) => `${JSON.stringify(path)}: () => import(${JSON.stringify(`./${path}`)})`);
  const module = `import { serveEmbedded } from "./tools/build/embedded.ts";
    export const { ${Object.keys(shipped).join(", ")} } = serveEmbedded({
      hoard: ttycadeHoard,
      files: ${JSON.stringify(Object.fromEntries(files))},
      workers: ${JSON.stringify(Object.fromEntries(packed))},
      modules: { ${imports.join(", ")} },
    });`;
  return { module, hoard: `${hoard}\n}\n` };
}
