// The plugins folder as files to carry to another machine, each named by its path in that folder.
import { createFile, replaceFile } from "../../base/atomic_file.ts";
import { Failure, messageOf } from "../../base/errors.ts";
import { attempt, unwritable } from "../../base/files.ts";
import { isPackageHash, isPluginId } from "../plugin_names.ts";
import { quote } from "../wording.ts";
import { unpackPlugin } from "./archive.ts";
import { packagePath, readRecord, readRecords, recordPath } from "./install_record.ts";
import { keepPackage, readPackage } from "./installed.ts";

/** The installed plugins, and the packages with these hashes. For each that is missing or damaged, a sentence. */
export async function* pluginFiles(
  folder: string,
  hashes: readonly string[],
): AsyncGenerator<{ name: string; bytes: Uint8Array } | { problem: string }> {
  const { records, problems } = readRecords(folder);
  const fileAt = (path: string): { name: string; bytes: Uint8Array } => ({
    name: path.slice(folder.length + 1),
    bytes: Deno.readFileSync(path),
  });
  for (const problem of problems) yield { problem };
  for (const hash of new Set([...hashes, ...records.map(({ hash }) => hash)])) {
    try {
      await readPackage(folder, hash);
      yield fileAt(packagePath(folder, hash));
      for (const { manifest } of records.filter((record) => record.hash === hash)) {
        yield fileAt(recordPath(folder, manifest.id));
      }
    } catch (error) {
      yield { problem: messageOf(error) };
    }
  }
}

/** A name comes from a file that may be anyone's, so it is never used as a path. */
function parseName(name: string): { hash: string } | { id: string } {
  const [, hash = "", id = ""] = /^(?:packages\/(.*)\.tgz|installed\/(.*)\.json)$/.exec(name) ?? [];
  if (isPackageHash(hash)) return { hash };
  if (isPluginId(id)) return { id };
  throw new Failure(`The backup has a file ${quote(name)}, which is no plugin's: use another.`);
}

export async function checkPluginFile(name: string, bytes: Uint8Array): Promise<void> {
  const named = parseName(name);
  if ("hash" in named && (await unpackPlugin(bytes).catch(() => undefined))?.hash !== named.hash) {
    throw new Failure(`The backup's plugin package ${named.hash.slice(0, 12)} is damaged: use another.`);
  }
}

/** Puts checked files back. A package changes nothing until a record names it, so the records wait for `install`. */
export class PluginRestorer {
  readonly #records = new Map<string, Uint8Array>();

  constructor(readonly folder: string) {}

  add(name: string, bytes: Uint8Array): void {
    const named = parseName(name);
    if ("id" in named) return void this.#records.set(named.id, bytes);
    try {
      keepPackage(this.folder, named.hash);
      replaceFile(packagePath(this.folder, named.hash), bytes);
    } catch (error) {
      throw unwritable(this.folder, error);
    }
  }

  /** Installs the plugins, but none over another. Gives a sentence for each that is left as it was. */
  install(): string[] {
    return [...this.#records].flatMap(([id, bytes]) => {
      try {
        if (createFile(recordPath(this.folder, id), bytes)) return [];
      } catch (error) {
        return `The plugin ${id} is not installed. ${unwritable(this.folder, error).message}`;
      }
      const wanted = attempt(() => JSON.parse(new TextDecoder().decode(bytes)).hash);
      if (attempt(() => readRecord(this.folder, id))?.hash === wanted) return [];
      return `Another version of the plugin ${id} is installed here, and stays; the backup's runs of it still open.`;
    });
  }
}
