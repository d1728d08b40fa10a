// Taking runs away, with their scores and the bytes that they count for.
import { DAY } from "../../../base/time/days.ts";
import type { Transaction } from "../database.ts";
import { noteDeletion } from "./progress.ts";
import { rerank, rerankAccount, unrank } from "./scores.ts";

/** Gives false if there is no such run. */
export async function removeRun(tx: Transaction, id: string): Promise<boolean> {
  await unrank(tx, id);
  await tx.run(
    `UPDATE accounts SET stored_bytes = stored_bytes - (SELECT bytes FROM runs WHERE runs.id = ?)
     WHERE id IN (SELECT account FROM run_players WHERE run = ?)`,
    ...[id, id],
  );
  return await tx.run("DELETE FROM runs WHERE id = ?", id) > 0;
}

/** How long a player can restore a run. Until then it counts toward what their account stores. */
const DELETED_DAYS = 30;

/** Puts a run among the deleted, and removes the account's runs that have been there long enough. */
export async function markDeleted(
  tx: Transaction,
  account: string,
  id: string,
  now: number,
): Promise<boolean> {
  if (!await tx.run("UPDATE runs SET deleted = ?, holder = NULL WHERE id = ? AND node IS NULL", now, id)) {
    return false;
  }
  await unrank(tx, id);
  await noteDeletion(tx, id);
  const expired = await tx.all<{ run: string }>(
    "SELECT run FROM run_players JOIN runs ON id = run WHERE account = ? AND settled = 0 AND deleted < ?",
    ...[account, now - DELETED_DAYS * DAY],
  );
  for (const { run } of expired) await removeRun(tx, run);
  return true;
}

/** Gives false if the account has no such deleted run. */
export async function undelete(tx: Transaction, account: string, id: string): Promise<boolean> {
  const found = await tx.run(
    `UPDATE runs SET deleted = NULL WHERE id = ? AND deleted IS NOT NULL
     AND EXISTS (SELECT 1 FROM run_players WHERE run = runs.id AND account = ?)`,
    ...[id, account],
  );
  if (!found) return false;
  await noteDeletion(tx, id);
  await rerank(tx, id);
  return true;
}

/** Takes an account out of its runs, and removes those that are no one else's. */
export async function removeRunsOf(tx: Transaction, account: string): Promise<void> {
  const left = await tx.all<{ run: string }>(
    "DELETE FROM run_players WHERE account = ? RETURNING run",
    account,
  );
  for (const { run } of left) {
    const isShared = await tx.first("SELECT 1 FROM run_players WHERE run = ? LIMIT 1", run);
    await (isShared ? rerank(tx, run) : removeRun(tx, run));
  }
}

export async function moveRuns(tx: Transaction, from: string, to: string): Promise<void> {
  await tx.run(
    `UPDATE run_players SET account = ?
     WHERE account = ? AND run NOT IN (SELECT run FROM run_players WHERE account = ?)`,
    ...[to, from, to],
  );
  await tx.run(
    `UPDATE accounts SET stored_bytes =
     (SELECT coalesce(sum(bytes), 0) FROM run_players JOIN runs ON runs.id = run WHERE account = ?) WHERE id = ?`,
    ...[to, to],
  );
  await rerankAccount(tx, to);
}
