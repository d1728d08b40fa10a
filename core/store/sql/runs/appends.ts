// Adding lines to runs, which is most of a host's writing. So each step takes any number of runs.
import type { BulkTransaction } from "../database.ts";

export interface WriteRules {
  /** The id of this process. */
  node: string;
  /** The bytes of runs that one account may store; 0 for no limit. */
  maxStoredBytes: number;
}

/** Some lines of a run. `position` and `size` are in bytes. */
export interface Part {
  run: string;
  position: number;
  size: number;
  lines: string;
  /** Whose run it is, unless it is a table's. */
  account?: string;
}

/** A part, with the run's new summary, and what its writer believes of the run's row. */
export interface Append extends Part {
  summary: string;
  holder: string;
  seedKnown: number;
}

const CHARGE = "UPDATE accounts SET stored_bytes = stored_bytes + ?";

/** Stores parts of locked runs, and counts them against the runs' players. */
export async function addParts(tx: BulkTransaction, parts: readonly Part[]): Promise<void> {
  await tx.insertAll("run_parts", parts.map(({ run, position, lines }) => ({ run, position, lines })));
  const sizes = new Map<string, number>();
  for (const { account, size } of parts) if (account) sizes.set(account, size + (sizes.get(account) ?? 0));
  await tx.updateEach(`${CHARGE} WHERE id = ?`, Array.from(sizes, ([account, size]) => [size, account]));
  const chargePlayers = `${CHARGE} WHERE id IN (SELECT account FROM run_players WHERE run = ?)`;
  await Promise.all(
    parts.flatMap(({ run, size, account }) => account ? [] : tx.run(chargePlayers, size, run)),
  );
}

/**
 * Makes the appends whose runs are as their writers believe, and gives for each whether it was made. The holder
 * is the fence, and the position keeps a commit whose answer was lost from being made twice. An account must
 * have room, but a table goes on whatever becomes of its players.
 */
export async function appendWhereUnchanged(
  tx: BulkTransaction,
  appends: readonly Append[],
  { node, maxStoredBytes }: WriteRules,
): Promise<boolean[]> {
  const limit = maxStoredBytes || Number.MAX_SAFE_INTEGER;
  // The coalesce keeps PostgreSQL from searching by node, which would read all of this node's runs for each.
  const made = await tx.updateEach(
    `UPDATE runs SET bytes = ?, summary = ? WHERE id = ? AND holder = ? AND coalesce(node, '') = ?
     AND bytes = ? AND seed_known = ? AND (at_table = 1 OR (SELECT stored_bytes FROM accounts WHERE id = ?) <= ?)`,
    appends.map((
      { run, position, size, account = null, summary, holder, seedKnown },
    ) => [position + size, summary, run, holder, node, position, seedKnown, account, limit - size]),
  );
  await addParts(tx, appends.filter((_, at) => made[at]));
  return made;
}
