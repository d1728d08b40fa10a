// Which files make a package, how large it may be, and the hash that names it.
import { Failure } from "../../base/errors.ts";
import type { Manifest } from "../../engine/game/manifest.ts";
import { nearest } from "../../base/suggest.ts";
import { parseManifest } from "../manifest/schema.ts";
import { isModule } from "../../sandbox/protocol.ts";
import { isLibrary, LINKS_FILE } from "../../sandbox/module_names.ts";
import { isPlainPath, MANIFEST_FILE, MAX_PATH_LENGTH } from "../plugin_names.ts";
import type { PluginPackage } from "../../sandbox/plugin_package.ts";
import { sizeText } from "../../base/size_text.ts";
import { filesOf, type Imported, mayImportMore } from "./imports/imported.ts";
import type { Candidate, Tree } from "./imports/tree.ts";
import { withUnixLineEnds } from "./line_ends.ts";
import { quote } from "../wording.ts";

export const MAX_FILES = 500;
export const MAX_PACKAGE_BYTES = 16 * 1024 * 1024;
/** All modules together: they are translated each time the game loads. */
export const MAX_CODE_BYTES = 2 * 1024 * 1024;

const NOTICE = /^(readme|licen[cs]e|copying|notice)([.-][\w.-]*)?$/i;

/** Where a package's imported files come from: a packed one lists them, and elsewhere they are looked for. */
export type ImportSource = { stored: Imported } | { tree: Tree; withTests?: boolean };

/** SHA-256 of each file's path, a zero, its length in decimal, a zero and its bytes. Runs store this. */
async function hashOf(files: Map<string, Uint8Array>): Promise<string> {
  const parts = [...files].flatMap(([path, bytes]) => [`${path}\0${bytes.length}\0`, bytes]);
  const digest = await crypto.subtle.digest("SHA-256", await new Blob(parts as BlobPart[]).arrayBuffer());
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function checkSize(what: string, files: Candidate[], limit: number, fix: string): void {
  if (files.reduce((total, file) => total + file.size, 0) > limit) {
    throw new Failure(`The plugin's ${what} take more than the limit of ${sizeText(limit)}: ${fix}.`);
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

function checkPaths(paths: string[]): void {
  // A library may have hidden files, and a node_modules of its own.
  const plain = (path: string): string =>
    isLibrary(path) ? path.replace(/(?<=^|\/)(\.(?=\w)|n(?=ode_modules\/))/g, "_") : path;
  const odd = paths.find((path) => path !== LINKS_FILE && !isPlainPath(plain(path)));
  if (odd === undefined) return;
  throw new Failure(
    `The path ${quote(odd)} cannot be in a plugin: use at most ${MAX_PATH_LENGTH} characters, ` +
      "and no colon, backslash or control character.",
  );
}

async function findImported(
  manifest: Manifest,
  candidates: ReadonlyMap<string, Candidate>,
  source?: ImportSource,
): Promise<Map<string, Candidate>> {
  if (source && "stored" in source) return filesOf(source.stored);
  if (!source || ![...candidates].some(([path, file]) => isModule(path) && mayImportMore(file))) {
    return new Map();
  }
  const { traceImports } = await import("./imports/trace.ts");
  return filesOf(await traceImports(manifest, candidates, source.tree, source.withTests ?? false));
}

/**
 * Makes a package of the manifest, the modules and tests, the listed assets, the README and the licence, and of
 * whatever else the game imports.
 */
export async function createPackage(
  manifest: Manifest,
  candidates: ReadonlyMap<string, Candidate>,
  imports?: ImportSource,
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
  checkPaths(paths);
  if (paths.length > MAX_FILES) {
    throw new Failure(
      `The plugin has ${paths.length} files, over the limit of ${MAX_FILES}: merge or remove some.`,
    );
  }
  const own = new Map(paths.map((path) => [path, candidates.get(path)!]));
  checkSize(
    "modules",
    paths.filter(isModule).map((path) => own.get(path)!),
    MAX_CODE_BYTES,
    "move data to assets",
  );
  const imported = await findImported(manifest, candidates, imports);
  checkPaths([...imported.keys()]);
  const all = new Map([...own, ...imported]);
  checkSize("files", [...all.values()], MAX_PACKAGE_BYTES, "gzip or remove some assets");
  const files = new Map([...all.keys()].sort().map((path) => [path, all.get(path)!.read()]));
  return { manifest, files, hash: await hashOf(files) };
}

/** The package that these files make whichever line ends they were checked out with. */
export async function normalizePackage({ manifest, files }: PluginPackage): Promise<PluginPackage> {
  const normalized = withUnixLineEnds(files, manifest.assets);
  return { manifest, files: normalized, hash: await hashOf(normalized) };
}
