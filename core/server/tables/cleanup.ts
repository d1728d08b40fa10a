// What has to be done for tables at which nobody is. Any node may do it, and several at once.
import { describeFailure, Failure } from "../../base/errors.ts";
import { DAY } from "../../base/time/days.ts";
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
  return isObsolete(table) ? MINUTE : table.run === undefined ? HOUR : 7 * DAY;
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

/** For a `catch`: a run that another node is working on, or that has been removed, needs nothing more here. */
function ignoreRefusal(error: unknown): undefined {
  if (!(error instanceof Failure) || error instanceof DatabaseFailure) throw error;
}

export class TableCleanup {
  readonly #context: TableContext;
  /** By id, the runs that could not be replayed. A game that loops takes others' matches down with each try. */
  readonly #retries = new Map<string, { delay: number; due: number }>();

  constructor(context: TableContext) {
    this.#context = context;
  }

  /** Rates the results that a crash or an outage left unrated, and removes the tables that nobody came back to. */
  async sweepTables(): Promise<void> {
    const { store, onChange } = this.#context;
    for (const table of await store.tables.list()) {
      if (table.node !== undefined) continue;
      if (table.finished && !table.rated) {
        await rateRun(store, table.run!, ratedAccounts(table.people)).catch(ignoreRefusal);
      }
      if (Date.now() - table.used < lifetimeOf(table)) continue;
      await store.tables.removeUnused(table);
      onChange("tables");
    }
  }

  /** Ends, unrated, the runs whose table has failed or was abandoned. They would otherwise stay secret for ever. */
  async endStrandedRuns(): Promise<void> {
    const { store, arcade: { background: { clock } } } = this.#context;
    for (const id of await store.tables.strandedRuns()) {
      if ((this.#retries.get(id)?.due ?? 0) <= clock.now()) await this.#endRun(id);
    }
  }

  /** Only the game can give a result that verifies, so a run that it cannot replay stays unfinished. */
  async #endRun(id: string): Promise<void> {
    const { store, arcade: { catalog, background }, onError } = this.#context;
    const reopened = await store.tableRuns([]).reopen(id, () => {}).catch(ignoreRefusal);
    if (!reopened) return;
    const { recording, writer } = reopened;
    let game;
    try {
      if (recording.entries.at(-1)?.result) return;
      game = await catalog.loadFor(recording.header);
      await background.run(endWhereItStands(game, recording, writer));
    } catch (error) {
      if (!(error instanceof Failure) || error instanceof DatabaseFailure) throw error;
      const delay = 2 * (this.#retries.get(id)?.delay ?? MINUTE / 2);
      this.#retries.set(id, { delay, due: background.clock.now() + delay });
      const advice = `It is tried again later, unless you run "ttycade admin remove-run ${id}".`;
      onError(new Failure(`Run ${id} cannot be ended. ${describeFailure(error)} ${advice}`));
    } finally {
      game?.unload();
      await writer.close();
    }
  }
}
