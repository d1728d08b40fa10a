import { SYSTEM_CLOCK } from "../../base/time/system_clock.ts";
import { addressGroup } from "../limits/address_gate.ts";
import { HEADER_TIME, plainAddress, readOpening } from "../proxy/proxies.ts";

const CHUNK = 4096;

async function writeAll(to: Deno.Conn, bytes: Uint8Array): Promise<void> {
  for (let sent = 0; sent < bytes.length;) sent += await to.write(bytes.subarray(sent));
}

async function copy(from: Deno.Conn, to: Deno.Conn, allows: (count: number) => boolean): Promise<void> {
  const buffer = new Uint8Array(CHUNK);
  for (let count; (count = await from.read(buffer)) && allows(count);) {
    await writeAll(to, buffer.subarray(0, count));
  }
}

/** One connection through the gate. */
export class Tunnel {
  address: string;
  /** What it is counted as. There is none for a proxy that has yet to name its client, or does so by request. */
  group?: string;
  isProxied = false;
  /** It has become a player's, and so counts against the host's limits instead. */
  admitted = false;
  /** The gate closes it at this time. */
  deadline = Infinity;
  readonly #outer: Deno.TcpConn;
  #inner?: Deno.TcpConn;
  #unfinished = 0;
  #readAhead: Uint8Array = new Uint8Array();

  constructor(outer: Deno.TcpConn) {
    this.#outer = outer;
    this.address = plainAddress(outer.remoteAddr.hostname);
    this.group = addressGroup(this.address);
  }

  /** After a PROXY header, all that follows is the client's own word. */
  get believesForwardedFor(): boolean {
    return this.isProxied && this.group === undefined;
  }

  /** Takes it for a proxy's connection, and reads its PROXY header if it has one. That may throw a `Failure`. */
  async readProxyHeader(): Promise<void> {
    const { deadline } = this;
    const headerDeadline = Math.min(deadline, SYSTEM_CLOCK.now() + HEADER_TIME);
    [this.isProxied, this.group] = [true, undefined];
    const { hasHeader, address = this.address, rest } = await readOpening(async () => {
      const buffer = new Uint8Array(CHUNK);
      const count = await this.#outer.read(buffer).catch(() => null);
      // Only a header that has begun is hurried: a web proxy may open connections before it needs them.
      this.deadline = headerDeadline;
      return count ? buffer.subarray(0, count) : undefined;
    });
    [this.deadline, this.address, this.#readAhead] = [deadline, address, rest];
    if (hasHeader) this.group = addressGroup(address);
  }

  /** A whole request or message has come. The next one is due within `time`. */
  noteMessage(time: number): void {
    this.#unfinished = 0;
    this.closeAfter(time);
  }

  closeAfter(time: number): void {
    this.deadline = SYSTEM_CLOCK.now() + time;
  }

  close(): void {
    for (const side of [this.#outer, this.#inner]) side?.[Symbol.dispose]();
  }

  /** Copies both ways until either side ends. */
  async relay(inner: Deno.TcpConn, unfinishedBytes: number): Promise<void> {
    this.#inner = inner;
    for (const side of [this.#outer, inner]) side.setNoDelay(true);
    this.#unfinished = this.#readAhead.length;
    await writeAll(inner, this.#readAhead);
    await Promise.race([
      copy(this.#outer, inner, (count) => (this.#unfinished += count) <= unfinishedBytes),
      copy(inner, this.#outer, () => true),
    ]);
  }
}
