// The page's WebSocket, which connects again whenever it is cut off.
import type { Scene } from "../../../terminal/scene.ts";
import type { Hello, HostMessage, PageMessage } from "../protocol.ts";

export type SocketState = "connecting" | "connected" | "reconnecting" | "ended";

export interface SocketListener {
  /** What to ask for, each time that a socket opens. */
  hello(): Pick<Hello, "words" | "size">;
  state(state: SocketState): void;
  output(bytes: Uint8Array): void;
  scene(scene: Scene): void;
  exit(code: number): void;
  /** The host turned this browser away. With `needsLink`, a link code would let it in. */
  refused(reason: string, needsLink: boolean): void;
}

const PING_INTERVAL = 5000;
const MAX_MISSED_PINGS = 2;
const SHUTDOWN_CODE = 143;
const FIRST_RETRY = 300;
const LONGEST_RETRY = 8000;
/** Well under the host's limit on a message. A longer paste is cut short. */
const MAX_INPUT = 2000;

export class HostSocket {
  readonly #listener: SocketListener;
  #socket?: WebSocket;
  /** Aborting it silences all that belongs to the present attempt. */
  #attempt = new AbortController();
  #retryDelay = FIRST_RETRY;

  constructor(listener: SocketListener) {
    this.#listener = listener;
  }

  /** Starts a visit, in place of any that is going on. */
  open(): void {
    this.#listener.state("connecting");
    this.#connect();
  }

  type(text: string): void {
    if (this.#isOpen) this.#socket!.send(new TextEncoder().encode(text.slice(0, MAX_INPUT)));
  }

  send(message: PageMessage): void {
    if (this.#isOpen) this.#socket!.send(JSON.stringify(message));
  }

  get #isOpen(): boolean {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  #hangUp(): AbortSignal {
    this.#attempt.abort();
    this.#socket?.close();
    return (this.#attempt = new AbortController()).signal;
  }

  #retry(): void {
    const signal = this.#hangUp();
    this.#listener.state("reconnecting");
    // Chance spreads out the pages of a host that has restarted.
    setTimeout(() => signal.aborted || this.#connect(), this.#retryDelay * (0.5 + Math.random()));
    this.#retryDelay = Math.min(2 * this.#retryDelay, LONGEST_RETRY);
  }

  #end(): void {
    this.#hangUp();
    this.#listener.state("ended");
  }

  async #connect(): Promise<void> {
    const signal = this.#hangUp();
    // A dead network closes nothing, so silence has to count as a cut.
    let missed = 0;
    const pulse = setInterval(
      () => ++missed > MAX_MISSED_PINGS ? this.#retry() : this.send({ type: "ping" }),
      PING_INTERVAL,
    );
    signal.addEventListener("abort", () => clearInterval(pulse));

    const answer = await fetch("/cookie", { method: "POST", signal }).catch(() => undefined);
    if (signal.aborted) return;
    if (answer && answer.status >= 400 && answer.status < 500) {
      const reason = await answer.text();
      this.#end();
      return this.#listener.refused(reason, answer.status === 401);
    }
    if (!answer?.ok) return this.#retry();

    const socket = this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
    socket.binaryType = "arraybuffer";
    socket.addEventListener("close", () => this.#retry(), { signal });
    socket.addEventListener("open", () => {
      this.send({ type: "hello", ...this.#listener.hello() });
      this.#listener.state("connected");
    }, { signal });
    socket.addEventListener("message", ({ data }) => {
      missed = 0;
      if (typeof data !== "string") return this.#listener.output(new Uint8Array(data));
      const message: HostMessage = JSON.parse(data);
      if (message.type === "scene") this.#listener.scene(message.scene);
      else if (message.type === "pong") this.#retryDelay = FIRST_RETRY;
      else if (message.type === "exit") this.#exit(message.code);
    }, { signal });
  }

  #exit(code: number): void {
    if (code === SHUTDOWN_CODE) return this.#retry();
    this.#end();
    this.#listener.exit(code);
  }
}
