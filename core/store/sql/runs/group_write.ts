import type { Database } from "../database.ts";
import { appendWhereUnchanged } from "./appends.ts";
import type { SqlRunWriter, WriterContext } from "./run_writer.ts";

/** Writes what some runs have waiting, in one transaction, and then tells their writers. */
export async function commitRuns(db: Database, group: SqlRunWriter[], context: WriterContext): Promise<void> {
  const confirmations = await db.concurrent(async (tx) => {
    const routine = group.map((writer) => writer.routineWrite());
    const appended = await appendWhereUnchanged(tx, routine.flatMap((write) => write?.append ?? []), context);
    const confirmations = routine.flatMap((write) =>
      write && appended.has(write.append.run) ? write.confirm : []
    );
    // In one order, so that two nodes seldom lock each other out.
    const others = group.filter((_, at) => !routine[at] || !appended.has(routine[at].append.run))
      .sort((a, b) => a.lockOrder < b.lockOrder ? -1 : Number(a.lockOrder > b.lockOrder));
    for (const writer of others) confirmations.push(await writer.write(tx));
    return confirmations;
  });
  for (const confirm of confirmations) confirm();
}
