// Deno.serve has no limit on connections or on the time for a request, and gathers up to 64 MB of a WebSocket's
// message before it shows any. So it listens on loopback, and the public port is this relay, which has limits.
import { Failure } from "../../base/errors.ts";
import { Alarm } from "../../base/time/clock.ts";
import { SYSTEM_CLOCK } from "../../base/time/system_clock.ts";
import type { Proxies } from "../proxy/proxies.ts";
import { Tunnel } from "./tunnel.ts";

export interface GateOptions {
  /** Connections from one address that are not yet a player's. 0 is no limit. */
  perAddress: number;
  /** The same, from all addresses. */
  waiting: number;
  /** Milliseconds from a connection's start to its request. */
  requestTime: number;
  /** Bytes that may arrive without completing a request or a message. */
  unfinishedBytes: number;
  proxies?: Proxies;
  onRefusal?(address: string, reason: string): void;
}

/** How often deadlines are looked at. One timer does for all connections. */
const SWEEP_INTERVAL = 500;

export class Gate {
  readonly #listener: Deno.TcpListener;
  readonly #options: GateOptions;
  readonly #tunnels = new Set<Tunnel>();
  /** By the port that each has at the inner server. */
  readonly #byPort = new Map<number, Tunnel>();
  readonly #sweepAlarm = new Alarm(SYSTEM_CLOCK, () => this.#sweep());
  #closed = false;

  constructor(listener: Deno.TcpListener, options: GateOptions) {
    this.#listener = listener;
    this.#options = options;
  }

  /** The connection that a request came by. There is none if it went round the gate. */
  tunnelOf({ port }: Deno.NetAddr): Tunnel | undefined {
    return this.#byPort.get(port);
  }

  async relayTo(inner: Deno.NetAddr): Promise<void> {
    while (!this.#closed) {
      try {
        this.#pass(new Tunnel(await this.#listener.accept()), inner);
      } catch {
        // The process is out of file descriptors, or the gate has closed.
        if (!this.#closed) await new Promise<void>((resolve) => SYSTEM_CLOCK.after(100, resolve));
      }
    }
  }

  close(): void {
    this.#closed = true;
    this.#sweepAlarm.set(undefined);
    this.#listener.close();
    for (const tunnel of this.#tunnels) tunnel.close();
  }

  #sweep(): void {
    const now = SYSTEM_CLOCK.now();
    for (const tunnel of this.#tunnels) if (tunnel.deadline <= now) tunnel.close();
    this.#sweepAlarm.set(this.#tunnels.size > 0 ? now + SWEEP_INTERVAL : undefined);
  }

  /** The oldest makes room, so that idle connections cannot keep a real visitor out. */
  #makeRoomFor(tunnel: Tunnel): void {
    const { perAddress, waiting } = this.#options;
    const others = [...this.#tunnels].filter((other) => !other.admitted && other !== tunnel);
    const own = others.filter(({ group }) => group !== undefined && group === tunnel.group);
    const oldest = perAddress > 0 && own.length >= perAddress ? own[0] : others.at(-waiting);
    oldest?.close();
    this.#tunnels.delete(oldest!);
  }

  async #pass(tunnel: Tunnel, { hostname, port }: Deno.NetAddr): Promise<void> {
    const { requestTime, unfinishedBytes, proxies, onRefusal } = this.#options;
    tunnel.closeAfter(requestTime);
    if (this.#tunnels.add(tunnel).size === 1) this.#sweep();
    let innerPort = 0;
    try {
      const header = proxies?.has(tunnel.address) && tunnel.readProxyHeader();
      this.#makeRoomFor(tunnel);
      // Now its address is known.
      if (header) await header.then(() => this.#makeRoomFor(tunnel));
      const inner = await Deno.connect({ hostname, port });
      this.#byPort.set(innerPort = inner.localAddr.port, tunnel);
      await tunnel.relay(inner, unfinishedBytes);
    } catch (error) {
      // A connection that breaks has ended like any other.
      if (error instanceof Failure) onRefusal?.(tunnel.address, `Dropped a connection. ${error.message}`);
    } finally {
      tunnel.close();
      this.#tunnels.delete(tunnel);
      this.#byPort.delete(innerPort);
    }
  }
}
