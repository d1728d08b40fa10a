// On the start-up path: the validator, the archive reader and the sandbox are imported only to load a game.
import { Failure } from "../../base/errors.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import { packagePath, readRecords } from "./install_record.ts";
import type { Listing } from "../listing.ts";
import { isPackageHash } from "../plugin_names.ts";
import { NeedsUpgrade, quote } from "../wording.ts";

/** The installed plugins by id, and a sentence about each that cannot be played. None of their code runs. */
export function listInstalled(folder: string): { games: Listing[]; problems: string[] } {
  const { records, problems } = readRecords(folder);
  const games = records.map(({ manifest, hash }) => ({
    manifest,
    builtin: false,
    load: () => loadPackage(folder, hash),
  }));
  return { games, problems };
}

function exists(path: string): boolean {
  try {
    Deno.lstatSync(path);
    return true;
  } catch {
    return false;
  }
}

/** Loads any version of a plugin that was ever installed. `hash` may come from a stranger's run file. */
export async function loadPackage(folder: string, hash: string): Promise<LoadedGame> {
  if (typeof hash !== "string" || !isPackageHash(hash)) {
    throw new Failure(`${quote(hash)} is not the hash of a plugin package: use an unedited run file.`);
  }
  const path = packagePath(folder, hash);
  const name = `The plugin package ${hash.slice(0, 12)}`;
  const mend = 'add that version of the game with "ttycade plugin add".';
  if (!exists(path)) throw new Failure(`${name} is not installed: ${mend}`);
  const [{ readPluginArchive }, { loadSandboxed }] = await Promise.all([
    import("./archive.ts"),
    import("../../sandbox/mod.ts"),
  ]);
  const plugin = await readPluginArchive(path).catch((cause) => {
    throw cause instanceof NeedsUpgrade ? cause : new Failure(`${name} is damaged: ${mend}`, { cause });
  });
  if (plugin.hash !== hash) throw new Failure(`${name} was changed after it was installed: ${mend}`);
  return await loadSandboxed(plugin);
}

export { recordedIds } from "./install_record.ts";
