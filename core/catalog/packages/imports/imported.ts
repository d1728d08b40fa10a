// The files that are in a package only because it imports them. One without any is as the first release made it.
import * as v from "valibot";
import { Failure } from "../../../base/errors.ts";
import { attempt } from "../../../base/files.ts";
import { sizeText } from "../../../base/size_text.ts";
import { isLibrary, type Links, LINKS_FILE } from "../../../sandbox/module_names.ts";
import { isModule } from "../../../sandbox/protocol.ts";
import type { Candidate } from "./tree.ts";

export const MAX_IMPORTED_FILES = 2000;
export const MAX_IMPORTED_BYTES = 4 * 1024 * 1024;

const LINKS = v.record(v.string(), v.record(v.string(), v.nullable(v.string())));
/** Also in comments and strings: this only spares most plugins the search. */
const SPECIFIER = /\b(?:from|import)(?:\s|\/\*[^*]{0,200}\*\/)*["']([^"'\n +,;)][^"'\n]*)["']/g;

export interface Imported {
  /** By their paths in the package. */
  files: Map<string, Candidate>;
  links: Links;
}

export function checkImportedSize(files: ReadonlyMap<string, Candidate>): void {
  let bytes = 0;
  for (const { size } of files.values()) bytes += size;
  if (files.size <= MAX_IMPORTED_FILES && bytes <= MAX_IMPORTED_BYTES) return;
  throw new Failure(
    `The plugin imports more than ${MAX_IMPORTED_FILES} files or ${
      sizeText(MAX_IMPORTED_BYTES)
    } of packages ` +
      'and data: import only the parts that it needs, such as "NAME/PART", and move data to assets.',
  );
}

/** Whether some code may import more than the SDK and .ts and .js files. */
export function mayImportMore(file: Candidate): boolean {
  return [...new TextDecoder().decode(file.read()).matchAll(SPECIFIER)].some(([, specifier]) =>
    !specifier.startsWith("ttycade/") &&
    !(specifier.startsWith(".") && isModule(specifier) && !specifier.includes("node_modules/"))
  );
}

/** What a packed plugin says that it imports. */
export function storedImports(entries: ReadonlyMap<string, Candidate>): Imported {
  const text = new TextDecoder().decode(entries.get(LINKS_FILE)!.read());
  const { success, output: links } = v.safeParse(LINKS, attempt(() => JSON.parse(text)));
  if (!success) throw new Failure(`The packed plugin's ${LINKS_FILE} is damaged: pack it again.`);
  const targets = new Set(Object.values(links).flatMap((each) => Object.values(each)));
  const files = new Map([...entries].filter(([path]) => isLibrary(path) || targets.has(path)));
  checkImportedSize(files);
  return { files, links };
}

/** The imported files with the one that links them, or none. */
export function filesOf({ files, links }: Imported): Map<string, Candidate> {
  if (Object.keys(links).length === 0) return new Map();
  const bytes = new TextEncoder().encode(JSON.stringify(links));
  return new Map(files).set(LINKS_FILE, { size: bytes.length, read: () => bytes });
}
