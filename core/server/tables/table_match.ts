import type { Recorder } from "../../arcade/recorder.ts";
import type { Arcade } from "../../arcade/arcade.ts";
import { Alarm } from "../../base/time/clock.ts";
import { wait, type Work } from "../../base/work/work.ts";
import { Match, type Watcher } from "../../engine/match/match.ts";
import type { Run } from "../../engine/run/run.ts";
import type { SeatedPerson } from "./roster.ts";
import { StandIns } from "./stand_ins.ts";
import { usualBot } from "./setup.ts";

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

export interface TableMatchOptions {
  arcade: Arcade;
  people: readonly SeatedPerson[];
  turnTime: number;
  onChange(): void;
  /** The result is stored, or the game has failed. */
  onEnd(match: Match): void;
}

/** A match as a table runs it: with time limits, and only while one of its people is there. */
export class TableMatch implements Watcher {
  readonly thinking = false;
  readonly match: Match;
  /** Absent if the game has no bot. Its seats then wait for as long as it takes. */
  readonly standIns?: StandIns;
  startsAt?: number;
  readonly #options: TableMatchOptions;
  readonly #log: Recorder;
  readonly #alarm: Alarm;
  #refusal?: string;
  #toldProblem?: string;
  #running = false;
  #ended = false;

  constructor({ run, log, lacksResult }: StoredRun, options: TableMatchOptions) {
    const { arcade: { background }, people, turnTime, onChange } = options;
    const bot = usualBot(run.game);
    this.#options = options;
    this.#log = log;
    this.match = new Match(run, { background: background.newShare(), log, shared: people.length > 1 });
    if (bot) this.standIns = new StandIns(this.match, people, bot, turnTime, onChange);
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
      this.match.act(() => wait(log.committed()));
    }
    this.match.watchers.add(this);
  }

  /** Why the match is not being saved. */
  get problem(): string | undefined {
    return this.#refusal ?? this.match.savingNotice;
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
    return 0;
  }

  notify(): void {
    const { match } = this;
    if (!match.failure) this.#refusal ??= this.#log.takeProblem();
    if (this.problem !== this.#toldProblem) {
      this.#toldProblem = this.problem;
      if (!this.#ended) this.standIns?.review();
      this.#options.onChange();
    }
    if (this.#ended || !(match.failure || (match.run.over && !match.busy))) return;
    this.#ended = true;
    this.standIns?.stop();
    match.stored().then(() => this.#options.onEnd(match));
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
