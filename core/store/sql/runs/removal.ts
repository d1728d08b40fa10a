// Taking runs away, with their scores and the bytes that they count for.
import type { Transaction } from "../database.ts";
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
