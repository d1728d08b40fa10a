// Stands in for core/base/shipped.ts in the bundle.
import type { Notices } from "../../core/base/notices.ts";
import type * as Shipped from "../../core/base/shipped.ts";

export interface Embedded {
  texts: Record<string, string>;
  /** In Base64. */
  binaries: Record<string, string>;
  /** Each worker's whole code, and the files for a browser, gzipped and in Base64. */
  packed: Record<string, string>;
  notices: Notices;
  modules: Record<string, () => Promise<{ default: unknown }>>;
}

// An executable cannot start a worker from a file, so this one runs the code in its first message.
const LOADER = "data:text/javascript,onmessage=(event)=>(0,eval)(event.data)";

function find<Value>(table: Record<string, Value>, path: string): Value {
  if (!Object.hasOwn(table, path)) throw new Deno.errors.NotFound(`${path} is not in this build`);
  return table[path];
}

function fromBase64(encoded: string): Uint8Array<ArrayBuffer> {
  const text = atob(encoded);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export function serveEmbedded({ texts, binaries, packed, notices, modules }: Embedded): typeof Shipped {
  const unpack = (path: string): Response =>
    new Response(
      new Blob([fromBase64(find(packed, path))]).stream().pipeThrough(new DecompressionStream("gzip")),
    );
  return {
    readShipped: (path) =>
      Object.hasOwn(texts, path) ? new TextEncoder().encode(texts[path]) : fromBase64(find(binaries, path)),
    readShippedText: (path) => find(texts, path),
    listShipped: (folder) =>
      Object.keys({ ...texts, ...binaries, ...packed }).filter((path) => path.startsWith(`${folder}/`))
        .sort(),
    readWebFile: async (path) => new Uint8Array(await unpack(path).arrayBuffer()),
    importShipped: (path) => find(modules, path)(),
    readNotices: () => notices,
    argumentsToRunSelf: () =>
      Deno.build.standalone ? [] : ["run", "--no-prompt", "--no-config", import.meta.url],
    fetchPackages: () => Promise.resolve(),
    async startShippedWorker(path) {
      const worker = new Worker(LOADER, { type: "module" });
      worker.postMessage(await unpack(path).text());
      return worker;
    },
  };
}
