import { createHmac } from "node:crypto";
import type { Arcade } from "../arcade/arcade.ts";
import type { Player } from "../arcade/player.ts";
import { describeFailure, Failure, messageOf } from "../base/errors.ts";
import type { Clock } from "../base/time/clock.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { dailySeed } from "../engine/run/header.ts";
import { isOutage } from "../store/sql/database.ts";
import type { Account, Credential, HostStore } from "../store/sql/host_store.ts";
import type { Cluster } from "./cluster/cluster.ts";
import { followTable } from "./cluster/route.ts";
import { splitCommand } from "./split_command.ts";
import { PublicAddresses } from "./public_addresses.ts";
import { OpenRuns } from "./open_runs.ts";
import { AddressGate, addressGroup } from "./limits/address_gate.ts";
import { LARGEST_BOARD, type Limits } from "./limits/limits.ts";
import { TokenBucket } from "./limits/token_bucket.ts";
import { LobbyState } from "./lobby/lobby_state.ts";
import { describeCrash, type Log } from "./log.ts";
import { PeriodicJobs } from "./periodic_jobs.ts";
import { BANNED, HostClient } from "./client.ts";
import type { TableContext } from "./tables/context.ts";
import { type Destination, TableMoved } from "./tables/errors.ts";
import { Tables } from "./tables/tables.ts";
import type { RemoteCommandLine, Visit } from "./visit.ts";

/** Connections beyond the limit on players, which are logging in or being told that there is no room. */
const SPARE_CONNECTIONS = 1000;
const TERMINATED_CODE = 143;
/** How long the tables of a node that is stopping wait for its players to be told. */
const HANDOVER_PATIENCE = 300;

export interface HostOptions {
  /** What the arcade is called. */
  name: string;
  arcade: Arcade;
  store: HostStore;
  limits: Limits;
  /** If it is set, only these keys get in, and the browsers that are linked to them. */
  allowedKeys?: ReadonlySet<string>;
  log: Log;
  commandLine: RemoteCommandLine;
  /** Present where several nodes are one arcade. */
  cluster?: Cluster;
}

/** A port that players come in by. */
export interface Listener {
  port: number;
  close(): Promise<void>;
}

function randomSeed(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0"))
    .join("");
}

/** An arcade that remote players visit. Whichever way they come, they are let in, limited and sent away here. */
export class Host {
  readonly name: string;
  /** Its catalog may be replaced, for the visits that begin afterwards. */
  readonly arcade: Arcade & { catalog: Catalog };
  readonly store: HostStore;
  readonly limits: Limits;
  readonly allowedKeys?: ReadonlySet<string>;
  readonly log: Log;
  readonly clock: Clock;
  readonly cluster?: Cluster;
  readonly addresses = new PublicAddresses();
  readonly lobbyState: LobbyState;
  readonly tables: Tables;
  readonly openRuns: OpenRuns;
  readonly gate: AddressGate;
  /** The visits that have been let in. */
  readonly clients = new Set<HostClient>();
  readonly checkAccounts = (): Promise<void> => this.#jobs.checkAccounts();
  closing = false;
  /** How many there have been, logged or not. */
  refusals = 0;
  readonly #commandLine: RemoteCommandLine;
  readonly #jobs: PeriodicJobs;
  readonly #refusalsLogged: TokenBucket;
  #connections = 0;

  private constructor(options: HostOptions, dailySecret: string) {
    const { store, limits, log } = options;
    const daily = (day: string): string =>
      dailySeed(day, createHmac("sha256", dailySecret).update(day).digest("hex").slice(0, 32));
    const arcade = { ...options.arcade, seeds: { next: randomSeed, daily }, largestBoard: LARGEST_BOARD };
    [this.name, this.arcade, this.store, this.limits, this.log] = [options.name, arcade, store, limits, log];
    this.allowedKeys = options.allowedKeys;
    this.clock = arcade.background.clock;
    this.cluster = options.cluster;
    this.#commandLine = options.commandLine;
    this.gate = new AddressGate(this.clock, limits.perAddress);
    this.#refusalsLogged = new TokenBucket(this.clock, 1, 50);
    this.openRuns = new OpenRuns(store);
    this.lobbyState = new LobbyState(arcade, store);
    const context: TableContext = {
      arcade,
      store,
      limits,
      onChange: (topic) => this.lobbyState.changed(topic),
      onError(error, at): void {
        const where = at && { game: at.game, table: at.code };
        if (error instanceof Failure) log("problem", { ...where, message: describeFailure(error) });
        else log("crash", { ...where, error: describeCrash(error) });
      },
    };
    this.tables = new Tables({
      ...context,
      isTaken: (code) => this.lobbyState.isTaken(code),
      onLeftUnfinished: () => this.#jobs.request("stranded"),
    });
    this.#jobs = new PeriodicJobs(this, context);
  }

  static async open(options: HostOptions): Promise<Host> {
    const host = new Host(options, await options.store.secret("daily", randomSeed));
    await host.#jobs.start();
    return host;
  }

  /** Counts a socket until the function that it returns is called. Throws a `Failure` if it is one too many. */
  connect(address: string): () => void {
    const { players } = this.limits;
    try {
      if (this.closing) throw new Failure(this.#closingText);
      if (players > 0 && this.#connections >= players + SPARE_CONNECTIONS) throw this.#full();
      const leave = this.gate.enter(address);
      let counted = true;
      this.#connections++;
      return () => {
        if (counted) this.#connections--;
        counted = false;
        leave();
      };
    } catch (error) {
      this.logRefusal(address, messageOf(error));
      throw error;
    }
  }

  /** A flood of refusals must not fill the disk, so not all of it is logged. */
  logRefusal(address: string, reason: string): void {
    this.refusals++;
    if (this.#refusalsLogged.take()) this.log("refused", { address, reason });
  }

  /** Whether the list of allowed keys, if there is one, lets a credential in. */
  async allows(credential: Credential | undefined): Promise<boolean> {
    const { allowedKeys, store: { credentials } } = this;
    if (!allowedKeys || !credential) return !allowedKeys;
    if ("key" in credential) return allowedKeys.has(credential.key);
    const account = await credentials.find(credential);
    return account !== undefined &&
      (await credentials.keysOf(account.id)).some((key) => allowedKeys.has(key));
  }

  /** Runs a remote player's command, or tells them why not. Gives the exit code. */
  async visit(visit: Visit): Promise<number> {
    const { address, relayed } = visit;
    const began = this.clock.now();
    const client = new HostClient(visit, this.clock);
    try {
      let code = await this.#run(client);
      if (typeof code !== "number" && relayed) code = (relayed.sendOn(code), 0);
      if (typeof code !== "number") {
        code = await followTable(this, client, code, (failure) => this.#run(client, failure));
      }
      const [player, seconds] = [client.player?.settings.name, Math.round((this.clock.now() - began) / 1000)];
      if (player && !relayed) {
        this.log("disconnected", {
          player,
          address,
          exitCode: code,
          seconds,
          reason: client.connection.cut?.reason,
        });
      }
      return code;
    } finally {
      this.clients.delete(client);
      await client.close();
    }
  }

  /** Tells the players, and settles once their terminals are restored, their games saved and the tables free. */
  async close(): Promise<void> {
    this.closing = true;
    this.lobbyState.stop();
    this.tables.freeze();
    // The nodes that relay players here take them on to wherever their tables go.
    this.cluster?.closeLinks();
    for (const { connection } of this.clients) {
      connection.end({ code: TERMINATED_CODE, reason: this.#closingText });
    }
    const allLeft = Promise.all([...this.clients].map(({ ended }) => ended));
    await new Promise<void>((resolve) =>
      allLeft.then(this.clock.after(HANDOVER_PATIENCE, resolve)).then(resolve)
    );
    await Promise.all([this.tables.handOver(), allLeft, this.#jobs.stop()]);
  }

  get #closingText(): string {
    return `The arcade is shutting down${
      this.cluster ? " on this machine: connect again" : ": connect again later"
    } to go on.`;
  }

  #full(): Failure {
    return new Failure(`The arcade is full (the limit is ${this.limits.players} players): try again later.`);
  }

  /** Runs the command at this node, or only tells of a failure. Gives the exit code, or where to go instead. */
  async #run(client: HostClient, failure?: Failure): Promise<number | Destination> {
    const { visit, connection } = client;
    const { address, hasPty, writeError } = visit;
    const admit = async (): Promise<{ player: Player; words: string[] } | undefined> => {
      if (failure) throw failure;
      if (client.player && connection.cut) return undefined;
      const player = client.player ?? await this.#admit(client);
      // The launcher's first picture shows the lobby.
      if (hasPty && !/^\w/.test(client.words[0] ?? "")) await this.lobbyState.refresh().catch(() => {});
      return { player, words: client.words };
    };
    try {
      return await this.#commandLine({
        address,
        connection,
        hasPty,
        writeError,
        spell: (command) => this.addresses.spell(command, visit),
        admit,
        crashed: (error) => this.log("crash", { address, error: describeCrash(error) }),
      });
    } catch (error) {
      if (!(error instanceof TableMoved)) throw error;
      connection.dismissReader();
      return client.lobby?.destinationOf(error) ?? error.destination!;
    }
  }

  async #admit(client: HostClient): Promise<Player> {
    const { command, address, relayed } = client.visit;
    try {
      client.words = typeof command === "string" ? splitCommand(command) : command;
      const account = await this.#signIn(client);
      if (account.banned) throw new Failure(BANNED);
      const owner = account.guest ? addressGroup(address) : account.id;
      client.account = account;
      client.share = [...this.clients].find(({ share }) => share?.owner === owner)?.share ??
        { owner, background: this.arcade.background.newShare() };
      const player = await client.openPlayer(this);
      const fields = { player: account.name, address, command: client.words.at(0)?.slice(0, 40) };
      if (relayed) this.log("relayed", { ...fields, table: relayed.destination.code });
      else this.log("connected", fields);
      return player;
    } catch (error) {
      if (relayed && isOutage(error)) {
        throw new TableMoved(relayed.destination.code, relayed.destination);
      }
      if (error instanceof Failure) this.logRefusal(address, error.message);
      throw error;
    }
  }

  async #signIn(client: HostClient): Promise<Account> {
    const { credential, wishedName, relayed } = client.visit;
    const { accounts, credentials } = this.store;
    if (!relayed && !await this.allows(credential)) {
      throw new Failure(
        "This arcade is for its members: connect with an SSH key that its operator has listed.",
      );
    }
    if (this.closing) throw new Failure(this.#closingText);
    // Someone who is relayed has been let in already, and their table cannot go on without them.
    if (!relayed && this.limits.players > 0 && this.clients.size >= this.limits.players) throw this.#full();
    this.clients.add(client);
    if (!relayed) return credential ? credentials.signIn(credential, wishedName) : accounts.addGuest();
    return await accounts.get(relayed.account) ?? Promise.reject(new Failure("Your account was removed."));
  }
}
