import type { Log } from "../../server/log.ts";
import { writeOutput } from "../../terminal/local/stdio.ts";
import { printableJson } from "../output.ts";

/** If nobody reads the log, this much of it waits, and the rest is dropped. The players play on. */
const MAX_UNWRITTEN = 1 << 20;

/** A log on standard output, one line an event. Text is quoted, so that no name can forge a line or a field. */
export class LogLines {
  readonly #begun = Promise.withResolvers<void>();
  /** Settles once all lines so far are written, or cannot be. */
  written = this.#begun.promise;
  readonly #json: boolean;
  readonly #write: typeof writeOutput;
  #unwritten = 0;

  constructor(json: boolean, write = writeOutput) {
    this.#write = write;
    this.#json = json;
  }

  /** Lines wait until this is called, since the ports must come first. */
  begin(): void {
    this.#begun.resolve();
  }

  readonly log: Log = (event, fields) => {
    if (this.#unwritten > MAX_UNWRITTEN) return;
    const time = new Date().toISOString();
    const pairs = Object.entries(fields).filter(([, value]) => value !== undefined);
    const line = this.#json
      ? printableJson({ time, event, ...fields })
      : [time, event, ...pairs.map(([name, value]) => `${name}=${printableJson(value)}`)].join(" ");
    const bytes = new TextEncoder().encode(`${line}\n`);
    this.#unwritten += bytes.length;
    this.written = this.written.then(() => this.#write(bytes)).catch(() => {})
      .then(() => void (this.#unwritten -= bytes.length));
  };
}
