import { writeOutput } from "./stdio.ts";

/** Keeps asynchronous writes to standard output in order. */
export class OutputQueue {
  #last?: Promise<void>;
  readonly #onBroken: () => void;

  constructor(onBroken: () => void) {
    this.#onBroken = onBroken;
  }

  /** Settles once these bytes and all before them are out, or cannot be. */
  write(bytes: Uint8Array): Promise<void> {
    const written = (this.#last ? this.#last.then(() => this.#writeAll(bytes)) : this.#writeAll(bytes)).then(
      () => {
        if (this.#last === written) this.#last = undefined;
      },
    );
    return this.#last = written;
  }

  #writeAll(bytes: Uint8Array): Promise<void> {
    return writeOutput(bytes).catch(this.#onBroken);
  }
}
