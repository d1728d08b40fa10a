// Deno.serve has no limit on connections or on the time for a request, and gathers up to 64 MB of a WebSocket's
// message before it shows any. So it listens on loopback, and the public port is this relay, which has limits.
import { SYSTEM_CLOCK } from "../../base/time/system_clock.ts";
import { addressGroup } from "../limits/address_gate.ts";

export interface GateLimits {
  /** Connections from one address that are not yet a player's. 0 is no limit. */
  perAddress: number;
  /** The same, from all addresses. */
  waiting: number;
  /** Milliseconds from a connection's start to its request. */
  requestTime: number;
  /** Bytes that may arrive without completing a request or a message. */
  unfinishedBytes: number;
}

const CHUNK = 4096;

/** One connection through the gate. */
export class Passage {
  readonly address: string;
  readonly group: string;
  /** It has become a player's, and so counts against the host's limits instead. */
  admitted = false;
  readonly #outer: Deno.TcpConn;
  #inner?: Deno.TcpConn;
  #unfinished = 0;
  #cancelDeadline?: () => void;
  #closed = false;

  constructor(outer: Deno.TcpConn) {
    this.#outer = outer;
    this.address = outer.remoteAddr.hostname.replace(/^::ffff:(?=\d+\.)/, "");
    this.group = addressGroup(this.address);
  }

  /** A whole request or message has come. The next one is due within `time`. */
  heard(time: number): void {
    this.#unfinished = 0;
    this.closeAfter(time);
  }

  closeAfter(time: number): void {
    this.#cancelDeadline?.();
    if (!this.#closed && time < Infinity) this.#cancelDeadline = SYSTEM_CLOCK.after(time, () => this.close());
  }

  close(): void {
    this.#closed = true;
    this.#cancelDeadline?.();
    for (const side of [this.#outer, this.#inner]) side?.[Symbol.dispose]();
  }

  /** Copies both ways until either side ends. */
  async relay(inner: Deno.TcpConn, unfinishedBytes: number): Promise<void> {
    this.#inner = inner;
    for (const side of [this.#outer, inner]) side.setNoDelay(true);
    await Promise.race([
      copy(this.#outer, inner, (count) => (this.#unfinished += count) <= unfinishedBytes),
      copy(inner, this.#outer, () => true),
    ]);
  }
}

async function copy(from: Deno.Conn, to: Deno.Conn, allows: (count: number) => boolean): Promise<void> {
  const buffer = new Uint8Array(CHUNK);
  for (let count; (count = await from.read(buffer)) && allows(count);) {
    for (let sent = 0; sent < count;) sent += await to.write(buffer.subarray(sent, count));
  }
}

export class Gate {
  readonly #listener: Deno.TcpListener;
  readonly #limits: GateLimits;
  readonly #passages = new Set<Passage>();
  /** By the port that each has at the inner server. */
  readonly #byPort = new Map<number, Passage>();
  #closed = false;

  constructor(listener: Deno.TcpListener, limits: GateLimits) {
    this.#listener = listener;
    this.#limits = limits;
  }

  /** The connection that a request came by. There is none if it went round the gate. */
  passageOf({ port }: Deno.NetAddr): Passage | undefined {
    return this.#byPort.get(port);
  }

  async relayTo(inner: Deno.NetAddr): Promise<void> {
    while (!this.#closed) {
      try {
        this.#pass(new Passage(await this.#listener.accept()), inner);
      } catch {
        // The process is out of file descriptors, or the gate has closed.
        if (!this.#closed) await new Promise<void>((resolve) => SYSTEM_CLOCK.after(100, resolve));
      }
    }
  }

  close(): void {
    this.#closed = true;
    this.#listener.close();
    for (const passage of this.#passages) passage.close();
  }

  async #pass(passage: Passage, { hostname, port }: Deno.NetAddr): Promise<void> {
    const { perAddress, waiting, requestTime, unfinishedBytes } = this.#limits;
    const others = [...this.#passages].filter(({ admitted }) => !admitted);
    const own = others.filter(({ group }) => group === passage.group);
    // The oldest makes room, so that idle connections cannot keep a real visitor out.
    const oldest = perAddress > 0 && own.length >= perAddress ? own[0] : others.at(-waiting);
    oldest?.close();
    this.#passages.delete(oldest!);
    this.#passages.add(passage);
    passage.closeAfter(requestTime);
    let innerPort = 0;
    try {
      const inner = await Deno.connect({ hostname, port });
      this.#byPort.set(innerPort = inner.localAddr.port, passage);
      await passage.relay(inner, unfinishedBytes);
    } catch {
      // A connection that breaks has ended like any other.
    } finally {
      passage.close();
      this.#passages.delete(passage);
      this.#byPort.delete(innerPort);
    }
  }
}
