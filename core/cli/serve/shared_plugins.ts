// Several nodes offer the same games. What the operator installs or removes at any node goes into the database, and
// each node plays from its own copy of that.
import { replaceFile } from "../../base/atomic_file.ts";
import { attempt, discard, folderOf, makeFolder, unwritable } from "../../base/files.ts";
import { secretText } from "../../base/random_text.ts";
import { Serial } from "../../base/work/serial.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { packagePath, readRecords, recordedIds, recordPath } from "../../catalog/packages/install_record.ts";
import { checkPluginFile, pluginFiles } from "../../catalog/packages/transfer.ts";
import { isPackageHash } from "../../catalog/plugin_names.ts";
import type { SandboxPool } from "../../sandbox/process/pool.ts";
import { dataFolder, pluginsFolder } from "../../store/paths.ts";
import { changesSoFar, type Transaction } from "../../store/sql/database.ts";
import type { HostStore } from "../../store/sql/host_store.ts";
import { pluginFileNames, readPluginFile, writePluginFile } from "../../store/sql/plugin_files.ts";
import { HostCatalog } from "./host_arcade.ts";
import { installedStamp, type PluginSource } from "./installed_plugins.ts";

/** The hash of each plugin, by id. */
type Installed = Map<string, string>;

/** A file's name in the database is its path in a plugins folder. */
const recordName = (id: string): string => recordPath("", id).slice(1);
const packageName = (hash: string): string => packagePath("", hash).slice(1);

function writeFile(path: string, bytes: Uint8Array): void {
  try {
    makeFolder(folderOf(path));
    replaceFile(path, bytes);
  } catch (error) {
    throw unwritable(path, error);
  }
}

async function installedHash(tx: Transaction, id: string): Promise<string | undefined> {
  const bytes = await readPluginFile(tx, recordName(id));
  return bytes && JSON.parse(new TextDecoder().decode(bytes)).hash;
}

export class SharedPlugins implements PluginSource {
  readonly #store: HostStore;
  readonly #pool: SandboxPool;
  /** This node's copy, which is a plugins folder. */
  readonly #copy: string;
  /** Holds what this machine had installed when it last told the database. */
  readonly #toldPath: string;
  /** The `installedStamp` at which this process last told it. */
  #toldStamp?: string;
  #revision?: number;
  readonly #syncs = new Serial();

  static async open(store: HostStore, pool: SandboxPool): Promise<SharedPlugins> {
    const arcade = await store.secret("arcade-id", () => secretText(12));
    return new SharedPlugins(store, pool, `${dataFolder()}/arcades/${arcade.replace(/\W/g, "")}`);
  }

  private constructor(store: HostStore, pool: SandboxPool, folder: string) {
    this.#store = store;
    this.#pool = pool;
    this.#copy = `${folder}/plugins`;
    this.#toldPath = `${folder}/told.json`;
  }

  /** Brings the database and the copy up to date. */
  sync(): Promise<Catalog | undefined> {
    return this.#syncs.run(() => this.#publish().then(() => this.#copyRecords()));
  }

  /** Only changes count, so that a node which starts with an old version does not undo an update made elsewhere. */
  async #publish(): Promise<void> {
    const [folder, stamp, { db }] = [pluginsFolder(), installedStamp(), this.#store];
    if (stamp === this.#toldStamp) return;
    const installed: Installed = new Map(
      readRecords(folder).records.map(({ manifest, hash }) => [manifest.id, hash]),
    );
    const before = attempt((): Installed => new Map(JSON.parse(Deno.readTextFileSync(this.#toldPath))));
    const files = new Map<string, Uint8Array>();
    for await (const found of pluginFiles(folder, [])) {
      if ("name" in found) files.set(found.name, found.bytes);
    }
    const present = recordedIds(folder);
    await db.transaction(async (tx) => {
      const known = await pluginFileNames(tx);
      for (const [id, hash] of installed) {
        const names = [packageName(hash), recordName(id)];
        const isNews = !known.includes(names[0]) || (before !== undefined && before.get(id) !== hash);
        if (!isNews || !names.every((name) => files.has(name))) continue;
        for (const name of names) await writePluginFile(tx, name, files.get(name));
      }
      for (const [id, hash] of before ?? []) {
        if (!present.includes(id) && await installedHash(tx, id) === hash) {
          await writePluginFile(tx, recordName(id));
        }
      }
    });
    writeFile(this.#toldPath, new TextEncoder().encode(JSON.stringify([...installed])));
    this.#toldStamp = stamp;
    await db.wake("plugins");
  }

  async #copyRecords(): Promise<Catalog | undefined> {
    const { db } = this.#store;
    const revision = await changesSoFar(db, "plugins");
    if (revision === this.#revision) return undefined;
    const names = (await pluginFileNames(db)).filter((name) => name.endsWith(".json"));
    for (const name of names) await this.#copyFile(name);
    for (const id of recordedIds(this.#copy)) {
      if (!names.includes(recordName(id))) discard(recordPath(this.#copy, id));
    }
    for (const { hash } of readRecords(this.#copy).records) await this.#copyPackage(hash);
    this.#revision = revision;
    return new HostCatalog(this.#pool, this.#copy, (hash) => this.#copyPackage(hash));
  }

  async #copyPackage(hash: string): Promise<void> {
    if (!isPackageHash(hash) || attempt(() => Deno.statSync(packagePath(this.#copy, hash)))) return;
    await this.#copyFile(packageName(hash));
  }

  async #copyFile(name: string): Promise<void> {
    const bytes = await readPluginFile(this.#store.db, name);
    if (!bytes) return;
    await checkPluginFile(name, bytes);
    writeFile(`${this.#copy}/${name}`, bytes);
  }
}
