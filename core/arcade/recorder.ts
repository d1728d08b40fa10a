import type { Entry, Recording, RunHeader } from "../engine/run/log.ts";
import { RunWriter } from "../store/files/run_writer.ts";

/**
 * Keeps a game that is being played in a file. A result is a score, and undoing it must not lose that: so a
 * finished run's file is left alone, and a game that goes on from there does so in a copy.
 */
export class Keeper {
  readonly #data: string;
  #header!: RunHeader;
  #writer!: RunWriter;
  /** All entries so far, in a game that has undo. */
  #history?: Entry[];
  /** The file ends in a result, and what has happened since is not in it. */
  #finished = false;
  #problem?: string;
  readonly noteProblem = (message: string): void => void (this.#problem = message);

  constructor(data: string) {
    this.#data = data;
  }

  /** The id of the file, unless saving has failed or there was nothing to save. */
  get savedId(): string | undefined {
    return this.#writer.saved ? this.#writer.id : undefined;
  }

  /** Starts a new file with some entries. */
  begin(header: RunHeader, entries: Entry[], undoable = false): void {
    const writer = new RunWriter(this.#data, header, this.noteProblem);
    writer.appendAll(entries);
    this.adopt(writer, { header, entries }, undoable);
  }

  /** Goes on in a file that holds a recording. */
  adopt(writer: RunWriter, { header, entries }: Recording, undoable = false): void {
    this.#writer = writer;
    this.#header = header;
    this.#history = undoable ? [...entries] : undefined;
    this.#finished = entries.at(-1)?.result !== undefined;
  }

  append(entry: Entry): void {
    this.#history?.push(entry);
    if (!this.#finished) {
      this.#writer.append(entry);
      this.#finished = entry.result !== undefined;
    } else if (entry.move !== undefined) this.#fork();
  }

  /** Returns, once, why saving has failed. */
  takeProblem(): string | undefined {
    const problem = this.#problem;
    this.#problem = undefined;
    return problem;
  }

  close(): void {
    // A result that was undone and not redone leaves a game to come back to.
    if (this.#finished && this.#history && !this.#history.at(-1)!.result) this.#fork();
    this.#writer.close();
  }

  #fork(): void {
    this.#writer.close();
    this.begin(this.#header, this.#history!, true);
  }
}
