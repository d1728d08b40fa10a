import { SYSTEM_CLOCK } from "../../base/time/system_clock.ts";
import type { Size } from "../../sdk/grid.ts";
import { type Connection, type ConnectionEvent, HANGUP_CODE } from "../../terminal/connection.ts";
import { RESCUE } from "../../terminal/modes.ts";
import type { Scene } from "../../terminal/scene.ts";
import type { HostMessage } from "./protocol.ts";

/** `send` never blocks, so beyond this many unsent bytes a write waits, and the screens drop their frames. */
export const MOST_UNSENT = 16 * 1024;
/** A WebSocket has no event for having room again. */
const DRAIN_POLL = 25;
/** Input that no screen has taken yet. Beyond it, keys are dropped. */
const MOST_UNREAD = 16 * 1024;

/** xterm.js is the same in every browser. The page answers the question about its background itself. */
const ENVIRONMENT = new Map([["TERM", "xterm-256color"], ["COLORTERM", "truecolor"], ["LANG", "C.UTF-8"]]);

/** A page's terminal, at the far end of a WebSocket. */
export class SocketConnection implements Connection {
  size: Size = { width: 0, height: 0 };
  readonly env = (name: string): string | undefined => ENVIRONMENT.get(name);
  readonly #socket: WebSocket;
  #listener?: (event: ConnectionEvent) => void;
  #unread: Uint8Array[] = [];
  #unreadBytes = 0;
  #wakeReader?: () => void;
  #ended = false;
  #scene = "";

  constructor(socket: WebSocket) {
    this.#socket = socket;
  }

  async read(): Promise<Uint8Array | undefined> {
    while (this.#unread.length === 0 && !this.#ended) {
      await new Promise<void>((resolve) => this.#wakeReader = resolve);
    }
    const bytes = this.#unread.shift();
    this.#unreadBytes -= bytes?.length ?? 0;
    return bytes;
  }

  async write(bytes: Uint8Array): Promise<void> {
    if (this.#isOpen) this.#socket.send(bytes.slice());
    while (this.#isBehind) await new Promise<void>((resolve) => SYSTEM_CLOCK.after(DRAIN_POLL, resolve));
  }

  setScene(scene: Scene): void {
    const text = JSON.stringify(scene);
    if (text !== this.#scene) this.tell({ type: "scene", scene });
    this.#scene = text;
  }

  open(listener: (event: ConnectionEvent) => void): void {
    this.#listener = listener;
  }

  close(): void {
    this.#listener = undefined;
  }

  tell(message: HostMessage): void {
    if (this.#isOpen && !(message.type === "pong" && this.#isBehind)) {
      this.#socket.send(JSON.stringify(message));
    }
  }

  /** Leaves a sentence on the screen, whatever was running there. */
  sayLast(sentence: string): void {
    this.write(new TextEncoder().encode(`${this.size.width > 0 ? RESCUE : ""}${sentence}\r\n`));
  }

  receive(bytes: Uint8Array): void {
    if (bytes.length === 0 || this.#unreadBytes + bytes.length > MOST_UNREAD) return;
    this.#unread.push(bytes);
    this.#unreadBytes += bytes.length;
    this.#wakeReader?.();
  }

  resize(size: Size): void {
    this.size = size;
    this.#listener?.({ type: "resized" });
  }

  /** The page has gone. */
  hangUp(): void {
    this.#ended = true;
    this.#listener?.({ type: "ended", code: HANGUP_CODE });
    this.#wakeReader?.();
  }

  get #isOpen(): boolean {
    return !this.#ended && this.#socket.readyState === WebSocket.OPEN;
  }

  get #isBehind(): boolean {
    return this.#isOpen && this.#socket.bufferedAmount > MOST_UNSENT;
  }
}
