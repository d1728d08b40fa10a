// A plugin's folder in place of an installed game.
import { resolve } from "node:path";
import { Failure, UsageError } from "../../base/errors.ts";
import { attempt } from "../../base/files.ts";
import type { Listing } from "../../catalog/listing.ts";
import { MANIFEST_FILE } from "../../catalog/plugin_names.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import type { RunHeader } from "../../engine/run/log.ts";
import type { Call } from "../command.ts";

export function isFolder(path: string): boolean {
  return attempt(() => Deno.statSync(path).isDirectory) ?? false;
}

function holdsPlugin(path: string): boolean {
  return attempt(() => Deno.statSync(`${path}/${MANIFEST_FILE}`)) !== undefined;
}

function requirePluginFolder(path: string): void {
  if (!isFolder(path)) throw new UsageError(`There is no folder "${path}": name a plugin's.`);
  if (!holdsPlugin(path)) throw new UsageError(`${path} has no ${MANIFEST_FILE}: name a plugin's folder.`);
}

export async function folderListing(path: string): Promise<Listing> {
  requirePluginFolder(path);
  const [{ readPluginFolder }, { loadSandboxed }] = await Promise.all([
    import("../../catalog/packages/folder.ts"),
    import("../../sandbox/mod.ts"),
  ]);
  const plugin = await readPluginFolder(path);
  const load = async (): Promise<LoadedGame> => ({ ...await loadSandboxed(plugin), uninstalled: true });
  return { manifest: plugin.manifest, builtin: false, folder: resolve(path), load };
}

/** The arguments RUN and DIR, which are told apart in either order. */
export function runAndFolder({ args: [first, second] }: Call): { run: string; folder?: string } {
  if (second === undefined && holdsPlugin(first!)) {
    throw new Failure(`${first} is a plugin's folder: name a run too.`);
  }
  if (second === undefined) return { run: first! };
  const [run, folder] = isFolder(first!) ? [second, first!] : [first!, second];
  requirePluginFolder(folder);
  return { run, folder };
}

/** The code to replay a run with: that of the folder among the arguments, or else what it was recorded with. */
export async function loadGameOf(call: Call, header: RunHeader): Promise<LoadedGame> {
  const { folder } = runAndFolder(call);
  if (folder === undefined) return call.player.arcade.catalog.loadFor(header);
  const { manifest, load } = await folderListing(folder);
  if (manifest.id !== header.game) {
    throw new UsageError(`The run is of "${header.game}", but ${folder} holds "${manifest.id}".`);
  }
  const game = await load();
  if (game.package !== header.package) {
    call.io.warn(`The run was recorded with other files than ${folder} has now.`);
  }
  return game;
}
