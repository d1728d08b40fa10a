// A packed plugin is a gzipped tar file. It is only ever unpacked into memory.
import { createTarDecoder, packTar } from "modern-tar";
import { Failure } from "../../base/errors.ts";
import { createPackage, MAX_FILES, MAX_PACKAGE_BYTES, normalizePackage, readManifest } from "./contents.ts";
import { MAX_IMPORTED_FILES, storedImports } from "./imports/imported.ts";
import type { Candidate, Tree } from "./imports/tree.ts";
import { LINKS_FILE } from "../../sandbox/module_names.ts";
import { isSkipped, MANIFEST_FILE } from "../plugin_names.ts";
import type { PluginPackage } from "../../sandbox/plugin_package.ts";
import { isModule } from "../../sandbox/protocol.ts";
import { sizeText } from "../../base/size_text.ts";
import { unreadable } from "../../base/files.ts";
import { quote } from "../wording.ts";

/** The most that a packed plugin may take, compressed or not: the files, and room for tar's headers. */
export const MAX_ARCHIVE_BYTES = MAX_PACKAGE_BYTES + (2 * MAX_FILES + MAX_IMPORTED_FILES) * 2048;
const CHUNK_BYTES = 8192;
const TAR_MAGIC_AT = 257;
const FIX = 'make it again with "ttycade plugin pack"';

async function bytesOf(stream: ReadableStream<Uint8Array>): Promise<Uint8Array> {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function streamOf(bytes: Uint8Array): ReadableStream<Uint8Array<ArrayBuffer>> {
  return new Blob([bytes as BlobPart]).stream();
}

function hasTextAt(bytes: Uint8Array, at: number, text: string): boolean {
  return String.fromCharCode(...bytes.subarray(at, at + text.length)) === text;
}

function tooLarge(): Failure {
  return new Failure(`The packed plugin is over the limit of ${sizeText(MAX_PACKAGE_BYTES)}: ${FIX}.`);
}

/** The same files give the same bytes: the archive holds no time, owner or order of its own. */
export async function packPlugin({ files }: PluginPackage): Promise<Uint8Array> {
  const tar = await packTar([...files].map(([name, body]) => ({
    header: { name, size: body.length, mtime: new Date(0), mode: 0o644 },
    body,
  })));
  return await bytesOf(streamOf(tar).pipeThrough(new CompressionStream("gzip")));
}

async function inflate(packed: Uint8Array): Promise<Uint8Array> {
  // Each chunk is inflated whole, up to a thousandfold, before it can be counted, so the chunks are small.
  let at = 0;
  const chunks = new ReadableStream<BufferSource>({
    pull: (source) =>
      at < packed.length ? source.enqueue(packed.slice(at, at += CHUNK_BYTES)) : source.close(),
  });
  const parts: BlobPart[] = [];
  let size = 0;
  for await (const part of chunks.pipeThrough(new DecompressionStream("gzip"))) {
    if ((size += part.length) > MAX_ARCHIVE_BYTES) throw tooLarge();
    parts.push(part);
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/** Some tars pad their output with zeros. A gzip stream ends in up to three zeros of its own, so each is tried. */
async function gunzip(packed: Uint8Array): Promise<Uint8Array> {
  const least = packed.findLastIndex((byte) => byte !== 0) + 1;
  for (let end = Math.min(packed.length, least + 3);; end--) {
    try {
      return await inflate(packed.subarray(0, end));
    } catch (error) {
      if (error instanceof Failure || end === least) throw error;
    }
  }
}

interface Entry extends Candidate {
  /** Whether it has a time, which `packPlugin` leaves out. */
  dated: boolean;
}

interface Entries {
  files: Map<string, Entry>;
  /** Hidden files and node_modules, which count only as far as they are imported. */
  aside: Map<string, Entry>;
}

async function readEntries(packed: Uint8Array): Promise<Entries> {
  const [files, aside] = [new Map<string, Entry>(), new Map<string, Entry>()];
  // Some browsers inflate what they download.
  const tar = streamOf(hasTextAt(packed, TAR_MAGIC_AT, "ustar") ? packed : await gunzip(packed));
  for await (const { header, body } of tar.pipeThrough(createTarDecoder({ strict: true }))) {
    const bytes = await bytesOf(body);
    const path = header.name.replace(/^\.\//, "");
    const refusal = (problem: string): Failure =>
      new Failure(`The packed plugin holds ${quote(header.name)}, ${problem}: ${FIX}.`);
    if (files.size > 2 * MAX_FILES) {
      throw new Failure(`The packed plugin has over ${MAX_FILES} files: ${FIX}.`);
    }
    if (/^\/|(^|[\\/])\.\.([\\/]|$)/.test(path)) throw refusal("which lies outside the plugin");
    const entry = { size: bytes.length, read: () => bytes, dated: Number(header.mtime) > 0 };
    if (header.type === "file" && path.split("/").some(isSkipped)) aside.set(path, entry);
    if (header.type === "directory" || path.split("/").some(isSkipped)) continue;
    if (header.type !== "file") throw refusal("which is not a plain file");
    if (files.has(path)) throw refusal("and holds it twice");
    files.set(path, entry);
  }
  return { files, aside };
}

/** Release archives hold one folder with the plugin in it, and perhaps a README or the like beside it. */
function withoutTopFolder({ files, aside }: Entries): Entries {
  const paths = [...files.keys()];
  const [top = ""] = paths.filter((path) => path.endsWith(`/${MANIFEST_FILE}`))
    .map((path) => path.slice(0, -MANIFEST_FILE.length)).sort((one, other) => one.length - other.length);
  const outside = paths.filter((path) => !path.startsWith(top));
  if (outside.some((path) => path === MANIFEST_FILE || path.includes("/") || isModule(path))) {
    return { files, aside };
  }
  const below = (entries: Map<string, Entry>): Map<string, Entry> =>
    new Map(
      [...entries].flatMap(([path, entry]) => path.startsWith(top) ? [[path.slice(top.length), entry]] : []),
    );
  return { files: below(files), aside: below(aside) };
}

function treeOf(entries: Map<string, Entry>): Tree {
  return {
    find: (path) => entries.has(path) ? { ...entries.get(path)!, path } : undefined,
    list: (folder) =>
      [...entries.keys()].filter((path) => path.startsWith(`${folder}/`)).map((path) =>
        path.slice(folder.length + 1).split("/")[0]
      ),
  };
}

/** Reads what `packPlugin` or tar made, from anyone, and validates it as a folder would be. */
export async function unpackPlugin(packed: Uint8Array): Promise<PluginPackage> {
  if (hasTextAt(packed, 0, "PK\x03\x04")) {
    throw new Failure("The file is a zip archive: unzip it, and add the plugin's folder.");
  }
  const { files, aside } = await readEntries(packed).then(withoutTopFolder).catch((cause) => {
    if (cause instanceof Failure) throw cause;
    throw new Failure(`The file is not a packed plugin, or is damaged: ${FIX}.`, { cause });
  });
  const manifestFile = files.get(MANIFEST_FILE);
  if (!manifestFile) throw new Failure(`The packed plugin has no ${MANIFEST_FILE} at its top: ${FIX}.`);
  const all = new Map([...files, ...aside]);
  const imports = all.has(LINKS_FILE)
    ? { stored: storedImports(all) }
    : manifestFile.dated
    ? { tree: treeOf(all) }
    : undefined;
  const plugin = await createPackage(readManifest(manifestFile), files, imports);
  // What ttycade packed keeps its bytes, and so the hash that runs know it by. The first release kept CRLF.
  return manifestFile.dated ? await normalizePackage(plugin) : plugin;
}

export async function readPluginArchive(path: string): Promise<PluginPackage> {
  let packed;
  try {
    const { isFile, size } = Deno.statSync(path);
    if (!isFile) throw new Error("not a plain file");
    packed = size > MAX_ARCHIVE_BYTES ? undefined : Deno.readFileSync(path);
  } catch (cause) {
    throw unreadable(path, cause);
  }
  if (!packed) throw tooLarge();
  return await unpackPlugin(packed);
}
