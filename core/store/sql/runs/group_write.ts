import type { BulkTransaction, Database } from "../database.ts";
import { appendWhereUnchanged, type WriteRules } from "./appends.ts";
import type { SqlRunWriter } from "./run_writer.ts";

/** Makes the writes that can share their statements. Gives what to do for each once it is committed. */
async function writeRoutine(
  tx: BulkTransaction,
  group: SqlRunWriter[],
  rules: WriteRules,
): Promise<Map<SqlRunWriter, () => void>> {
  const writes = group.flatMap((writer) => {
    const write = writer.routineWrite();
    return write ? { writer, ...write } : [];
  });
  const made = await appendWhereUnchanged(tx, writes.map(({ append }) => append), rules);
  return new Map(writes.filter((_, at) => made[at]).map(({ writer, confirm }) => [writer, confirm]));
}

/** Writes what some runs have waiting, in one transaction, and then tells their writers. */
export async function commitRuns(
  db: Database,
  rules: WriteRules,
  group: SqlRunWriter[],
  onAnswer: () => void,
): Promise<void> {
  const confirmations = await db.concurrent(async (tx) => {
    const written = await writeRoutine(tx, group, rules);
    // In one order, so that two nodes seldom lock each other out.
    const others = group.filter((writer) => !written.has(writer))
      .sort((a, b) => a.lockOrder < b.lockOrder ? -1 : Number(a.lockOrder > b.lockOrder));
    for (const writer of others) {
      onAnswer();
      written.set(writer, await writer.write(tx));
    }
    return written.values();
  });
  for (const confirm of confirmations) confirm();
}
