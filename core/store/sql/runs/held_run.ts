// A run's rows, as the one writer that holds it knows them.
import { Buffer } from "node:buffer";
import { COUNTERS } from "../../../base/counters.ts";
import { secretText } from "../../../base/random_text.ts";
import { newRunId } from "../../run_id.ts";
import { leaderboardKey } from "../../run_store.ts";
import type { RunSummary } from "../../run_summary.ts";
import { storageFull } from "../accounts/accounts.ts";
import { type BulkTransaction, DatabaseFailure, type Transaction } from "../database.ts";
import { addParts, type Append, type WriteRules } from "./appends.ts";
import { noteProgress } from "./progress.ts";
import * as rows from "./run_rows.ts";
import { rerank } from "./scores.ts";

export const TAKEN_OVER = "it is now played elsewhere.";

/** The lines that were waiting when a write began. */
export interface Batch {
  lines: string;
  /** The bytes that the run has with them. */
  end: number;
  summary: RunSummary;
  /** No more will come. */
  closing: boolean;
}

/** A stored run that `holder` has taken. */
export interface TakenRun {
  id: string;
  holder: string;
  bytes: number;
  finished: boolean;
}

export class HeldRun {
  id: string;
  /** How many bytes are known to be committed. */
  bytes: number;
  /** The row may name this node, which keeps others from resuming the run. */
  inPlay: boolean;
  readonly #rules: WriteRules;
  readonly #owner: rows.Owner;
  readonly #account?: string;
  readonly #hold: rows.Hold;
  #finished: boolean;
  /** Its id was free once, so a run of that id is this one, even if that commit seemed to fail. */
  #ownsId: boolean;
  /** As the last commit found it. */
  #lastRow?: rows.LockedRow;

  constructor(rules: WriteRules, owner: rows.Owner, taken?: TakenRun) {
    this.#rules = rules;
    this.#owner = owner;
    this.#account = "account" in owner ? owner.account : undefined;
    this.#hold = { holder: taken?.holder ?? secretText(16), node: rules.node };
    this.id = taken?.id ?? newRunId();
    this.bytes = taken?.bytes ?? 0;
    this.#finished = taken?.finished ?? false;
    this.inPlay = this.#ownsId = taken !== undefined;
  }

  /** Stands for the leaderboard that a write with this summary locks. It is empty if there is none. */
  lockOrder(summary: RunSummary): string {
    return this.#changesScore(summary) ? leaderboardKey(summary) : "";
  }

  /** The batch as an append that others can share statements with, if it is only more lines of a run that goes on. */
  asAppend({ lines, end, summary, closing }: Batch): Append | undefined {
    const { id, bytes: position } = this;
    const row = this.#lastRow;
    if (!row || closing || this.#changesScore(summary)) return undefined;
    return {
      run: id,
      position,
      size: end - position,
      lines,
      account: this.#account,
      summary: JSON.stringify(rows.withStoredMarks({ ...summary, id }, row)),
      holder: this.#hold.holder,
      seedKnown: row.seed_known,
    };
  }

  /** Stores any batch, and gives the run's row as it found it. Or it stores nothing, and gives the reason. */
  async write(tx: BulkTransaction, batch: Batch): Promise<rows.LockedRow | string> {
    const [account, { node, maxStoredBytes }] = [this.#account, this.#rules];
    let row = this.#ownsId ? await rows.lockRun(tx, this.id, this.#hold) : undefined;
    if (!row && this.#ownsId) {
      const other = await tx.first<rows.Hold>("SELECT holder FROM runs WHERE id = ?", this.id);
      if (other && other.holder !== this.#hold.holder) return TAKEN_OVER;
      if (this.bytes > 0) return "it has been removed.";
    }
    if (!row && !await rows.lockTable(tx, this.#owner, node)) return TAKEN_OVER;
    // A commit whose answer was lost has stored some of the lines. A standby that took over may lack earlier ones.
    const position = row?.bytes ?? 0;
    if (position < this.bytes) return TAKEN_OVER;
    const size = batch.end - position;
    if (row && size === 0) return row;

    if (account !== undefined) {
      const used = await rows.lockAccount(tx, account);
      if (used === undefined) return "your account has been removed.";
      if (maxStoredBytes > 0 && used + size > maxStoredBytes) return storageFull(maxStoredBytes);
    }
    row ??= await this.#insert(tx, batch.summary);
    const { id } = this;
    const run = rows.withStoredMarks({ ...batch.summary, id }, row);
    await rows.updateRun(tx, run, batch.end);
    const lines = Buffer.from(batch.lines).toString("utf8", position - this.bytes);
    await addParts(tx, [{ run: id, position, size, lines, account }]);
    if (!this.#lastRow || batch.closing || run.result) await rows.putFirst(tx, id);
    if (this.#changesScore(run)) {
      await noteProgress(tx, run);
      await rerank(tx, id);
    }
    return row;
  }

  /** The holder stays, so that a write is known for this one's own if it has to be tried again. */
  async release(tx: Transaction): Promise<void> {
    await tx.run("UPDATE runs SET node = NULL WHERE id = ? AND holder = ?", this.id, this.#hold.holder);
  }

  /** Takes note that a batch is committed. `row` is what `write` gave, if it was not an append. */
  confirm({ end, summary }: Batch, row = this.#lastRow): void {
    COUNTERS.storedBytes += end - this.bytes;
    this.bytes = end;
    this.#finished = summary.result !== undefined;
    this.#lastRow = row;
  }

  #changesScore({ result }: RunSummary): boolean {
    return result !== undefined || this.#finished;
  }

  async #insert(tx: Transaction, summary: RunSummary): Promise<rows.LockedRow> {
    for (;; this.id = newRunId()) {
      const row = await rows.insertRun(tx, { ...summary, id: this.id }, this.#owner, this.#hold);
      if (!row && this.#ownsId) throw new DatabaseFailure("an earlier write has only just arrived");
      if (!row) continue;
      this.inPlay = this.#ownsId = true;
      return row;
    }
  }
}
