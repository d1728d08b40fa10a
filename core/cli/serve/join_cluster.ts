import { messageOf } from "../../base/errors.ts";
import type { SandboxPool } from "../../sandbox/process/pool.ts";
import type { Address } from "../../server/public_addresses.ts";
import type { Host } from "../../server/host.ts";
import { DatabaseFailure } from "../../store/sql/database.ts";
import { EVERYWHERE, listen, LOOPBACK } from "./listen.ts";
import { SharedPlugins } from "./shared_plugins.ts";

const PLUGINS_INTERVAL = 2000;

async function sharePlugins(host: Host, pool: SandboxPool): Promise<void> {
  const plugins = await SharedPlugins.open(host.store, pool);
  const sync = async (): Promise<void> =>
    void (host.arcade.catalog = await plugins.sync() ?? host.arcade.catalog);
  let lastProblem = "";
  function report(error: unknown): void {
    // An outage is in the log already.
    if (error instanceof DatabaseFailure || messageOf(error) === lastProblem) return;
    lastProblem = messageOf(error);
    host.log("problem", { message: `The installed games cannot be shared. ${lastProblem}` });
  }
  const repeat = (): unknown =>
    host.clock.after(PLUGINS_INTERVAL, () => host.closing || sync().catch(report).then(repeat));
  await sync();
  host.cluster!.onWake((topic) => topic === "plugins" && sync().catch(report));
  repeat();
}

/** Makes a host one of the arcade's nodes: with its games, a port for the others, and a lease. */
export async function joinCluster(
  host: Host,
  pool: SandboxPool,
  everywhere: boolean,
  advertise?: Address,
): Promise<void> {
  const cluster = host.cluster!;
  await sharePlugins(host, pool);
  const { hostname, port } = advertise ?? { hostname: everywhere ? Deno.hostname() : LOOPBACK, port: 0 };
  const link = await listen(
    "advertise",
    port,
    everywhere ? EVERYWHERE : [hostname],
    (hostname, port) => cluster.listen(hostname, port, (visit) => host.visit(visit)),
  );
  await cluster.join({ hostname, port: link.port });
}
