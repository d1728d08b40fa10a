import { causeOf } from "../base/files.ts";
import { byteLength, sizeText } from "../base/size_text.ts";
import type { Entry, RunHeader } from "../engine/run/log.ts";
import { BadLine, countBrackets, MAX_RUN_BYTES, parseEntry, parseHeader } from "./run_format.ts";

/** Turns a run into lines, and refuses whatever the reader would, so that all that is stored opens again. */
export class LineEncoder {
  readonly #header: RunHeader;
  #size: number;
  #brackets: number;

  /** `stored` is the part of the run that is already written, and its size in bytes. */
  constructor(
    header: RunHeader,
    stored: { entries: readonly Entry[]; size: number } = { entries: [], size: 0 },
  ) {
    this.#header = header;
    this.#size = stored.size;
    this.#brackets = stored.entries.reduce((count, entry) => countBrackets(count, JSON.stringify(entry)), 0);
  }

  /** The bytes that the run has with all lines so far. */
  get size(): number {
    return this.#size;
  }

  /** An entry's line, after the header's if it is the first. Throws `BadLine`, with the end of a sentence. */
  encode(entry: Entry): string {
    let part = "header";
    try {
      const header = this.#size === 0 ? `${JSON.stringify(this.#header)}\n` : "";
      if (header) parseHeader(header.trimEnd());
      part = "next entry";
      const line = JSON.stringify(entry);
      parseEntry(line, this.#header.ttycade);
      this.#brackets = countBrackets(this.#brackets, line);
      const size = this.#size + byteLength(header) + byteLength(line) + 1;
      if (size > MAX_RUN_BYTES) {
        throw new BadLine(`the run has reached the limit of ${sizeText(MAX_RUN_BYTES)}`);
      }
      this.#size = size;
      return `${header}${line}\n`;
    } catch (error) {
      throw new BadLine(`its ${part} cannot be stored (${causeOf(error)}).`);
    }
  }
}
