// Stands in for core/catalog/shipped.ts in the bundle.
import type * as Shipped from "../../core/catalog/shipped.ts";

/** By shipped path. Each is a function, so that V8 neither builds nor caches a string that is not needed. */
export interface Embedded {
  texts: Record<string, () => string>;
  /** In Base64. */
  binaries: Record<string, () => string>;
  /** A worker's whole code, gzipped, in Base64. */
  workers: Record<string, () => string>;
  modules: Record<string, () => Promise<{ default: unknown }>>;
}

// An executable can start a worker neither from a file nor, in older versions of Deno, from a blob.
const LOADER = "data:text/javascript,onmessage=(event)=>(0,eval)(event.data)";

function find<Value>(table: Record<string, () => Value>, path: string): Value {
  if (!Object.hasOwn(table, path)) throw new Deno.errors.NotFound(`${path} is not in this build`);
  return table[path]();
}

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export function serveEmbedded({ texts, binaries, workers, modules }: Embedded): typeof Shipped {
  return {
    readShipped: (path) =>
      path in texts ? new TextEncoder().encode(find(texts, path)) : decode(find(binaries, path)),
    readShippedText: (path) => find(texts, path),
    listShipped: (folder) =>
      Object.keys({ ...texts, ...binaries }).filter((path) => path.startsWith(`${folder}/`)).sort(),
    importShipped: (path) => find(modules, path),
    async startShippedWorker(path) {
      const packed = new Blob([decode(find(workers, path))]).stream();
      const worker = new Worker(LOADER, { type: "module" });
      worker.postMessage(await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).text());
      return worker;
    },
  };
}
