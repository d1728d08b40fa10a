import type { Entry, Recording, RunHeader } from "../engine/run/log.ts";
import type { RunLog } from "../engine/match/saving.ts";
import type { RunStore, RunWriter } from "../store/run_store.ts";

/** A host's writer tries again when its database fails. */
type Writer = RunWriter & Pick<RunLog, "committed" | "retrying">;

/**
 * Saves a run as it is played. A result is a score, and undoing it must not lose that: so a finished run is
 * left alone, and a game that goes on from there does so in a copy.
 */
export class Recorder implements RunLog {
  readonly #store: RunStore;
  #header!: RunHeader;
  #writer!: Writer;
  /** Settles once the writers that this one has replaced are closed. */
  #retired?: Promise<unknown>;
  /** All entries so far, in a game that has undo. */
  #history?: Entry[];
  /** The stored run ends in a result, and what has happened since is not in it. */
  #finished = false;
  #problem?: string;
  /** The listener to give to `RunStore.reopen`, for a writer that is to be adopted. */
  readonly noteProblem = (message: string): void => void (this.#problem = message);

  constructor(store: RunStore) {
    this.#store = store;
  }

  /** The id of the stored run, unless saving has failed or there was nothing to save. */
  get savedId(): string | undefined {
    return this.#writer.saved ? this.#writer.id : undefined;
  }

  get storedId(): string | undefined {
    return this.#writer.stored ? this.#writer.id : undefined;
  }

  get retrying(): boolean {
    return this.#writer.retrying ?? false;
  }

  /** Starts a new run with some entries. */
  begin(header: RunHeader, entries: Entry[], undoable = false): void {
    this.adopt(this.#store.create(header, this.noteProblem, entries), { header, entries }, undoable);
  }

  /** Goes on with a run that is stored. */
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

  /** Settles once all entries so far are committed or have failed. It never rejects. */
  flush(): Promise<void> {
    return this.#writer.flush();
  }

  committed(): Promise<void> | undefined {
    return this.#writer.committed?.();
  }

  /** Returns, once, why saving has failed. */
  takeProblem(): string | undefined {
    const problem = this.#problem;
    this.#problem = undefined;
    return problem;
  }

  async close(): Promise<void> {
    // A result that was undone and not redone leaves a game to come back to.
    if (this.#finished && this.#history && !this.#history.at(-1)!.result) this.#fork();
    await Promise.all([this.#retired, this.#writer.close()]);
  }

  #fork(): void {
    this.#retired = Promise.all([this.#retired, this.#writer.close()]);
    this.begin(this.#header, this.#history!, true);
  }
}
