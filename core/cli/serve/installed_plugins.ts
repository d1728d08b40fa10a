// A host offers what is installed now, so that adding, updating or removing a plugin needs no restart.
import { messageOf } from "../../base/errors.ts";
import { attempt } from "../../base/files.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { recordedIds, recordPath } from "../../catalog/packages/install_record.ts";
import type { SandboxPool } from "../../sandbox/process/pool.ts";
import type { Host } from "../../server/host.ts";
import { pluginsFolder } from "../../store/paths.ts";
import { isOutage } from "../../store/sql/database.ts";
import { HostCatalog } from "./host_arcade.ts";

const CHECK_INTERVAL = 2000;

export interface PluginSource {
  /** Gives a new catalog the first time, and after each change. */
  sync(): Promise<Catalog | undefined>;
}

/** Differs after any change to what this machine has installed, and takes no reading of manifests. */
export function installedStamp(): string {
  const folder = pluginsFolder();
  return JSON.stringify(
    attempt(() => recordedIds(folder))?.map((id) => {
      const file = attempt(() => Deno.statSync(recordPath(folder, id)));
      return [id, file?.ino, file?.mtime];
    }) ?? null,
  );
}

/** The plugins of a host that is the only one. */
export function localPlugins(pool: SandboxPool): PluginSource {
  let stamp: string | undefined;
  return {
    sync(): Promise<Catalog | undefined> {
      const before = stamp;
      stamp = installedStamp();
      return Promise.resolve(stamp === before ? undefined : new HostCatalog(pool, pluginsFolder()));
    },
  };
}

/** Keeps a host's catalog up to date until it closes. */
export function followPlugins(host: Host, plugins: PluginSource): void {
  let lastProblem = "";
  async function sync(): Promise<void> {
    try {
      host.arcade.catalog = await plugins.sync() ?? host.arcade.catalog;
    } catch (error) {
      // An outage is in the log already.
      if (isOutage(error) || messageOf(error) === lastProblem) return;
      lastProblem = messageOf(error);
      host.log("problem", { message: `The installed games cannot be shared. ${lastProblem}` });
    }
  }
  const repeat = (): unknown => host.clock.after(CHECK_INTERVAL, () => host.closing || sync().then(repeat));
  host.cluster?.onWake((topic) => topic === "plugins" && sync());
  repeat();
}
