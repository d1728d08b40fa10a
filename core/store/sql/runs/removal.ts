// Taking runs away, with their scores and the bytes that they count for.
import type { Transaction } from "../database.ts";
import { rerank, unrank } from "./scores.ts";

/** Gives false if there is no such run. */
export async function removeRun(tx: Transaction, id: string): Promise<boolean> {
  await unrank(tx, "run", id);
  await tx.run(
    `UPDATE accounts SET stored_bytes = stored_bytes - (SELECT bytes FROM runs WHERE runs.id = ?)
     WHERE id IN (SELECT account FROM run_players WHERE run = ?)`,
    ...[id, id],
  );
  return await tx.run("DELETE FROM runs WHERE id = ?", id) > 0;
}

/** Removes an account's scores, and the runs that are no one else's. */
export async function removeRunsOf(tx: Transaction, account: string): Promise<void> {
  await unrank(tx, "account", account);
  await tx.run(
    `DELETE FROM runs WHERE id IN (SELECT run FROM run_players WHERE account = ?)
     AND NOT EXISTS (SELECT 1 FROM run_players WHERE run = runs.id AND account <> ?)`,
    ...[account, account],
  );
}

export async function moveRuns(tx: Transaction, from: string, to: string): Promise<void> {
  await unrank(tx, "account", from);
  await tx.run(
    "UPDATE run_players SET account = ? WHERE account = ? AND run NOT IN (SELECT run FROM run_players WHERE account = ?)",
    ...[to, from, to],
  );
  await tx.run(
    `UPDATE accounts SET stored_bytes =
     (SELECT coalesce(sum(bytes), 0) FROM run_players JOIN runs ON runs.id = run WHERE account = ?) WHERE id = ?`,
    ...[to, to],
  );
  await rerank(tx, "account", to);
}
