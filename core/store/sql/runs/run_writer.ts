// Keeps a run's lines until a commit has taken them, and tells its match how saving stands.
import { Failure, messageOf } from "../../../base/errors.ts";
import type { Entry, Recording } from "../../../engine/run/log.ts";
import { LineEncoder } from "../../line_encoder.ts";
import type { RunWriter, SaveFailureListener } from "../../run_store.ts";
import { type RunSummary, summarize } from "../../run_summary.ts";
import type { BulkTransaction } from "../database.ts";
import type { Append, WriteRules } from "./appends.ts";
import type { GroupCommit, GroupMember } from "./group_commit.ts";
import { type Batch, HeldRun, TAKEN_OVER, type TakenRun } from "./held_run.ts";
import { type LockedRow, type Owner, withMark } from "./run_rows.ts";

export interface WriterContext extends WriteRules {
  commits: GroupCommit<SqlRunWriter>;
}

export class SqlRunWriter implements RunWriter, GroupMember {
  readonly #commits: GroupCommit<SqlRunWriter>;
  readonly #run: HeldRun;
  readonly #atTable: boolean;
  readonly #encoder: LineEncoder;
  readonly #onFailure: SaveFailureListener;
  /** Of all entries so far, committed or not. */
  #summary: RunSummary;
  #pending = "";
  /** Why nothing more can be taken: a log with a gap would be worthless. */
  #refusal?: string;
  #metOutage = false;
  #closed = false;
  #nextCommit?: PromiseWithResolvers<void>;

  /** It goes on with a run that has been `taken`, or else begins one with the entries. */
  constructor(
    context: WriterContext,
    owner: Owner,
    { header, entries }: Recording,
    onFailure: SaveFailureListener,
    taken?: TakenRun,
  ) {
    this.#commits = context.commits;
    this.#run = new HeldRun(context, owner, taken);
    this.#atTable = "seats" in owner;
    this.#onFailure = onFailure;
    this.#summary = summarize("", { header, entries: taken ? entries : [] });
    this.#encoder = new LineEncoder(header, taken && { entries, size: taken.bytes });
    if (taken) return;
    // People have seen what a table dealt them, so it is stored before any move, with a heartbeat.
    for (const entry of this.#atTable && entries.length === 0 ? [{ t: 0 }] : entries) this.append(entry);
  }

  get id(): string {
    return this.#run.id;
  }

  get saved(): boolean {
    return this.stored && this.#pending === "";
  }

  get stored(): boolean {
    return this.#run.bytes > 0 && this.#refusal === undefined;
  }

  /** It has lines that wait for a database which has failed, or does not answer. */
  get retrying(): boolean {
    return this.#hasLines && (this.#metOutage || this.#commits.silent);
  }

  get lockOrder(): string {
    return this.#run.lockOrder(this.#summary);
  }

  append(entry: Entry): void {
    if (this.#closed || this.#refusal !== undefined) return;
    try {
      this.#pending += this.#encoder.encode(entry);
    } catch (error) {
      return this.#refuse(messageOf(error));
    }
    const run = entry.do === "undo" || entry.do === "hint"
      ? withMark(this.#summary, entry.do)
      : this.#summary;
    const moves = run.moves + Number(entry.move !== undefined);
    this.#summary = { ...run, time: entry.t, moves, result: entry.result };
    if (this.#hasWork) this.#commits.soon(this);
  }

  flush(): Promise<void> {
    return this.#hasWork ? this.#commits.now(this) : Promise.resolve();
  }

  /** Like `flush`, but it outlasts an outage. It rejects if the run has been taken over. */
  async committed(): Promise<void> {
    while (this.#hasLines) {
      const { promise } = this.#nextCommit ??= Promise.withResolvers();
      this.flush();
      await promise;
    }
    if (this.#refusal === TAKEN_OVER) {
      throw new Failure("This game was resumed in another window: go on there.");
    }
  }

  close(): Promise<void> {
    this.#closed = true;
    return this.flush();
  }

  /** What is waiting, if it can share statements with others, and what to do once that is committed. */
  routineWrite(): { append: Append; confirm(): void } | undefined {
    const batch = this.#batch();
    const append = this.#hasLines ? this.#run.asAppend(batch) : undefined;
    return append && { append, confirm: () => this.#confirm(batch) };
  }

  /** Writes whatever is waiting, and gives what to do once that is committed. */
  async write(tx: BulkTransaction): Promise<() => void> {
    if (!this.#hasWork) return () => {};
    const batch = this.#batch();
    const outcome = this.#hasLines ? await this.#run.write(tx, batch) : undefined;
    if (batch.closing) await this.#run.release(tx);
    return () => {
      if (typeof outcome === "string") this.#dropPending(outcome);
      else if (outcome) this.#confirm(batch, outcome);
      if (batch.closing) this.#run.inPlay = false;
    };
  }

  noteOutage(): void {
    this.#metOutage = true;
  }

  giveUp(): boolean {
    // What is stored of the run can be resumed, so it is still released, unless that is what has failed.
    if (this.#hasLines) this.#dropPending("the arcade's database refuses it; tell the operator.");
    else this.#run.inPlay = false;
    return this.#hasWork;
  }

  get #hasLines(): boolean {
    return this.#pending !== "" && (this.#summary.moves > 0 || this.#atTable);
  }

  get #hasWork(): boolean {
    return this.#hasLines || (this.#closed && this.#run.inPlay);
  }

  #batch(): Batch {
    return { lines: this.#pending, end: this.#encoder.size, summary: this.#summary, closing: this.#closed };
  }

  #confirm(batch: Batch, row?: LockedRow): void {
    this.#pending = this.#pending.slice(batch.lines.length);
    this.#run.confirm(batch, row);
    this.#endWait();
  }

  #dropPending(reason: string): void {
    this.#pending = "";
    this.#refuse(reason);
    this.#endWait();
  }

  #endWait(): void {
    this.#metOutage = false;
    this.#nextCommit?.resolve();
    this.#nextCommit = undefined;
  }

  #refuse(reason: string): void {
    if (this.#refusal !== undefined) return;
    this.#refusal = reason;
    this.#onFailure(`This run is not being saved: ${reason}`);
  }
}
