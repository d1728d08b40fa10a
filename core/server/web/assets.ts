// Answers requests for the page and its files.
import { createHash } from "node:crypto";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import { readWebFile } from "../../base/shipped.ts";
import { IMPORT_MAP, PAGE, pageFiles } from "./files.ts";
import { commandAt } from "./page/address.ts";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".mjs": "text/javascript; charset=utf-8",
  ".ts": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};
const INDEX = `${PAGE}/index.html`;

function digest(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("base64");
}

/** xterm.js writes its own styles into the page. They can load nothing from elsewhere. */
export const CONTENT_POLICY = [
  "default-src 'none'",
  `script-src 'self' 'sha256-${digest(IMPORT_MAP)}'`,
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join("; ");

interface Asset {
  plain: Uint8Array<ArrayBuffer>;
  gzipped: Uint8Array<ArrayBuffer>;
  tag: string;
}

export class Assets {
  readonly #hostName: string;
  readonly #sources = pageFiles();
  readonly #loaded = new Map<string, Promise<Asset>>();

  constructor(hostName: string) {
    this.#hostName = hostName;
  }

  async answer({ headers }: Request, path: string): Promise<Response | undefined> {
    const source = path === "/" || commandAt(path).length > 0
      ? INDEX
      : this.#sources.get(/^\/page\/(.+)/.exec(path)?.[1] ?? "");
    if (source === undefined) return undefined;
    if (!this.#loaded.has(source)) this.#loaded.set(source, this.#load(source));
    const { plain, gzipped, tag } = await this.#loaded.get(source)!;
    const common = { "etag": tag, "cache-control": "no-cache", "vary": "accept-encoding" };
    if (headers.get("if-none-match") === tag) return new Response(null, { status: 304, headers: common });
    const packs = /\bgzip\b/.test(headers.get("accept-encoding") ?? "");
    return new Response(packs ? gzipped : plain, {
      headers: {
        ...common,
        "content-type": TYPES[extname(source)],
        ...packs && { "content-encoding": "gzip" },
      },
    });
  }

  async #load(source: string): Promise<Asset> {
    let plain = new Uint8Array(await readWebFile(source));
    if (source === INDEX) {
      const name = this.#hostName.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
      const page = new TextDecoder().decode(plain)
        .replace(
          /%(NAME|IMPORTS)%/g,
          (_, field) => field === "NAME" ? name : `<script type="importmap">${IMPORT_MAP}</script>`,
        );
      plain = new TextEncoder().encode(page);
    }
    return { plain, gzipped: new Uint8Array(gzipSync(plain)), tag: `W/"${digest(plain)}"` };
  }
}
