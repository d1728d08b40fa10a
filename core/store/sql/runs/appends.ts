// Adding lines to runs, which is most of a host's writing. So each statement takes any number of runs, as one
// JSON object with their ids for keys: `json_each` and `->>` read it alike in SQLite and PostgreSQL.
import type { Transaction } from "../database.ts";

/** Some lines of a run. `position` and `size` are in bytes. */
export interface Part {
  run: string;
  position: number;
  size: number;
  lines: string;
}

/** A part, with the run's new summary, and what its writer believes of the run's row. */
export interface Append extends Part {
  summary: string;
  holder: string;
  seedKnown: number;
  /** The account that must have room for it. A table goes on whatever becomes of its players. */
  account?: string;
}

/** Without the limit, PostgreSQL would expect 100 rows, and so read whole tables for a single move. */
const GIVEN = "(SELECT key, value FROM json_each(?) LIMIT ?) AS given";

/** The values for `GIVEN`. */
function byRun<Item extends Part>(items: readonly Item[], fields: (item: Item) => object): [string, number] {
  const members = items.map((item) => `${JSON.stringify(item.run)}:${JSON.stringify(fields(item))}`);
  return [`{${members.join()}}`, items.length];
}

/** Stores parts of locked runs, and counts them against the runs' players. */
export async function addParts(tx: Transaction, parts: readonly Part[]): Promise<void> {
  if (parts.length === 0) return;
  const given = byRun(parts, ({ position, size, lines }) => ({ position, size, lines }));
  await tx.run(
    `INSERT INTO run_parts (run, position, lines)
     SELECT key, CAST(value ->> 'position' AS BIGINT), value ->> 'lines' FROM ${GIVEN}`,
    ...given,
  );
  await tx.run(
    `UPDATE accounts SET stored_bytes = stored_bytes + added FROM (
       SELECT account, sum(CAST(value ->> 'size' AS BIGINT)) AS added
       FROM ${GIVEN} CROSS JOIN run_players WHERE run = key GROUP BY account
     ) AS charges WHERE id = account`,
    ...given,
  );
}

/**
 * Makes the appends whose runs are as their writers believe, and gives the ids of those runs. The holder is the
 * fence, and the position keeps a commit whose answer was lost from being made twice.
 */
export async function appendWhereUnchanged(
  tx: Transaction,
  appends: readonly Append[],
  { node, maxStoredBytes }: { node: string; maxStoredBytes: number },
): Promise<Set<string>> {
  if (appends.length === 0) return new Set();
  const rows = await tx.all<{ id: string }>(
    `UPDATE runs SET bytes = bytes + CAST(value ->> 'size' AS BIGINT), summary = value ->> 'summary'
     FROM ${GIVEN} WHERE runs.id = key AND holder = value ->> 'holder' AND coalesce(node, '') = ?
     AND bytes = CAST(value ->> 'position' AS BIGINT) AND seed_known = CAST(value ->> 'seedKnown' AS INTEGER)
     AND (value ->> 'account' IS NULL OR CAST(value ->> 'size' AS BIGINT) <=
       (SELECT ? - stored_bytes FROM accounts WHERE accounts.id = value ->> 'account'))
     RETURNING runs.id`,
    ...byRun(appends, ({ holder, position, size, seedKnown, account, summary }) => (
      { holder, position, size, seedKnown, account, summary }
    )),
    node,
    maxStoredBytes || Number.MAX_SAFE_INTEGER,
  );
  const appended = new Set(rows.map(({ id }) => id));
  await addParts(tx, appends.filter(({ run }) => appended.has(run)));
  return appended;
}
