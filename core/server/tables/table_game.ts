import type { Arcade } from "../../arcade/arcade.ts";
import { Recorder } from "../../arcade/recorder.ts";
import { Failure } from "../../base/errors.ts";
import { secretText } from "../../base/random_text.ts";
import { complete } from "../../base/work/work.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import { replayRun } from "../../engine/run/replay.ts";
import { Run } from "../../engine/run/run.ts";
import type { HostStore } from "../../store/sql/host_store.ts";
import type { TableState } from "./record.ts";
import type { Visitor } from "./room.ts";
import type { StoredRun } from "./table_match.ts";
import { tableHeader, withoutUndo } from "./terms.ts";

// 130 bits.
const SEED_LENGTH = 26;

/** A table's game and its runs. The game is loaded only while someone is at the table. */
export class TableGame {
  loaded?: LoadedGame;
  readonly #arcade: Arcade;
  readonly #store: HostStore;
  readonly #state: TableState;

  constructor(
    { arcade, store }: { arcade: Arcade; store: HostStore },
    state: TableState,
    loaded?: LoadedGame,
  ) {
    this.#arcade = arcade;
    this.#store = store;
    this.#state = state;
    this.loaded = loaded;
  }

  /** Gives the table's run, if it has one, and then the game is loaded in the version that the run began with. */
  async load(): Promise<StoredRun | undefined> {
    const { catalog, background } = this.#arcade;
    const { run: id, game } = this.#state;
    if (id === undefined) return void (this.loaded = await catalog.find(game).load());
    const log = new Recorder(this.#store.tableRuns([]));
    const { recording, writer } = await this.#store.tableRuns([]).reopen(id, log.noteProblem);
    try {
      this.loaded = await catalog.loadFor(recording.header);
      const run = await background.run(replayRun(withoutUndo(this.loaded), recording));
      log.adopt(writer, recording);
      return { id, run, log, lacksResult: run.over && !recording.entries.at(-1)?.result };
    } catch (error) {
      this.unload();
      await writer.close();
      throw error;
    }
  }

  /** The run is stored before anyone sees what it has dealt them. */
  async beginRun(people: readonly Visitor[]): Promise<StoredRun> {
    const game = withoutUndo(this.loaded!);
    const header = tableHeader(
      game,
      this.#state.terms,
      people.map(({ name }) => name),
      secretText(SEED_LENGTH),
    );
    const run = await complete(Run.start(game, header));
    const log = new Recorder(this.#store.tableRuns(people.map(({ id }) => id)));
    log.begin(header, []);
    await log.flush();
    if (log.savedId !== undefined) return { id: log.savedId, run, log };
    run.machine.dispose();
    await log.close();
    throw new Failure(log.takeProblem() ?? "The table could not be saved, so it cannot start.");
  }

  unload(): void {
    this.loaded?.unload();
    this.loaded = undefined;
  }
}
