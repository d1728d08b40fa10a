import { CELL_WORDS } from "../sdk/cells.ts";
import { CANVAS, MESSAGE_BYTES } from "./limits.ts";

// The words at the start of the shared memory.
const TURN = 0;
const CLOSED = 1;
const INTERRUPTED = 2;
const TEXT_LENGTH = 3;
const CONTROL_WORDS = 4;

const CELLS_AT = CONTROL_WORDS * 4;
const CELL_BYTES = CANVAS.width * CANVAS.height * CELL_WORDS * 4;
const TEXT_AT = CELLS_AT + CELL_BYTES;
// A reply also carries logs and a fault.
const TEXT_BYTES = 2 * MESSAGE_BYTES;

const SIDES = { host: 0, worker: 1 };
type Side = keyof typeof SIDES;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Memory that the host and the worker take turns at. The one whose turn it is not sleeps. */
export class Channel {
  readonly memory: SharedArrayBuffer;
  /** The words of the last picture drawn. */
  readonly cells: Int32Array;
  readonly #side: number;
  readonly #control: Int32Array;
  readonly #text: Uint8Array;

  /** Pages that are never touched cost nothing, so the size is generous. */
  constructor(side: Side, memory = new SharedArrayBuffer(TEXT_AT + TEXT_BYTES)) {
    this.memory = memory;
    this.#side = SIDES[side];
    this.#control = new Int32Array(memory, 0, CONTROL_WORDS);
    this.cells = new Int32Array(memory, CELLS_AT, CELL_BYTES / 4);
    this.#text = new Uint8Array(memory, TEXT_AT);
  }

  get closed(): boolean {
    return Atomics.load(this.#control, CLOSED) === 1;
  }

  /** The host has run out of patience. It never regains it. */
  get interrupted(): boolean {
    return Atomics.load(this.#control, INTERRUPTED) === 1;
  }

  /** Leaves a message and hands over the turn. Returns false, and keeps the turn, if it is too long. */
  send(text: string): boolean {
    const bytes = encoder.encode(text);
    if (bytes.length > TEXT_BYTES) return false;
    this.#text.set(bytes);
    this.#control[TEXT_LENGTH] = bytes.length;
    this.#handOver();
    return true;
  }

  /** Sleeps until it is this side's turn. Returns false if `milliseconds` pass first. */
  wait(milliseconds = Infinity): boolean {
    const theirs = 1 - this.#side;
    // The notice of an earlier turn can arrive late, so being woken proves nothing.
    while (Atomics.load(this.#control, TURN) === theirs && !this.closed) {
      if (Atomics.wait(this.#control, TURN, theirs, milliseconds) === "timed-out") return false;
    }
    return true;
  }

  receive(): string {
    return decoder.decode(this.#text.slice(0, this.#control[TEXT_LENGTH]));
  }

  interrupt(): void {
    Atomics.store(this.#control, INTERRUPTED, 1);
  }

  close(): void {
    Atomics.store(this.#control, CLOSED, 1);
    this.#handOver();
  }

  #handOver(): void {
    Atomics.store(this.#control, TURN, 1 - this.#side);
    Atomics.notify(this.#control, TURN);
  }
}
