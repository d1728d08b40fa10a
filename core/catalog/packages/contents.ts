// Which files make a package, how large it may be, and the hash that names it.
import { Failure } from "../../base/errors.ts";
import type { Manifest } from "../../engine/game/manifest.ts";
import { nearest } from "../../base/suggest.ts";
import { parseManifest } from "../manifest/schema.ts";
import { isModule } from "../../sandbox/protocol.ts";
import { isPlainPath, MANIFEST_FILE, MAX_PATH_LENGTH } from "../plugin_names.ts";
import type { PluginPackage } from "../../sandbox/plugin_package.ts";
import { megabytes } from "../../sandbox/limits.ts";
import { withUnixLineEnds } from "./line_ends.ts";
import { quote } from "../wording.ts";

export const MAX_FILES = 500;
export const MAX_PACKAGE_BYTES = 16 * 1024 * 1024;
/** All modules together: they are translated each time the game loads. */
export const MAX_CODE_BYTES = 2 * 1024 * 1024;

const NOTICE = /^(readme|licen[cs]e|copying|notice)([.-][\w.-]*)?$/i;

/** A file that may become part of a package. It is read only once it is wanted and known to fit. */
export interface Candidate {
  size: number;
  read(): Uint8Array;
}

/** SHA-256 of each file's path, a zero, its length in decimal, a zero and its bytes. Runs store this. */
async function hashOf(files: Map<string, Uint8Array>): Promise<string> {
  const parts = [...files].flatMap(([path, bytes]) => [`${path}\0${bytes.length}\0`, bytes]);
  const digest = await crypto.subtle.digest("SHA-256", await new Blob(parts as BlobPart[]).arrayBuffer());
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function checkSize(what: string, files: Candidate[], limit: number, fix: string): void {
  if (files.reduce((total, file) => total + file.size, 0) > limit) {
    throw new Failure(`The plugin's ${what} take more than the limit of ${megabytes(limit)}: ${fix}.`);
  }
}

/** Validates the bytes of a plugin.json. */
export function readManifest(file: Candidate): Manifest {
  checkSize("files", [file], MAX_PACKAGE_BYTES, `shorten ${MANIFEST_FILE}`);
  const bytes = file.read();
  let text;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Failure(`${MANIFEST_FILE} is not UTF-8 text: save it with that encoding.`);
  }
  return parseManifest(text);
}

/** Makes a package of the manifest, the modules and tests, the listed assets, the README and the licence. */
export async function createPackage(
  manifest: Manifest,
  candidates: ReadonlyMap<string, Candidate>,
): Promise<PluginPackage> {
  const { entry, assets = [] } = manifest;
  for (const path of [entry, ...assets].filter((path) => !candidates.has(path))) {
    const match = nearest(path, [...candidates.keys()]);
    throw new Failure(
      `${MANIFEST_FILE}: "${path === entry ? "entry" : "assets"}" names ${
        quote(path)
      }, which is not in the ` +
        `plugin: ${match ? `did you mean ${quote(match)}?` : "add the file or correct the name."}`,
    );
  }
  const paths = [...candidates.keys()]
    .filter((path) => path === MANIFEST_FILE || isModule(path) || assets.includes(path) || NOTICE.test(path))
    .sort();
  const odd = paths.find((path) => !isPlainPath(path));
  if (odd !== undefined) {
    throw new Failure(
      `The path ${quote(odd)} cannot be in a plugin: use at most ${MAX_PATH_LENGTH} characters, ` +
        "and no colon, backslash or control character.",
    );
  }
  if (paths.length > MAX_FILES) {
    throw new Failure(
      `The plugin has ${paths.length} files, over the limit of ${MAX_FILES}: merge or remove some.`,
    );
  }
  const candidate = (path: string): Candidate => candidates.get(path)!;
  checkSize("modules", paths.filter(isModule).map(candidate), MAX_CODE_BYTES, "move data to assets");
  checkSize("files", paths.map(candidate), MAX_PACKAGE_BYTES, "gzip or remove some assets");
  const files = new Map(paths.map((path) => [path, candidate(path).read()]));
  return { manifest, files, hash: await hashOf(files) };
}

/** The package that these files make whichever line ends they were checked out with. */
export async function normalizePackage({ manifest, files }: PluginPackage): Promise<PluginPackage> {
  const normalized = withUnixLineEnds(files, manifest.assets);
  return { manifest, files: normalized, hash: await hashOf(normalized) };
}
