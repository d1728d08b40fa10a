// What has to be done for tables at which nobody is. Any node may do it, and several at once.
import { Failure, GameFault } from "../../base/errors.ts";
import type { Work } from "../../base/work/work.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import type { Recording } from "../../engine/run/log.ts";
import { replayRun } from "../../engine/run/replay.ts";
import type { RunWriter } from "../../store/run_store.ts";
import { DatabaseFailure } from "../../store/sql/database.ts";
import type { StoredTable } from "../../store/sql/host_store.ts";
import type { TableContext } from "./context.ts";
import { rateRun } from "./ratings.ts";
import { isObsolete, ratedAccounts } from "./record.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

/** How long a table waits for any of its people to return. */
function lifetimeOf(table: StoredTable): number {
  return isObsolete(table) ? MINUTE : table.run === undefined ? HOUR : 7 * 24 * HOUR;
}

function* endWhereItStands(game: LoadedGame, recording: Recording, writer: RunWriter): Work<void> {
  const run = yield* replayRun(game, recording);
  run.log = (entry) => writer.append(entry);
  try {
    yield* run.over ? run.logResult() : run.end();
  } finally {
    run.machine.dispose();
  }
}

async function endRun({ store, arcade: { catalog, background } }: TableContext, id: string): Promise<void> {
  const { recording, writer } = await store.tableRuns([]).reopen(id, () => {});
  let game;
  try {
    if (recording.entries.at(-1)?.result) return;
    game = await catalog.loadFor(recording.header);
    await background.run(endWhereItStands(game, recording, writer));
  } catch (error) {
    if (!(error instanceof GameFault)) throw error;
    // A game that cannot even replay its moves has no score to give.
    const result = { outcome: "draw", score: 0, headline: "The game failed" } as const;
    writer.append({ t: recording.entries.at(-1)?.t ?? 0, result });
  } finally {
    game?.unload();
    await writer.close();
  }
}

/** Ends, unrated, the runs whose table has failed or was abandoned. They would otherwise stay secret for ever. */
export async function endStrandedRuns(context: TableContext): Promise<void> {
  for (const id of await context.store.tables.strandedRuns()) {
    await endRun(context, id).catch((error) => {
      // Another node may be ending it too.
      if (!(error instanceof Failure) || error instanceof DatabaseFailure) throw error;
    });
  }
}

/** Rates the results that a crash or an outage left unrated, and removes the tables that nobody came back to. */
export async function cleanUpTables(context: TableContext): Promise<void> {
  const { store, onChange } = context;
  for (const table of await store.tables.list()) {
    if (table.node !== undefined) continue;
    if (table.finished && !table.rated) {
      await rateRun(store, table.run!, ratedAccounts(table.people)).catch((error) => {
        if (error instanceof DatabaseFailure) throw error;
      });
    }
    if (Date.now() - table.used < lifetimeOf(table)) continue;
    await store.tables.removeUnused(table);
    onChange("tables");
  }
  await endStrandedRuns(context);
}
