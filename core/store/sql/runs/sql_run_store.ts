// Runs as an account or a table sees them. A run holds its seed and every secret move, so `read` is guarded.
import { Failure } from "../../../base/errors.ts";
import { secretText } from "../../../base/random_text.ts";
import { dayOf } from "../../../base/time/days.ts";
import type { Entry, Recording, RunHeader } from "../../../engine/run/log.ts";
import { parseRun } from "../../run_reader.ts";
import {
  type Leaderboard,
  type LeaderboardQuery,
  noSuchRun,
  notDeleted,
  type Page,
  type Rank,
  type RunFilter,
  type RunStore,
  type RunWriter,
  type SaveFailureListener,
} from "../../run_store.ts";
import type { RunSummary } from "../../run_summary.ts";
import { type Database, pageValues, type Reader, type Transaction, type Value } from "../database.ts";
import { findLastSaved, listBests, listDailyDays } from "./progress.ts";
import { markDeleted, undelete } from "./removal.ts";
import { type Owner, withMark } from "./run_rows.ts";
import { SqlRunWriter, type WriterContext } from "./run_writer.ts";
import { gameTests, listLeaderboards, MAX_LISTED_RUNS, rankRun } from "./scores.ts";

export interface RunsContext extends WriterContext {
  db: Database;
  /** The time, in milliseconds since 1970. */
  now(): number;
}

interface RunRow extends Record<"at_table" | "finished" | "bytes" | "own", number> {
  id: string;
  daily: string | null;
  summary: string;
}

type Reopened = { recording: Recording; writer: RunWriter };

function inAnotherWindow(id: string): Failure {
  return new Failure(`Run ${id} is being played in another window: quit it there first.`);
}

async function readLines(db: Reader, { id, bytes }: RunRow): Promise<Recording> {
  // Only as far as the row goes, since it is the row that was checked.
  const sql = "SELECT lines FROM run_parts WHERE run = ? AND position < ? ORDER BY position";
  const parts = await db.all<{ lines: string }>(sql, id, bytes);
  const { header, entries } = parseRun(parts.map(({ lines }) => lines).join(""), `Run ${id}`);
  return { header, entries };
}

/** Whoever has the seed can try out moves elsewhere, so the run is ranked with those whose seed was chosen. */
async function markSeedKnown(tx: Transaction, { id, summary }: RunRow): Promise<void> {
  const marked = JSON.stringify(withMark(JSON.parse(summary), "seed"));
  await tx.run("UPDATE runs SET seed_known = 1, summary = ? WHERE id = ?", marked, id);
}

/** A table's store is for the host alone: it reads and reopens any table's run, and lists none. */
export class SqlRunStore implements RunStore {
  readonly #context: RunsContext;
  readonly #db: Database;
  readonly #owner: Owner;
  readonly #account: string;

  constructor(context: RunsContext, owner: Owner) {
    this.#context = context;
    this.#db = context.db;
    this.#owner = owner;
    this.#account = "account" in owner ? owner.account : "";
  }

  create(header: RunHeader, onFailure: SaveFailureListener, entries: readonly Entry[] = []): RunWriter {
    return new SqlRunWriter(this.#context, this.#owner, { header, entries: [...entries] }, onFailure);
  }

  reopen(id: string, onFailure: SaveFailureListener): Promise<Reopened> {
    return this.#db.transaction(async (tx) => {
      const run = await this.#find(tx, id);
      if (!this.#isForHost(run)) {
        if (!run.own) throw new Failure(`Run ${id} is another player's, so you cannot go on with it.`);
        if (run.at_table) throw new Failure(`Run ${id} is a table's, and cannot go on without that table.`);
      }
      const [holder, { node }] = [secretText(16), this.#context];
      const take = "UPDATE runs SET holder = ?, node = ? WHERE id = ? AND node IS NULL";
      if (!await tx.run(take, holder, node, id)) throw inAnotherWindow(id);
      // Other players' runs of that day have given its seed away by now.
      if (run.daily !== null && !run.finished && this.#isOver(run.daily)) await markSeedKnown(tx, run);
      const recording = await readLines(tx, run);
      const taken = { id, holder, bytes: run.bytes, finished: run.finished === 1 };
      return {
        recording,
        writer: new SqlRunWriter(this.#context, this.#owner, recording, onFailure, taken),
      };
    });
  }

  async read(id: string): Promise<Recording> {
    return readLines(this.#db, await this.#findReadable(this.#db, id));
  }

  export(id: string): Promise<Recording> {
    return this.#db.transaction(async (tx) => {
      const run = await this.#findReadable(tx, id);
      if (!run.finished) await markSeedKnown(tx, run);
      return readLines(tx, run);
    });
  }

  list(query: RunFilter & Page = {}): Promise<RunSummary[]> {
    return this.#list(this.#from(query), {
      ...query,
      limit: Math.min(query.limit ?? Infinity, MAX_LISTED_RUNS),
    });
  }

  async count(filter: RunFilter = {}): Promise<number> {
    const [from, ...values] = this.#from(filter);
    return (await this.#db.first<{ total: number }>(`SELECT count(*) AS total ${from}`, ...values))!.total;
  }

  async latestUnfinished(game?: string): Promise<RunSummary | undefined> {
    const [from, ...values] = this.#from({ game, finished: false, byPerson: true });
    return (await this.#list([`${from} AND at_table = 0 AND node IS NULL`, ...values], { limit: 1 }))[0];
  }

  leaderboards(query: LeaderboardQuery = {}): Promise<Leaderboard[]> {
    return listLeaderboards(this.#db, query);
  }

  rank(id: string): Promise<Rank | undefined> {
    return rankRun(this.#db, id);
  }

  bests(game: string): Promise<RunSummary[]> {
    return listBests(this.#db, this.#account, game);
  }

  dailyDays(): Promise<string[]> {
    return listDailyDays(this.#db, this.#account);
  }

  lastSaved(game: string): Promise<RunSummary | undefined> {
    return findLastSaved(this.#db, this.#account, game);
  }

  remove(id: string): Promise<void> {
    return this.#db.transaction(async (tx) => {
      const run = await this.#find(tx, id);
      if (!run.own) throw new Failure(`Run ${id} is another player's, so you cannot delete it.`);
      if (run.at_table) throw new Failure(`Run ${id} is a table's, so no one player can delete it.`);
      if (!await markDeleted(tx, this.#account, id, this.#context.now())) throw inAnotherWindow(id);
    });
  }

  async restore(id: string): Promise<void> {
    if (!await this.#db.transaction((tx) => undelete(tx, this.#account, id))) throw notDeleted(id);
  }

  /** A run is checked as it is written, and written whole or not at all. */
  problems(): Promise<string[]> {
    return Promise.resolve([]);
  }

  #isOver(day: string): boolean {
    return day < dayOf(this.#context.now());
  }

  #isForHost(run: RunRow): boolean {
    return "seats" in this.#owner && run.at_table === 1;
  }

  async #find(db: Reader, id: string): Promise<RunRow> {
    const run = await db.first<RunRow>(
      `SELECT id, daily, at_table, finished, bytes, summary,
       (SELECT count(*) FROM run_players WHERE run = runs.id AND account = ?) AS own
       FROM runs WHERE id = ? AND deleted IS NULL`,
      ...[this.#account, id],
    );
    if (!run) throw noSuchRun(id);
    return run;
  }

  async #findReadable(db: Reader, id: string): Promise<RunRow> {
    const run = await this.#find(db, id);
    if (this.#isForHost(run)) return run;
    if (!run.finished && (run.at_table || !run.own)) {
      throw new Failure(
        `Run ${id} is ${run.at_table ? "a table's" : "another player's"}, and stays secret until it ends.`,
      );
    }
    if (run.daily !== null && !this.#isOver(run.daily)) {
      throw new Failure(`Run ${id} is of today's daily game, and stays secret until midnight UTC.`);
    }
    return run;
  }

  /** The clauses that pick the account's runs, and their values. */
  #from({ id, game, finished, byPerson, daily, deleted }: RunFilter): [string, ...Value[]] {
    const tests: [string, ...Value[]][] = [
      ["account = ?", this.#account],
      [deleted ? "deleted IS NOT NULL" : "deleted IS NULL"],
      ...gameTests(game, "package IS NULL"),
    ];
    // It says no more than the other tests, but has an index.
    if (deleted || finished === false) tests.push(["settled = 0"]);
    if (id !== undefined) tests.push(["run = ?", id]);
    if (daily !== undefined) tests.push(["day = ?", daily]);
    if (finished !== undefined) tests.push(["finished = ?", Number(finished)]);
    if (byPerson !== undefined) tests.push(["by_person = ?", Number(byPerson)]);
    const where = tests.map(([test]) => test).join(" AND ");
    return [
      `FROM run_players JOIN runs ON id = run WHERE ${where}`,
      ...tests.flatMap(([, ...values]) => values),
    ];
  }

  async #list([from, ...values]: [string, ...Value[]], page: Page): Promise<RunSummary[]> {
    const sql = `SELECT summary ${from} ORDER BY played DESC LIMIT ? OFFSET ?`;
    const rows = await this.#db.all<{ summary: string }>(sql, ...values, ...pageValues(page));
    return rows.map(({ summary }) => JSON.parse(summary));
  }
}
