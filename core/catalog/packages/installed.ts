// On the start-up path: the manifest validator, the archive reader and the sandbox are imported only to load a game.
import { Failure } from "../../base/errors.ts";
import { shareLock } from "../../base/file_lock.ts";
import { attempt, makeFolder } from "../../base/files.ts";
import type { PluginPackage } from "../../sandbox/plugin_package.ts";
import type { SandboxPool } from "../../sandbox/process/pool.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import {
  hostedFolder,
  lockPath,
  packagePath,
  readRecord,
  readRecords,
  translationPath,
} from "./install_record.ts";
import type { Listing } from "../listing.ts";
import { isPackageHash } from "../plugin_names.ts";
import { NeedsUpgrade, quote } from "../wording.ts";

/** The installed plugins by id, and a sentence about each that cannot be played. None of their code runs. */
export function listInstalled(folder: string, pool?: SandboxPool): { games: Listing[]; problems: string[] } {
  const { records, problems } = readRecords(folder);
  const games = records.map(({ manifest, hash, installedAfter }) => ({
    manifest,
    builtin: false,
    installedAfter,
    // An update since this listing was made may have removed its package.
    load: () =>
      loadPackage(
        folder,
        hasPackage(folder, hash) ? hash : readRecord(folder, manifest.id)?.hash ?? hash,
        pool,
        manifest.id,
      ),
  }));
  return { games, problems };
}

function hasPackage(folder: string, hash: string): boolean {
  return attempt(() => Deno.lstatSync(packagePath(folder, hash))) !== undefined;
}

/** Reads a stored package, and checks it against its hash. `owner` names its game in messages. */
export async function readPackage(
  folder: string,
  hash: string,
  owner?: string,
): Promise<PluginPackage> {
  const name = `The plugin package ${hash.slice(0, 12)}${owner ? ` (${owner})` : ""}`;
  const fix = 'add that version of the game with "ttycade plugin add".';
  if (!hasPackage(folder, hash)) throw new Failure(`${name} is not installed: ${fix}`);
  const { readPluginArchive } = await import("./archive.ts");
  const plugin = await readPluginArchive(packagePath(folder, hash)).catch((cause) => {
    throw cause instanceof NeedsUpgrade ? cause : new Failure(`${name} is damaged: ${fix}`, { cause });
  });
  if (plugin.hash !== hash) throw new Failure(`${name} was changed after it was installed: ${fix}`);
  return plugin;
}

/** Keeps a package from being removed as unused, until the function that it gives is called. */
export async function holdPackage(folder: string, hash: string): Promise<() => void> {
  // Where no lock can be made, nothing can be removed either.
  const lock = await shareLock(lockPath(folder, hash)).catch(() => undefined);
  return () => void attempt(() => lock?.close());
}

/** Keeps a package for good. A host's runs may be in any database, where clean-up cannot look for them. */
export function keepPackage(folder: string, hash: string): void {
  makeFolder(hostedFolder(folder));
  Deno.writeTextFileSync(`${hostedFolder(folder)}/${hash}`, "");
}

function loadPooled(folder: string, hash: string, pool: SandboxPool, owner?: string): Promise<LoadedGame> {
  return pool.load(hash, async () => {
    const plugin = await readPackage(folder, hash, owner);
    // Where this cannot be written, nothing can be removed either.
    attempt(() => keepPackage(folder, hash));
    return plugin;
  });
}

async function loadAlone(folder: string, hash: string, owner?: string): Promise<LoadedGame> {
  const thread = await (await import("../../sandbox/host/transport.ts")).openThread();
  try {
    const [plugin, { loadSandboxed }] = await Promise.all([
      readPackage(folder, hash, owner),
      import("../../sandbox/mod.ts"),
    ]);
    return await loadSandboxed(plugin, { cacheFile: translationPath(folder, hash), thread });
  } catch (error) {
    thread.end();
    throw error;
  }
}

/** Loads a stored version of a plugin. `hash` may come from a stranger's run file. */
export async function loadPackage(
  folder: string,
  hash: string,
  pool?: SandboxPool,
  owner?: string,
): Promise<LoadedGame> {
  if (typeof hash !== "string" || !isPackageHash(hash)) {
    throw new Failure(`${quote(hash)} is not the hash of a plugin package: use an unedited run file.`);
  }
  // A game has no stored run before its first move, so only this shows that its package is needed.
  const release = hasPackage(folder, hash) ? await holdPackage(folder, hash) : () => {};
  try {
    const game = await (pool ? loadPooled(folder, hash, pool, owner) : loadAlone(folder, hash, owner));
    return {
      ...game,
      unload() {
        release();
        return game.unload();
      },
    };
  } catch (error) {
    release();
    throw error;
  }
}
