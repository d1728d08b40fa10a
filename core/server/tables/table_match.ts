import { Recorder } from "../../arcade/recorder.ts";
import type { Arcade } from "../../arcade/arcade.ts";
import { Failure } from "../../base/errors.ts";
import { Alarm } from "../../base/time/clock.ts";
import { complete, wait, type Work } from "../../base/work/work.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import { Match, type Watcher } from "../../engine/match/match.ts";
import type { RunHeader } from "../../engine/run/log.ts";
import { replayRun } from "../../engine/run/replay.ts";
import { Run } from "../../engine/run/run.ts";
import type { RunStore } from "../../store/run_store.ts";
import type { Chair } from "./chair.ts";
import { StandIns } from "./stand_ins.ts";
import { usualBot, withoutUndo } from "./terms.ts";

// Gives people a moment to find themselves on the screen before real time runs.
const COUNTDOWN = 3000;

/** A table's run with its log, ready to be played. */
export interface StoredRun {
  id: string;
  run: Run;
  log: Recorder;
  /** The host was killed between its last move and its result. */
  lacksResult?: boolean;
}

/** The run is stored before anyone sees what it has dealt them. */
export async function beginRun(runs: RunStore, game: LoadedGame, header: RunHeader): Promise<StoredRun> {
  const run = await complete(Run.start(withoutUndo(game), header));
  const log = new Recorder(runs);
  log.begin(header, []);
  await log.flush();
  if (log.savedId !== undefined) return { id: log.savedId, run, log };
  run.machine.dispose();
  await log.close();
  throw new Failure(log.takeProblem() ?? "The table could not be saved, so it cannot start.");
}

/** The run's game is loaded for it, in the version that it began with. */
export async function reopenRun(
  runs: RunStore,
  { catalog, background }: Arcade,
  id: string,
): Promise<StoredRun> {
  const log = new Recorder(runs);
  const { recording, writer } = await runs.reopen(id, log.noteProblem);
  let game: LoadedGame | undefined;
  try {
    game = await catalog.loadFor(recording.header);
    const run = await background.run(replayRun(withoutUndo(game), recording));
    log.adopt(writer, recording);
    return { id, run, log, lacksResult: run.over && !recording.entries.at(-1)?.result };
  } catch (error) {
    game?.unload();
    await writer.close();
    throw error;
  }
}

export interface TableMatchOptions {
  arcade: Arcade;
  chairs: readonly Chair[];
  turnTime: number;
  onChange(): void;
  /** The result is stored, or the game has failed. */
  onEnd(): void;
}

/** A match as a table runs it: with time limits, and only while one of its people is there. */
export class TableMatch implements Watcher {
  readonly thinking = false;
  readonly match: Match;
  /** Absent if the game has no bot. Its seats then wait for as long as it takes. */
  readonly standIns?: StandIns;
  startsAt?: number;
  problem?: string;
  readonly #options: TableMatchOptions;
  readonly #log: Recorder;
  readonly #alarm: Alarm;
  #running = false;
  #ended = false;

  constructor({ run, log, lacksResult }: StoredRun, options: TableMatchOptions) {
    const { arcade: { background }, chairs, turnTime, onChange } = options;
    const bot = usualBot(run.game);
    this.#options = options;
    this.#log = log;
    this.match = new Match(run, { background: background.newShare(), log, shared: chairs.length > 1 });
    if (bot) this.standIns = new StandIns(this.match, chairs, bot, turnTime, onChange);
    run.log = (entry) => {
      log.append(entry);
      if (entry.seat !== undefined) this.standIns?.moved(entry.seat);
    };
    this.#alarm = new Alarm(background.clock, () => {
      this.#setPaused(false);
      onChange();
    });
    if (lacksResult) {
      this.match.act(run.logResult());
      this.match.act(() => wait(log.flush()));
    }
    this.match.watchers.add(this);
  }

  setRunning(running: boolean): void {
    if (running === this.#running) return this.standIns?.review();
    this.#running = running;
    if (!running || this.match.run.due === undefined) return this.#setPaused(!running);
    this.startsAt = this.match.options.background.clock.now() + COUNTDOWN;
    this.#alarm.set(this.startsAt);
  }

  // deno-lint-ignore require-yield
  *follow(): Work<number> {
    if (this.#log.savedId !== undefined) this.problem = undefined;
    return 0;
  }

  notify(): void {
    const { match } = this;
    const problem = this.#log.takeProblem();
    if (problem) {
      this.problem = problem;
      this.#options.onChange();
    }
    if (this.#ended || !(match.failure || (match.run.over && !match.busy))) return;
    this.#ended = true;
    this.standIns?.stop();
    match.stored().then(this.#options.onEnd);
  }

  close(): Promise<void> {
    this.#alarm.set(undefined);
    this.standIns?.stop();
    this.match.watchers.delete(this);
    return this.match.close();
  }

  #setPaused(paused: boolean): void {
    this.startsAt = undefined;
    this.#alarm.set(undefined);
    this.match.setPaused(paused);
    this.match.act(() => this.standIns?.review());
  }
}
