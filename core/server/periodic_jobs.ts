import { messageOf } from "../base/errors.ts";
import { Alarm, type Clock } from "../base/time/clock.ts";
import { Serial } from "../base/work/serial.ts";
import type { Topic } from "../store/sql/database.ts";
import type { Cluster } from "./cluster/cluster.ts";
import type { AddressGate } from "./limits/address_gate.ts";
import type { Log } from "./log.ts";
import type { ClientContext, HostClient } from "./client.ts";
import type { TableContext } from "./tables/context.ts";
import { TableCleanup } from "./tables/cleanup.ts";

const SECOND = 1000;

type JobName = "idle" | "accounts" | "leases" | "lobby" | "takenRuns" | "tables" | "stranded" | "guests";

interface JobsContext extends ClientContext {
  clock: Clock;
  log: Log;
  gate: AddressGate;
  clients: ReadonlySet<HostClient>;
  cluster?: Cluster;
}

/** All that a host does by the clock, on one timer. A job that waits for the database holds up no other. */
export class PeriodicJobs {
  readonly #host: JobsContext;
  readonly #alarm: Alarm;
  /** The seconds between two runs, and the work. */
  readonly #jobs: Record<JobName, [every: number, work: () => Promise<void> | void]>;
  readonly #due = new Map<JobName, number>();
  readonly #running = new Map<JobName, Promise<void>>();
  /** Those that failed last time. The log is told once. */
  readonly #failing = new Set<JobName>();
  #revision?: number;
  readonly #accountChecks = new Serial();

  constructor(host: JobsContext, tables: TableContext) {
    const { store, lobbyState, cluster } = this.#host = host;
    const connected = (): Set<string> =>
      new Set([...host.clients].flatMap(({ account }) => account?.id ?? []));
    const cleanup = new TableCleanup(tables);
    this.#alarm = new Alarm(host.clock, () => this.#tick());
    this.#jobs = {
      idle: [1, () => this.#checkIdle()],
      accounts: [1, () => this.checkAccounts()],
      leases: [1, () => host.tables.checkLeases()],
      // A wake-up can get lost.
      lobby: [
        5,
        () => cluster && (["tables", "presence"] as const).forEach((topic) => lobbyState.markStale(topic)),
      ],
      takenRuns: [30, () => cluster && host.openRuns.evictTaken()],
      tables: [60, () => cleanup.sweepTables().then(() => this.request("stranded"))],
      // Apart from the tables, since a start must not wait for a game that is slow to replay.
      stranded: [Infinity, () => cleanup.endStrandedRuns()],
      guests: [3600, () => store.accounts.sweep(connected())],
    };
    cluster?.share(lobbyState);
    cluster?.onWake((topic) => this.#wake(topic));
  }

  async start(): Promise<void> {
    this.#tick();
    await this.#running.get("tables");
  }

  /** Has a job done within a second. */
  request(name: JobName): void {
    this.#due.delete(name);
  }

  async stop(): Promise<void> {
    this.#alarm.set(undefined);
    await Promise.all(this.#running.values());
  }

  /** Other nodes and `ttycade admin` are other processes, and so their changes have to be looked for. */
  checkAccounts(): Promise<void> {
    const { store: { accounts }, clients, tables, lobbyState } = this.#host;
    return this.#accountChecks.run(async () => {
      const revision = await accounts.revision();
      if (revision === this.#revision) return;
      const known = new Map(
        [...clients].flatMap((client) => client.account ? [[client, client.account.id]] : []),
      );
      const found = await accounts.getAll([...new Set(known.values())]);
      // A link code may have moved one to another account meanwhile.
      for (const [client, id] of known) if (client.account!.id === id) client.update(found.get(id));
      lobbyState.accountsChanged();
      await tables.updatePeople();
      this.#revision = revision;
    });
  }

  #wake(topic: Topic | "freed"): void {
    if (topic === "runs") this.request("takenRuns");
    else if (topic === "freed") this.request("tables");
    else if (topic !== "plugins") this.#host.lobbyState.markStale(topic);
  }

  #tick(): void {
    const now = this.#host.clock.now();
    this.#alarm.set(now + SECOND);
    for (const name of Object.keys(this.#jobs) as JobName[]) {
      if (this.#running.has(name) || now < (this.#due.get(name) ?? now)) continue;
      // Half a tick early, so that a timer that rings a little soon skips no turn.
      this.#due.set(name, now + (this.#jobs[name][0] - 0.5) * SECOND);
      this.#running.set(name, this.#do(name).finally(() => this.#running.delete(name)));
    }
  }

  async #do(name: JobName): Promise<void> {
    try {
      await this.#jobs[name][1]();
      this.#failing.delete(name);
    } catch (error) {
      if (this.#failing.size === 0) this.#host.log("problem", { message: messageOf(error) });
      this.#failing.add(name);
      this.request(name);
    }
  }

  #checkIdle(): void {
    const { clock, gate, clients, limits: { idleSeconds } } = this.#host;
    gate.sweep();
    for (const client of idleSeconds > 0 ? clients : []) {
      if (clock.now() - client.connection.activeAt < 1000 * idleSeconds) continue;
      client.sendAway(`You were idle for ${idleSeconds} seconds: connect again to go on.`);
    }
  }
}
