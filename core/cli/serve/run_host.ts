import { COUNTERS } from "../../base/counters.ts";
import { SYSTEM_CLOCK } from "../../base/time/system_clock.ts";
import { SandboxPool } from "../../sandbox/process/pool.ts";
import { Cluster } from "../../server/cluster/cluster.ts";
import { Host, type Listener } from "../../server/host.ts";
import { describeCrash, type Log } from "../../server/log.ts";
import { listenMetrics } from "../../server/monitoring/metrics.ts";
import { Proxies } from "../../server/proxy/proxies.ts";
import { readAuthorizedKeys } from "../../server/ssh/keys.ts";
import { listenSsh } from "../../server/ssh/server.ts";
import { listenWeb } from "../../server/web/server.ts";
import { HostStore } from "../../store/sql/host_store.ts";
import type { Call } from "../command.ts";
import { readTextFile } from "../files/text_file.ts";
import { table } from "../output.ts";
import { textFlag } from "../parse.ts";
import { remoteCommandLine } from "../remote/command_line.ts";
import type { ServeFlags } from "./flags.ts";
import { hostArcade } from "./host_arcade.ts";
import { followPlugins, localPlugins } from "./installed_plugins.ts";
import { EVERYWHERE, listen, LOOPBACK } from "./listen.ts";
import { LogLines } from "./log_lines.ts";
import { SharedPlugins } from "./shared_plugins.ts";

const MAX_ALLOW_FILE_BYTES = 16 << 20;
/** How long a stop waits for games to be closed. What they have shown is stored already. */
const STOP_PATIENCE = 8000;
const LEAVE_PATIENCE = 1000;
const LOG_PATIENCE = 500;
const UNUSED_ADVERTISE = "--advertise is for the nodes of a PostgreSQL arcade: links follow --http-address.";

function within(time: number, waiting: Promise<void> | undefined): Promise<void> {
  return Promise.race([waiting, new Promise<void>((resolve) => SYSTEM_CLOCK.after(time, resolve))]);
}

type Listeners = Partial<Record<"ssh" | "http" | "metrics", Listener>>;

/** Makes a host one of the arcade's nodes: with a port for the others, and a lease. */
async function joinCluster(
  host: Host,
  cluster: Cluster,
  { everywhere, advertise }: ServeFlags,
): Promise<void> {
  const { hostname, port } = advertise ?? { hostname: everywhere ? Deno.hostname() : LOOPBACK, port: 0 };
  const link = await listen(
    "advertise",
    port,
    everywhere ? EVERYWHERE : [hostname],
    (...at) => cluster.listen(...at, (visit) => host.visit(visit)),
  );
  await cluster.join({ hostname, port: link.port });
}

/** Opens the ports, and tells the host at which addresses players reach them. */
async function openPorts(host: Host, settings: ServeFlags, proxies?: Proxies): Promise<Listeners> {
  const { ssh, http, metrics, everywhere, sshAddress, httpAddress } = settings;
  const hostnames = everywhere ? EVERYWHERE : [LOOPBACK];
  const hostname = (httpAddress ?? sshAddress)?.hostname ?? (everywhere ? Deno.hostname() : LOOPBACK);
  const listeners: Listeners = {};
  if (ssh !== undefined) {
    listeners.ssh = await listen("ssh", ssh, hostnames, (...at) => listenSsh(host, ...at, proxies));
    host.addresses.ssh = sshAddress ?? { hostname, port: listeners.ssh.port };
  }
  if (http !== undefined) {
    listeners.http = await listen("http", http, hostnames, (...at) => listenWeb(host, ...at, proxies));
    host.addresses.http = httpAddress ?? { hostname, port: listeners.http.port };
  }
  if (metrics) {
    const { hostname, port } = metrics;
    listeners.metrics = await listen("metrics", port, [hostname], (...at) => listenMetrics(host, ...at));
  }
  return listeners;
}

function announce(
  { io, flags }: Call,
  { name, addresses, store }: Host,
  { ssh, http, metrics }: Listeners,
): void {
  const ports = { ssh: ssh?.port ?? null, http: http?.port ?? null, metrics: metrics?.port ?? null };
  if (flags.json) return io.print(JSON.stringify(ports));
  const ways = [
    ["In a terminal", addresses.sshCommand()],
    ["In a browser", addresses.url],
    ["Database", store.place],
    ["Metrics", metrics && `/metrics on port ${metrics.port}`],
  ];
  io.print(
    `${name} is open${flags.public ? "" : " to this machine; --public opens it to others"}.`,
    "",
    ...table(ways.filter((way): way is string[] => way[1] !== undefined)).map((line) => `  ${line}`),
    "",
    "Ctrl-C stops it.",
  );
}

/** Settles at the first signal that asks to stop. A second one does not wait for anything. */
function stopSignal(): Promise<string> {
  const signals: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT", "SIGBREAK"] : ["SIGINT", "SIGTERM"];
  let stopping = false;
  return new Promise((resolve) => {
    for (const signal of signals) {
      Deno.addSignalListener(signal, () => {
        if (stopping) Deno.exit(1);
        stopping = true;
        resolve(signal);
      });
    }
  });
}

/** A fault that escapes one player's session must not end everyone's. */
function surviveCrashes(log: Log): void {
  const crash = (event: Event, error: unknown): void => {
    event.preventDefault();
    log("crash", { error: describeCrash(error) });
  };
  addEventListener("error", (event) => crash(event, event.error));
  addEventListener("unhandledrejection", (event) => crash(event, event.reason));
}

export async function runHost(call: Call, settings: ServeFlags): Promise<void> {
  const { player, flags } = call;
  const { name, limits, advertise, leaseTime, maxStoredBytes } = settings;
  const proxies = settings.proxies === undefined ? undefined : new Proxies(settings.proxies);
  const pool = new SandboxPool();
  const lines = new LogLines(flags.json === true);
  const log: Log = (event, fields) => {
    if (event === "crash") COUNTERS.crashes++;
    lines.log(event, fields);
  };
  const allowFile = textFlag(call, "allow");
  const allowed = allowFile === undefined
    ? undefined
    : readAuthorizedKeys(readTextFile(allowFile, MAX_ALLOW_FILE_BYTES), allowFile);
  let host: Host | undefined;
  const store = await HostStore.open(textFlag(call, "database") ?? Deno.env.get("TTYCADE_DATABASE"), {
    serving: true,
    leaseTime,
    onSaveProblem: (message) => log("problem", { message }),
    botNames: () => host?.arcade.catalog.botNames ?? [],
    maxStoredBytes,
  });
  try {
    const cluster = await Cluster.open(store, SYSTEM_CLOCK, log);
    const plugins = cluster ? await SharedPlugins.open(store, pool) : localPlugins(pool);
    const arcade = hostArcade((await plugins.sync())!);
    const options = { name, arcade, store, limits, log, cluster, allowedKeys: allowed?.keys };
    host = await Host.open({ ...options, commandLine: remoteCommandLine });
    const stopped = stopSignal();
    followPlugins(host, plugins);
    if (cluster) await joinCluster(host, cluster, settings);
    else if (advertise) log("problem", { message: UNUSED_ADVERTISE });
    const listeners = await openPorts(host, settings, proxies);
    announce(call, host, listeners);
    lines.begin();
    for (const message of [...allowed?.warnings ?? [], ...player.arcade.catalog.problems]) {
      log("problem", { message });
    }
    surviveCrashes(log);

    log("stopping", { signal: await stopped });
    await within(STOP_PATIENCE, host.close());
    await Promise.all(Object.values(listeners).map((listener) => listener.close()));
  } finally {
    await within(LEAVE_PATIENCE, host?.cluster?.leave());
    await Promise.all([
      within(LEAVE_PATIENCE * 2, store.close()),
      pool.close(),
      within(LOG_PATIENCE, lines.written),
    ]);
  }
}
