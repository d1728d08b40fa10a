import { messageOf } from "../../base/errors.ts";
import { Alarm, type Clock } from "../../base/time/clock.ts";
import { Serial } from "../../base/work/serial.ts";
import type { Json } from "../../sdk/values.ts";
import type { Topic } from "../../store/sql/database.ts";
import type { HostStore } from "../../store/sql/host_store.ts";
import type { NodeRecords } from "../../store/sql/postgres/nodes.ts";
import type { Address } from "../public_addresses.ts";
import type { LobbyState, LobbyTopic } from "../lobby/lobby_state.ts";
import type { Log } from "../log.ts";
import { newHostKey } from "../ssh/keys.ts";
import type { HostClient } from "../client.ts";
import type { Destination } from "../tables/errors.ts";
import type { Visit } from "../visit.ts";
import { type LinkServer, listenForNodes } from "./link_server.ts";
import { LINK_VERSION } from "./protocol.ts";
import { Relay, type RelayEnd } from "./relay.ts";

const RENEWALS_PER_LEASE = 6;
/** Milliseconds for which changes are gathered before other nodes are told. */
const LEAST_GATHERING = 50;
const GATHERING_PER_PLAYER = 2;
const TOPICS: Topic[] = ["tables", "presence", "scores", "runs", "plugins"];

/** This node among the others: its lease, what it tells them, and its links to them. */
export class Cluster {
  /** The last renewal of the lease worked. */
  inContact = false;
  readonly #store: HostStore;
  readonly #nodes: NodeRecords;
  readonly #key: string;
  readonly #clock: Clock;
  readonly #log: Log;
  readonly #renewalAlarm: Alarm;
  readonly #newsAlarm: Alarm;
  readonly #publications = new Serial();
  readonly #news = new Set<LobbyTopic>();
  readonly #listeners = new Set<(topic: Topic | "freed") => void>();
  /** Each link in either direction, as the function that cuts it, with the node at its other end. */
  readonly #links = new Map<() => void, string>();
  #lobbyState?: LobbyState;
  #address?: Address;
  #server?: LinkServer;
  #renewing?: Promise<void>;
  #expiring?: Promise<void>;
  /** Since when this node's own lease has been renewed without a break. */
  #steadySince = Infinity;
  #wantsExpiry = true;
  #online = 0;
  #closed = false;

  /** Gives nothing for a store that serves one host alone. */
  static async open(store: HostStore, clock: Clock, log: Log): Promise<Cluster | undefined> {
    return store.nodes && new Cluster(store, await store.secret("node-key", newHostKey), clock, log);
  }

  private constructor(store: HostStore, key: string, clock: Clock, log: Log) {
    [this.#store, this.#nodes, this.#key, this.#clock, this.#log] = [store, store.nodes!, key, clock, log];
    this.#renewalAlarm = new Alarm(clock, () => this.#renewing = this.#renew().catch(() => {}));
    this.#newsAlarm = new Alarm(
      clock,
      () => this.#publications.run(() => this.#publishNews()),
    );
    this.#nodes.onWake = (topic) => TOPICS.filter((each) => each === (topic ?? each)).forEach(this.#wake);
  }

  get leaseTime(): number {
    return this.#nodes.leaseTime;
  }

  /** The links to and from other nodes that are open. */
  get linkCount(): number {
    return this.#links.size;
  }

  /** A listener is told what it should read again. "freed" means the tables of a node that has failed. */
  onWake(listener: (topic: Topic | "freed") => void): void {
    this.#listeners.add(listener);
  }

  /** Passes the changes at this node on to the others. */
  share(lobbyState: LobbyState): void {
    this.#lobbyState = lobbyState;
    lobbyState.onChange = (topic) => this.#announce(topic);
  }

  /** Opens the port for other nodes. It rejects with the system's error if it cannot listen. */
  async listen(
    hostname: string,
    port: number,
    visit: (visit: Visit) => Promise<number>,
  ): Promise<LinkServer> {
    return this.#server = await listenForNodes(hostname, port, {
      key: this.#key,
      log: this.#log,
      visit: (relayed, from, cut) => this.#whileLinked(from, cut, visit(relayed)),
    });
  }

  /** Takes a lease, as the node that others reach at this address. */
  join(address: Address): Promise<void> {
    this.#address = address;
    return this.#renew();
  }

  /** Relays a player to another node, for as long as that lasts. */
  async relay(
    node: string,
    client: HostClient,
    destination: Destination,
  ): Promise<RelayEnd & { address?: Address }> {
    const address = (await this.#nodes.list()).find(({ id }) => id === node);
    this.#wantsExpiry ||= !address;
    if (!address || address.lapsed) return { type: "broken", destination };
    const { visit: { credential, address: from, inBrowser }, id: visit, account, words } = client;
    const hello = { node: this.#nodes.id, visit, account: account!.id, credential, address: from, inBrowser };
    const relay = new Relay(address, this.#key, client, {
      version: LINK_VERSION,
      ...hello,
      words,
      destination,
    });
    return { ...await this.#whileLinked(node, () => relay.cut(), relay.run()), address };
  }

  closeLinks(): void {
    this.#server?.close();
  }

  /** Ends the lease, so that nobody has to wait for it to run out. */
  async leave(): Promise<void> {
    this.#closed = true;
    this.closeLinks();
    for (const alarm of [this.#renewalAlarm, this.#newsAlarm]) alarm.set(undefined);
    await this.#renewing;
    await this.#nodes.leave().catch(() => {});
    await Promise.all([this.#store.db.wake("tables"), this.#store.db.wake("presence")]);
  }

  readonly #wake = (topic: Topic | "freed"): void => this.#listeners.forEach((listener) => listener(topic));

  #whileLinked<Result>(node: string, cut: () => void, lasting: Promise<Result>): Promise<Result> {
    this.#links.set(cut, node);
    return lasting.finally(() => this.#links.delete(cut));
  }

  async #renew(): Promise<void> {
    const [began, links, { hostname, port }] = [this.#clock.now(), [...this.#links], this.#address!];
    try {
      const nodes = await this.#nodes.renew(hostname, port);
      const own = nodes.find(({ id }) => id === this.#nodes.id);
      if (!this.inContact || own?.lapsed !== false) this.#regain(own?.lapsed !== false);
      for (const [cut, node] of links) if (!nodes.some(({ id }) => id === node)) cut();
      this.#wantsExpiry ||= nodes.some(({ lapsed }) => lapsed);
      // After an outage every lease has lapsed. The others get time to renew theirs, as this node just has.
      const isSteady = this.#clock.now() - this.#steadySince >= this.leaseTime / 2;
      if (this.#wantsExpiry && isSteady) this.#expiring ??= this.#expire();
    } catch (error) {
      if (this.inContact) {
        this.#log("problem", { message: `The lease cannot be renewed. ${messageOf(error)}` });
      }
      this.inContact = false;
      throw error;
    } finally {
      if (!this.#closed) this.#renewalAlarm.set(began + this.leaseTime / RENEWALS_PER_LEASE);
    }
  }

  #regain(lapsed: boolean): void {
    const node = this.#nodes.id;
    if (this.#steadySince === Infinity) this.#log("lease_acquired", { node, ...this.#address! });
    else this.#log("lease_regained", { node, lapsed });
    this.inContact = true;
    this.#steadySince = this.#clock.now();
    this.#announce("presence");
  }

  /** It may wait for a frozen node's locks, so the renewal does not wait for it. */
  async #expire(): Promise<void> {
    try {
      const freed = await this.#nodes.expire();
      this.#wantsExpiry = false;
      if (freed) this.#wake("freed");
      await Promise.all([this.#store.db.wake("tables"), this.#store.db.wake("presence")]);
    } catch {
      // The next renewal tries again.
    }
    this.#expiring = undefined;
  }

  #announce(topic: LobbyTopic): void {
    const delay = Math.max(LEAST_GATHERING, this.#online * GATHERING_PER_PLAYER);
    if (this.#news.size === 0 && !this.#closed) this.#newsAlarm.set(this.#clock.now() + delay);
    this.#news.add(topic);
  }

  async #publishNews(): Promise<void> {
    const topics = [...this.#news];
    this.#news.clear();
    if (topics.includes("presence")) {
      const { presence } = this.#lobbyState!;
      this.#online = presence.online.length;
      // After an outage, it is the next renewal that asks for this again.
      await this.#nodes.publish(presence as unknown as Json).catch(() =>
        this.inContact && this.#announce("presence")
      );
    }
    for (const topic of topics) await this.#store.db.wake(topic);
  }
}
