import { createEmulator, EmulatedScreen } from "./emulator.ts";

/**
 * A Connection in memory, with an emulator at the other end that answers queries as a real terminal does.
 * Give it to `new Terminal(connection, clock)`, type with `send`, and read `lines` or wait with `sees`.
 */
export class MemoryConnection extends EmulatedScreen {
  isOpen = false;
  #listener = () => {};
  #input = [];
  #wakeReader = () => {};
  #hungUp = false;
  #stall;

  constructor({ columns = 80, rows = 24, env = {}, answers = true } = {}) {
    super(createEmulator(columns, rows));
    this.size = { width: columns, height: rows };
    this.env = (name) => ({ TERM: "xterm-256color", LANG: "C.UTF-8", ...env })[name];
    if (answers) this.emulator.onData((answer) => this.type(answer));
  }

  open(listener) {
    this.#listener = listener;
    this.isOpen = true;
  }

  close() {
    this.isOpen = false;
  }

  async read() {
    while (this.#input.length === 0 && !this.#hungUp) await new Promise((wake) => this.#wakeReader = wake);
    return this.#input.shift();
  }

  /** Settles once the emulator shows the bytes. */
  async write(bytes) {
    await this.#stall?.promise;
    if (!this.#hungUp) await this.receive(new TextDecoder().decode(bytes));
  }

  type(text) {
    if (!this.#hungUp) this.#input.push(new TextEncoder().encode(text));
    this.#wakeReader();
  }

  resize(columns, rows) {
    this.emulator.resize(Math.max(2, columns), Math.max(1, rows));
    this.size = { width: columns, height: rows };
    this.emit({ type: "resized" });
  }

  emit(event) {
    this.#listener(event);
  }

  /** Stops taking output, until `unstall`. */
  stall() {
    this.#stall = Promise.withResolvers();
  }

  unstall() {
    this.#stall?.resolve();
  }

  /** The player's side goes away. */
  hangUp() {
    this.#hungUp = true;
    this.unstall();
    this.#wakeReader();
  }

  [Symbol.dispose]() {
    this.hangUp();
  }
}
