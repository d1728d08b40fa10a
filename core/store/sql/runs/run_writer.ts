import { Buffer } from "node:buffer";
import { COUNTERS } from "../../../base/counters.ts";
import { Failure, messageOf } from "../../../base/errors.ts";
import { secretText } from "../../../base/random_text.ts";
import type { Entry, Recording } from "../../../engine/run/log.ts";
import { newRunId } from "../../files/run_folder.ts";
import { LineEncoder } from "../../line_encoder.ts";
import { leaderboardKey, type RunWriter, type SaveFailureListener } from "../../run_store.ts";
import { type RunSummary, summarize } from "../../run_summary.ts";
import { storageFull } from "../accounts/accounts.ts";
import { type BulkTransaction, DatabaseFailure } from "../database.ts";
import { addParts, type Append } from "./appends.ts";
import type { GroupCommit, GroupMember } from "./group_commit.ts";
import { noteProgress } from "./progress.ts";
import * as rows from "./run_rows.ts";
import { rerank } from "./scores.ts";

export interface WriterContext {
  commits: GroupCommit<SqlRunWriter>;
  maxStoredBytes: number;
  /** The id of this process. */
  node: string;
}

/** What was waiting when a write began. More may come before it is committed. */
interface Batch {
  lines: string;
  /** In bytes. */
  size: number;
  summary: RunSummary;
  closing: boolean;
}

const TAKEN_OVER = "it is now played elsewhere.";
const REMOVED = "it has been removed.";
const REFUSED = "the arcade's database refuses it; tell the operator.";

export class SqlRunWriter implements RunWriter, GroupMember {
  id = newRunId();
  readonly #hold: rows.Hold;
  readonly #context: WriterContext;
  readonly #owner: rows.Owner;
  readonly #encoder: LineEncoder;
  readonly #onFailure: SaveFailureListener;
  /** Of all entries so far, committed or not. */
  #summary: RunSummary;
  #pending = "";
  #storedBytes = 0;
  #storedResult = false;
  /** Its id was free once, so a run of that id is this one, even if that commit seemed to fail. */
  #ownsId = false;
  /** As this writer's last commit found it. */
  #lastRow?: rows.HeldRun;
  /** The run's row may name this node, which keeps others from resuming it. */
  #held = false;
  /** Why nothing more can be taken: a log with a gap would be worthless. */
  #refusal?: string;
  #metOutage = false;
  #closed = false;
  #nextCommit?: PromiseWithResolvers<void>;

  /** With `stored`, it goes on with a run that `holder` has taken. Otherwise it begins one with the entries. */
  constructor(
    context: WriterContext,
    owner: rows.Owner,
    { header, entries }: Recording,
    onFailure: SaveFailureListener,
    stored?: { id: string; holder: string; bytes: number },
  ) {
    this.#context = context;
    this.#owner = owner;
    this.#onFailure = onFailure;
    this.#hold = { holder: stored?.holder ?? secretText(16), node: context.node };
    this.#summary = summarize("", { header, entries: stored ? entries : [] });
    this.#encoder = new LineEncoder(header, stored && { entries, size: stored.bytes });
    if (stored) {
      [this.id, this.#storedBytes] = [stored.id, stored.bytes];
      this.#storedResult = this.#summary.result !== undefined;
      this.#held = this.#ownsId = true;
    } else {
      // People have seen what a table dealt them, so it is stored before any move, with a heartbeat.
      for (const entry of "seats" in owner && entries.length === 0 ? [{ t: 0 }] : entries) this.append(entry);
    }
  }

  get saved(): boolean {
    return this.#storedBytes > 0 && this.#pending.length === 0 && this.#refusal === undefined;
  }

  /** It has lines that wait for a database which has failed, or does not answer. */
  get retrying(): boolean {
    return this.#hasLines && (this.#metOutage || this.#context.commits.silent);
  }

  /** Stands for the leaderboard that its next write locks, if there is one. */
  get lockOrder(): string {
    return this.#changesResult ? leaderboardKey(this.#summary) : "";
  }

  append(entry: Entry): void {
    if (this.#closed || this.#refusal !== undefined) return;
    try {
      this.#pending += this.#encoder.encode(entry);
    } catch (error) {
      return this.#refuse(messageOf(error));
    }
    const helped = entry.do === "undo" || entry.do === "hint" ? entry.do : undefined;
    const run = helped ? rows.withMark(this.#summary, helped) : this.#summary;
    const moves = run.moves + Number(entry.move !== undefined);
    this.#summary = { ...run, time: entry.t, moves, result: entry.result };
    if (this.#hasWork) this.#context.commits.soon(this);
  }

  flush(): Promise<void> {
    return this.#hasWork ? this.#context.commits.now(this) : Promise.resolve();
  }

  /** Like `flush`, but it outlasts a database that fails. It rejects if the run has been taken over. */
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

  /** The usual write, which can share its statements with others: more lines for a run that goes on. */
  routineWrite(): { append: Append; confirm(): void } | undefined {
    const row = this.#lastRow;
    if (!row || !this.#hasLines || this.#closed || this.#changesResult) return undefined;
    const batch = this.#batch();
    const append = {
      run: this.id,
      position: this.#storedBytes,
      size: batch.size,
      lines: batch.lines,
      summary: JSON.stringify(rows.withStoredMarks({ ...batch.summary, id: this.id }, row)),
      holder: this.#hold.holder,
      seedKnown: row.seed_known,
      account: this.#account,
    };
    return { append, confirm: () => this.#confirm(batch, row) };
  }

  /** Writes whatever is waiting, however the run's row has changed. Gives what to do once that is committed. */
  async write(tx: BulkTransaction): Promise<() => void> {
    if (!this.#hasWork) return () => {};
    const batch = this.#batch();
    const outcome = this.#hasLines ? await this.#writeLines(tx, batch) : undefined;
    // The holder stays, so that this write is known for its own if it has to be tried again.
    if (batch.closing) {
      await tx.run("UPDATE runs SET node = NULL WHERE id = ? AND holder = ?", this.id, this.#hold.holder);
    }
    return () => {
      if (typeof outcome === "string") this.#dropPending(outcome);
      else if (outcome) this.#confirm(batch, outcome);
      if (batch.closing) this.#held = false;
    };
  }

  noteOutage(): void {
    this.#metOutage = true;
  }

  giveUp(): boolean {
    // What is stored of the run can be resumed, so it is still let go of, unless that is what has failed.
    if (this.#hasLines) this.#dropPending(REFUSED);
    else this.#held = false;
    return this.#hasWork;
  }

  get #account(): string | undefined {
    return "account" in this.#owner ? this.#owner.account : undefined;
  }

  get #hasLines(): boolean {
    return this.#pending.length > 0 && (this.#summary.moves > 0 || "seats" in this.#owner);
  }

  get #hasWork(): boolean {
    return this.#hasLines || (this.#closed && this.#held);
  }

  get #changesResult(): boolean {
    return this.#summary.result !== undefined || this.#storedResult;
  }

  #batch(): Batch {
    const size = this.#encoder.size - this.#storedBytes;
    return { lines: this.#pending, size, summary: this.#summary, closing: this.#closed };
  }

  /** Stores lines and gives the run's row as it found it, or stores nothing and gives the reason. */
  async #writeLines(tx: BulkTransaction, batch: Batch): Promise<rows.HeldRun | string> {
    const [owner, { node, maxStoredBytes }] = [this.#owner, this.#context];
    let row = this.#ownsId ? await rows.lockRun(tx, this.id, this.#hold) : undefined;
    if (!row && this.#ownsId) {
      const other = await tx.first<rows.Hold>("SELECT holder FROM runs WHERE id = ?", this.id);
      if (other && other.holder !== this.#hold.holder) return TAKEN_OVER;
      if (this.#storedBytes > 0) return REMOVED;
    }
    if (!row && !await rows.lockTable(tx, owner, node)) return TAKEN_OVER;
    // A commit whose answer was lost has stored some of the lines. A standby that took over may lack earlier ones.
    const alreadyStored = (row?.bytes ?? 0) - this.#storedBytes;
    if (alreadyStored < 0) return TAKEN_OVER;
    const size = batch.size - alreadyStored;
    if (row && size === 0) return row;

    if ("account" in owner) {
      const used = await rows.lockAccount(tx, owner.account);
      if (used === undefined) return "your account has been removed.";
      if (maxStoredBytes > 0 && used + size > maxStoredBytes) return storageFull(maxStoredBytes);
    }
    row ??= await this.#insert(tx, batch.summary);
    const { id } = this;
    const run = rows.withStoredMarks({ ...batch.summary, id }, row);
    await rows.updateRun(tx, run, row.bytes + size);
    const lines = Buffer.from(batch.lines).toString("utf8", alreadyStored);
    await addParts(tx, [{ run: id, position: row.bytes, size, lines, account: this.#account }]);
    if (!this.#lastRow || batch.closing || run.result) await rows.putFirst(tx, id);
    if (run.result || this.#storedResult) {
      await noteProgress(tx, run);
      await rerank(tx, id);
    }
    return row;
  }

  async #insert(tx: BulkTransaction, summary: RunSummary): Promise<rows.HeldRun> {
    for (;; this.id = newRunId()) {
      const row = await rows.insertRun(tx, { ...summary, id: this.id }, this.#owner, this.#hold);
      if (!row && this.#ownsId) throw new DatabaseFailure("an earlier write has only just arrived");
      if (!row) continue;
      this.#held = this.#ownsId = true;
      return row;
    }
  }

  #confirm({ lines, size, summary }: Batch, row: rows.HeldRun): void {
    this.#pending = this.#pending.slice(lines.length);
    this.#storedBytes += size;
    COUNTERS.storedBytes += size;
    this.#storedResult = summary.result !== undefined;
    this.#lastRow = row;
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
