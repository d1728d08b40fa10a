// A node's metrics, in Prometheus's text format. All are plain numbers without labels, read when they are asked for.
import process from "node:process";
import { COUNTERS } from "../../base/counters.ts";
import type { Host, Listener } from "../host.ts";
import { Health } from "./health.ts";

const CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

/** A name that ends in "_total" is a counter's, and any other a gauge's. */
type Metric = [name: string, help: string, value: number];

function nodeMetrics({ clients, tables, limits, cluster, refusals }: Host, healthy: boolean): Metric[] {
  return [
    ["ttycade_healthy", "1 if /healthz says that this node can serve.", Number(healthy)],
    ["ttycade_players", "Open windows and commands, with those relayed from other nodes.", clients.size],
    ["ttycade_max_players", "The limit on players, or 0.", limits.players],
    ["ttycade_tables", "Tables that this node runs.", tables.count],
    ["ttycade_relayed_players", "Players relayed to or from other nodes.", cluster?.linkCount ?? 0],
    ["ttycade_ticks_total", "Steps of real-time games.", COUNTERS.ticks],
    ["ttycade_late_ticks_total", "Steps of real-time games that came over 50 ms late.", COUNTERS.lateTicks],
    ["ttycade_pictures_total", "Pictures that games have drawn.", COUNTERS.pictures],
    ["ttycade_commits_total", "Transactions that saved runs.", COUNTERS.commits],
    ["ttycade_failed_commits_total", "Transactions that failed to save runs.", COUNTERS.failedCommits],
    ["ttycade_commit_seconds_total", "Time taken by transactions that saved runs.", COUNTERS.commitSeconds],
    ["ttycade_run_writes_total", "Writes to a run. Several share a transaction.", COUNTERS.runWrites],
    ["ttycade_stored_bytes_total", "Bytes added to runs.", COUNTERS.storedBytes],
    ["ttycade_sent_bytes_total", "Output to players, without framing.", COUNTERS.sentBytes],
    ["ttycade_received_bytes_total", "Input from players, without framing.", COUNTERS.receivedBytes],
    ["ttycade_refusals_total", "Connections and commands refused or dropped.", refusals],
    ["ttycade_crashes_total", "Faults of ttycade itself. The log has each.", COUNTERS.crashes],
  ];
}

function processMetrics(): Metric[] {
  const [{ user, system }, { rss, heapUsed }] = [process.cpuUsage(), Deno.memoryUsage()];
  return [
    ["ttycade_heap_used_bytes", "JavaScript's heap, with garbage not yet collected.", heapUsed],
    ["process_resident_memory_bytes", "Resident memory, without the plugins' processes.", rss],
    ["process_cpu_seconds_total", "CPU time, without the plugins' processes.", (user + system) / 1e6],
    ["process_start_time_seconds", "When the node started, in Unix time.", performance.timeOrigin / 1000],
  ];
}

function textOf([name, help, value]: Metric): string {
  const type = name.endsWith("_total") ? "counter" : "gauge";
  return `# HELP ${name} ${help}\n# TYPE ${name} ${type}\n${name} ${value}\n`;
}

/** Serves /metrics and /healthz, on a port that is not the players'. Throws the system's error if it cannot. */
export function listenMetrics(host: Host, hostname: string, port: number): Listener {
  const health = new Health(host);
  const stop = new AbortController();
  const server = Deno.serve({ hostname, port, signal: stop.signal, onListen() {} }, async ({ url }) => {
    const path = URL.parse(url)?.pathname;
    if (path === "/healthz") return health.response();
    if (path !== "/metrics") return new Response("There are /metrics and /healthz.\n", { status: 404 });
    const metrics = [...nodeMetrics(host, !await health.problem()), ...processMetrics()];
    return new Response(metrics.map(textOf).join(""), { headers: { "content-type": CONTENT_TYPE } });
  });
  return {
    port: server.addr.port,
    close(): Promise<void> {
      stop.abort();
      return server.finished;
    },
  };
}
