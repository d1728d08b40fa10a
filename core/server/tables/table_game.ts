import { Recorder } from "../../arcade/recorder.ts";
import { Failure } from "../../base/errors.ts";
import { secretText } from "../../base/random_text.ts";
import { complete } from "../../base/work/work.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import type { Match } from "../../engine/match/match.ts";
import { replayRun } from "../../engine/run/replay.ts";
import { Run } from "../../engine/run/run.ts";
import { DatabaseFailure } from "../../store/sql/database.ts";
import type { Roster } from "./roster.ts";
import type { TableContext } from "./context.ts";
import type { TableLease } from "./lease.ts";
import { TableMoved } from "./errors.ts";
import { rateRun } from "./ratings.ts";
import { ratedAccounts, type TableState } from "./record.ts";
import { type StoredRun, TableMatch } from "./table_match.ts";
import { tableHeader, withoutUndo } from "./setup.ts";

// 130 bits.
const SEED_LENGTH = 26;

interface TableParts extends TableContext {
  state: TableState;
  lease: TableLease;
  roster: Roster;
  /** There is something new for those at the table to see. */
  onNews(): void;
  /** The result is stored, or the game has failed. */
  onEnd(match: Match): void;
}

/** A table's run is taken over only with its table. */
class TableRecorder extends Recorder {
  readonly #code: string;

  constructor({ store, state: { code }, lease: { holder }, roster }: TableParts) {
    super(store.tableRuns(roster.accounts.map(({ id }) => id), { code, holder }));
    this.#code = code;
  }

  override committed(): Promise<void> | undefined {
    return super.committed()?.catch(() => Promise.reject(new TableMoved(this.#code)));
  }
}

/** A table's game, and its runs from their start to their ratings. */
export class TableGame {
  loaded?: LoadedGame;
  playing?: TableMatch;
  /** The match is over, and its result and ratings are stored. */
  finished = false;
  readonly #table: TableParts;

  constructor(table: TableParts, loaded?: LoadedGame) {
    this.#table = table;
    this.loaded = loaded;
  }

  /** If the table has a run, this rebuilds the match from its log, with the version of the game that began it. */
  async load(): Promise<void> {
    if (this.loaded) return;
    const { arcade: { catalog, background }, store, state: { run: id, game } } = this.#table;
    if (id === undefined) return void (this.loaded = await catalog.find(game).load());
    const log = new TableRecorder(this.#table);
    const { recording, writer } = await store.tableRuns([]).reopen(id, log.noteProblem);
    try {
      this.loaded = await catalog.loadFor(recording.header);
      const run = await background.run(replayRun(withoutUndo(this.loaded), recording));
      log.adopt(writer, recording);
      this.#play({ id, run, log, lacksResult: run.over && !recording.entries.at(-1)?.result });
    } catch (error) {
      await Promise.all([this.unload(), writer.close()]);
      throw error;
    }
  }

  /** The run is stored before anyone sees what it has dealt them. */
  async start(): Promise<void> {
    const { state, roster, lease } = this.#table;
    const game = withoutUndo(this.loaded!);
    const header = tableHeader(
      game,
      state.setup,
      roster.all.map(({ name }) => name),
      secretText(SEED_LENGTH),
    );
    const run = await complete(Run.start(game, header));
    const log = new TableRecorder(this.#table);
    log.begin(header, []);
    try {
      await lease.retry(async () => {
        await log.flush();
        if (log.retrying) throw new DatabaseFailure("a table could not start");
      });
      await log.committed();
      if (log.savedId === undefined) throw new Failure(log.takeProblem());
    } catch (error) {
      run.machine.dispose();
      await log.close();
      throw error;
    }
    this.#play({ id: log.savedId, run, log });
  }

  /** Rates a match that has ended, or throws what it has failed with. */
  async finish(): Promise<void> {
    const { store, state, roster, lease, onError } = this.#table;
    const { failure } = this.playing!.match;
    if (failure) throw failure.error;
    // If this never gets through, whichever node next looks after the tables rates it.
    const changes = await lease.retry(() => rateRun(store, state.run!, ratedAccounts(roster.accounts)))
      .catch(onError);
    roster.all.forEach((person, seat) => person.rating = changes?.get(seat));
    this.finished = true;
  }

  /** Whether `onEnd` is about to be called. */
  async isEnding(): Promise<boolean> {
    const match = this.playing?.match;
    await match?.stored();
    return Boolean(match?.run.over || match?.failure) && !this.finished;
  }

  /** Makes way for a rematch. */
  async reset(): Promise<void> {
    await this.playing?.close();
    [this.playing, this.finished, this.#table.state.run] = [undefined, false, undefined];
  }

  async unload(): Promise<void> {
    await this.playing?.close();
    this.loaded?.unload();
    this.playing = this.loaded = undefined;
  }

  #play(stored: StoredRun): void {
    const { arcade, limits, roster, state, onNews, onEnd } = this.#table;
    const turnTime = 1000 * limits.turnSeconds;
    state.run = stored.id;
    this.playing = new TableMatch(stored, { arcade, turnTime, people: roster.all, onChange: onNews, onEnd });
    this.playing.match.act();
  }
}
