/** Writes to standard output in order, without ever blocking the thread on a stalled terminal. */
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

  async #writeAll(bytes: Uint8Array): Promise<void> {
    try {
      for (let done = 0; done < bytes.length;) done += await Deno.stdout.write(bytes.subarray(done));
    } catch {
      this.#onBroken();
    }
  }
}
