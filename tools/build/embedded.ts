// Stands in for core/base/shipped.ts in the bundle.
import type * as Shipped from "../../core/base/shipped.ts";

/** Where a file lies in the hoard: as a JSON string, or as Base64 if it does not start with a quote. */
export type Span = [start: number, end: number];

export interface Embedded {
  /**
   * Its source text holds every file, in a comment. V8 neither builds nor caches a comment, which makes it
   * about half as costly at start-up as a string.
   */
  hoard: () => void;
  files: Record<string, Span>;
  /** Each worker's whole code, gzipped. */
  workers: Record<string, Span>;
  modules: Record<string, () => Promise<{ default: unknown }>>;
}

// An executable can start a worker neither from a file nor, in older versions of Deno, from a blob.
const LOADER = "data:text/javascript,onmessage=(event)=>(0,eval)(event.data)";

function find<Value>(table: Record<string, Value>, path: string): Value {
  if (!Object.hasOwn(table, path)) throw new Deno.errors.NotFound(`${path} is not in this build`);
  return table[path];
}

function toBytes(stored: string): Uint8Array<ArrayBuffer> {
  if (stored[0] === '"') return new TextEncoder().encode(JSON.parse(stored));
  const text = atob(stored);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export function serveEmbedded({ hoard, files, workers, modules }: Embedded): typeof Shipped {
  const read = (table: Record<string, Span>, path: string): string =>
    String(hoard).slice(...find(table, path));
  return {
    readShipped: (path) => toBytes(read(files, path)),
    readShippedText: (path) => JSON.parse(read(files, path)),
    listShipped: (folder) => Object.keys(files).filter((path) => path.startsWith(`${folder}/`)).sort(),
    importShipped: (path) => find(modules, path)(),
    async startShippedWorker(path) {
      const worker = new Worker(LOADER, { type: "module" });
      const packed = new Blob([toBytes(read(workers, path))]).stream();
      worker.postMessage(await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).text());
      return worker;
    },
  };
}
