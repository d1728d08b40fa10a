// The statements that a `HeldRun` is made of. They are `concurrent` work, which locks a row before relying on it.
import { type Mark, MARKS } from "../../../engine/run/log.ts";
import { isByPerson, type RunSummary } from "../../run_summary.ts";
import { insert, type Transaction } from "../database.ts";
import { hasAttempted } from "./progress.ts";

/** The right to write to a run or a table. Whoever takes one over gives it another holder. */
export interface Hold {
  holder: string;
  node: string;
}

/** Whose a run is: one account's, or a table's, with the account in each seat that has one. */
export type Owner =
  | { account: string }
  | { seats: readonly (string | null | undefined)[]; table?: { code: string; holder: string } };

export type LockedRow = Record<"bytes" | "seed_known" | "practice", number>;

export function withMark(run: RunSummary, added: Mark): RunSummary {
  return { ...run, marks: MARKS.filter((mark) => mark === added || run.marks.includes(mark)) };
}

/** Adds the marks that only the database knows of. */
export function withStoredMarks(run: RunSummary, row: LockedRow): RunSummary {
  if (row.seed_known) run = withMark(run, "seed");
  return row.practice ? withMark(run, "practice") : run;
}

/** The fence: locks a run's row, unless the run has another holder by now. */
export function lockRun(tx: Transaction, id: string, { holder, node }: Hold): Promise<LockedRow | undefined> {
  const sql = "UPDATE runs SET node = ? WHERE id = ? AND holder = ? RETURNING bytes, seed_known, practice";
  return tx.first(sql, node, id, holder);
}

/** The same for the table that a new run is for, if there is one. */
export async function lockTable(tx: Transaction, owner: Owner, node: string): Promise<boolean> {
  if (!("seats" in owner && owner.table)) return true;
  const { code, holder } = owner.table;
  return await tx.run("UPDATE game_tables SET node = ? WHERE code = ? AND holder = ?", node, code, holder) >
    0;
}

/** Locks an account's row, and gives how many bytes it stores, unless it is gone. */
export async function lockAccount(tx: Transaction, id: string): Promise<number | undefined> {
  const sql = "UPDATE accounts SET stored_bytes = stored_bytes WHERE id = ? RETURNING stored_bytes";
  return (await tx.first<{ stored_bytes: number }>(sql, id))?.stored_bytes;
}

/** Practice shows what a daily game holds, so a first attempt that goes on afterwards is ranked apart. */
async function markOpenAttempts(tx: Transaction, account: string, practice: RunSummary): Promise<void> {
  const marked = await tx.all<{ id: string; summary: string }>(
    `UPDATE runs SET seed_known = 1
     WHERE id IN (SELECT run FROM run_players WHERE account = ? AND day = ?) AND game = ?
     AND package IS ${practice.package === undefined ? "" : "NOT "}NULL
     AND finished = 0 AND by_person = 1 AND practice = 0 RETURNING id, summary`,
    ...[account, practice.daily!, practice.game],
  );
  for (const { id, summary } of marked) {
    await tx.run(
      "UPDATE runs SET summary = ? WHERE id = ?",
      JSON.stringify(withMark(JSON.parse(summary), "seed")),
      id,
    );
  }
}

/** Adds a run without lines, unless its id is taken. Its account's row, or its table's, must be locked. */
export async function insertRun(
  tx: Transaction,
  run: RunSummary,
  owner: Owner,
  hold: Hold,
): Promise<LockedRow | undefined> {
  const { id, game, package: hash = null, daily = null } = run;
  // A copy that goes on from a result, after an undo, is the same attempt.
  const practice = Number(
    "account" in owner && !run.marks.includes("undo") && await hasAttempted(tx, owner.account, run),
  );
  if (practice && "account" in owner) await markOpenAttempts(tx, owner.account, run);
  const kind = { at_table: Number("seats" in owner), by_person: Number(isByPerson(run)), practice };
  const row = { id, game, package: hash, daily, ...kind, finished: 0, summary: "", bytes: 0, ...hold };
  if (!await tx.run(...insert("runs", row, "ON CONFLICT DO NOTHING"))) return undefined;
  for (const [seat, account] of "seats" in owner ? owner.seats.entries() : [[null, owner.account] as const]) {
    await tx.run(
      `INSERT INTO run_players (run, account, seat, played, day)
       SELECT ?, id, ?, 0, ? FROM accounts WHERE id = ? ON CONFLICT DO NOTHING`,
      ...[id, seat, daily, account ?? null],
    );
  }
  if ("seats" in owner && owner.table) {
    await tx.run("UPDATE game_tables SET run = ?, inviting = 0 WHERE code = ?", id, owner.table.code);
  }
  return { bytes: 0, seed_known: 0, practice };
}

/** Gives a locked run the summary and the size that it has with more lines. */
export async function updateRun(tx: Transaction, run: RunSummary, bytes: number): Promise<void> {
  await tx.run(
    "UPDATE runs SET bytes = ?, finished = ?, summary = ? WHERE id = ?",
    ...[bytes, Number(run.result !== undefined), JSON.stringify(run), run.id],
  );
}

/** Makes this the run that its players played last. A count cannot go back, as a clock can. */
export async function putFirst(tx: Transaction, id: string): Promise<void> {
  await tx.run(
    `UPDATE run_players SET played = 1 +
     (SELECT max(played) FROM run_players AS others WHERE others.account = run_players.account) WHERE run = ?`,
    id,
  );
}
