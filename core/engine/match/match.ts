import type { Background, Task } from "../../base/work/background.ts";
import { Alarm } from "../../base/time/clock.ts";
import { JobQueue } from "../../base/work/job_queue.ts";
import type { Work } from "../../base/work/work.ts";
import type { Json } from "../../sdk/values.ts";
import { botMoment } from "../bots/autoplay.ts";
import type { Run } from "../run/run.ts";
import { BotSeats } from "./bot_seats.ts";
import { GameTime } from "./game_time.ts";
import { type RunLog, Saving, SAVING_WAITS } from "./saving.ts";

// Lets a person take in one move of a bot before the next.
const BOT_PAUSE = 450;

/** What a match knows of its viewers. */
export interface Watcher {
  /** Takes in a change of position. Returns how many milliseconds bots should wait for its animation. */
  follow(hurried: boolean): Work<number>;
  /** Passes on any news. The match is not in the middle of a job. */
  notify(): void;
  /** It is working out a hint, which real time waits for. */
  readonly thinking: boolean;
}

export type Job = Work<void> | (() => Work<void> | void);

export function* doJob(job: Job): Work<void> {
  yield* typeof job === "function" ? job() ?? [] : job;
}

export interface MatchOptions {
  background: Background;
  log?: RunLog;
  /** For line mode, where nobody can race a clock: bots do not pause, and one tick follows each move. */
  stepped?: boolean;
  /** Its people are at several terminals, so none of them may hurry it. */
  shared?: boolean;
}

function fail(error: unknown): never {
  throw error;
}

/**
 * A run being played. It turns the clock into game time, plays the bots' seats and tells its viewers of each
 * change, whether or not any screen shows it. It starts paused. All that touches the run is a job in one queue.
 */
export class Match {
  readonly run: Run;
  readonly log?: RunLog;
  readonly options: MatchOptions;
  readonly watchers = new Set<Watcher>();
  /** Display time, as of the last job. */
  time = 0;
  /** The player's best score before this run, for the game to show. */
  best?: number;
  /** Is called when it begins to close. */
  onClose?: () => void;
  readonly #jobs = new JobQueue(() => this.#jobsStopped());
  readonly #bots: BotSeats;
  readonly #tasks = new Set<Task>();
  readonly #alarm: Alarm;
  readonly #gameTime: GameTime;
  readonly #saving: Saving;
  readonly #whenStopped: (() => void)[] = [];
  #paused = true;
  #closed?: Promise<void>;
  /** How many times it has caught up. */
  #catchUps = 0;
  #botDelay: number;
  /** Set while bots play without their pauses, to the turn in which that began. */
  #hurry?: { turn?: number };

  constructor(run: Run, options: MatchOptions) {
    this.run = run;
    this.options = options;
    this.log = options.log;
    this.#gameTime = new GameTime(run, options.background.clock);
    this.#saving = new Saving(options.log, options.background.clock);
    this.#alarm = new Alarm(options.background.clock, () => this.act());
    this.#botDelay = options.stepped ? 0 : BOT_PAUSE;
    this.#bots = new BotSeats(run, (work, use) => this.think(work, use));
    this.#bots.live = !options.stepped;
    if (options.log) run.log = (entry) => options.log!.append(entry);
  }

  /** What ended the match, if the game or its bot failed. */
  get failure(): { error: unknown } | undefined {
    return this.#jobs.failure;
  }

  get jobsWaiting(): number {
    return this.#jobs.length;
  }

  get paused(): boolean {
    return this.#paused;
  }

  get speed(): number {
    return this.#gameTime.speed;
  }

  /** The log has been waiting to be stored, and nothing else happens until it is. */
  get awaitsSaving(): boolean {
    return this.#saving.holdsUp;
  }

  /** What to tell players for as long as saving waits. */
  get savingNotice(): string | undefined {
    return this.awaitsSaving || this.log?.retrying ? SAVING_WAITS : undefined;
  }

  /** A job is under way, so the run may be about to change. */
  get busy(): boolean {
    return this.#jobs.busy;
  }

  get botThinking(): boolean {
    return this.#bots.holdUpTime;
  }

  /** All seats play at once, against the clock. */
  get inRealTime(): boolean {
    return this.run.due !== undefined && this.run.status.turn === undefined && !this.options.stepped;
  }

  /** Nothing can happen until a bot moves. */
  get awaitsBot(): boolean {
    return this.run.due === undefined && !this.run.over && !this.run.personInTurn;
  }

  get stuck(): boolean {
    return this.awaitsBot && this.#bots.pending.length === 0 && !this.#jobs.busy;
  }

  /** No job and no thinking is under way, and only a person can bring about the next change. */
  get awaitsPeople(): boolean {
    return !this.#jobs.busy && this.#tasks.size === 0 && this.#wakeDelay === undefined;
  }

  /** Brings the match up to the present, and then does a job. */
  act(job?: Job): void {
    if (!this.#closed) this.#jobs.add(this.#inThePresent(job, this.#catchUps));
  }

  /** Does long work in the background, and then `use` as a job, unless the task is cancelled first. */
  think<Result>(work: Work<Result>, use: (result: Result) => Work<void> | void): Task {
    const conclude = (step: () => Work<void> | void): void =>
      this.act(() => this.#tasks.delete(task) ? step() : undefined);
    const running = this.options.background.start(
      work,
      (result) => conclude(() => use(result)),
      (error) => conclude(() => fail(error)),
    );
    const task = { cancel: () => void (this.#tasks.delete(task) && running.cancel()) };
    this.#tasks.add(task);
    return task;
  }

  setPaused(paused: boolean): void {
    this.act(this.#setPaused(paused));
  }

  /** For watching bots: how many milliseconds of game time pass in one of the clock. */
  setSpeed(speed: number): void {
    this.act(() => {
      this.#gameTime.speed = speed;
      this.#bots.live = !this.options.stepped && speed <= 1;
    });
  }

  /** Lets a bot play a person's seat or, without one, gives the seat back. */
  setStandIn(seat: number, bot: string | undefined): void {
    this.act(() => {
      if (bot) this.run.standIns.set(seat, bot);
      else this.run.standIns.delete(seat);
      this.#bots.forget(seat);
    });
  }

  /** Settles once the jobs that are waiting are done, and what they logged is stored, or `awaitsSaving`. */
  async stored(): Promise<void> {
    if (this.busy && !this.awaitsSaving) await new Promise<void>((go) => this.#whenStopped.push(go));
    if (!this.awaitsSaving) await this.log?.flush();
  }

  /** Finishes the jobs that are waiting, stores the run and frees its machine. */
  close(): Promise<void> {
    if (!this.#closed) this.onClose?.();
    this.#saving.close();
    this.setPaused(true);
    return this.#closed ??= this.#jobs.idle().then(async () => {
      this.#stopThinking();
      this.run.machine.dispose();
      await Promise.all([this.log?.close(), this.run.machine.detached?.settled()]);
    });
  }

  // What follows is for the jobs of viewers.

  /** Returns the reason, possibly empty, if the move is refused. */
  *move(move: Json, seat: number): Work<string | undefined> {
    const { run } = this;
    const refusal = yield* run.move(move, seat);
    if (refusal !== undefined) return refusal;
    const ticks = this.options.stepped === true && run.due !== undefined;
    if (ticks) yield* run.advance(run.due!);
    yield* this.#changed(ticks);
    return undefined;
  }

  /** Undoes or redoes some moves. Returns whether there was one. */
  *travel(way: "undo" | "redo", count = 1): Work<boolean> {
    let done = 0;
    while (done < count && (yield* this.run[way]())) done++;
    if (done > 0) yield* this.#changed(true);
    return done > 0;
  }

  /** Ends the game with the score that it has. */
  *end(): Work<void> {
    yield* this.run.end();
    yield* this.#changed(true);
  }

  /** Lets bots that keep people waiting play on without their pauses. */
  hurryBots(): void {
    if (!this.awaitsBot || this.options.shared) return;
    this.#hurry = { turn: this.run.status.turn };
    this.#botDelay = 0;
  }

  get #timeWaits(): boolean {
    if (this.#bots.holdUpTime) return true;
    return this.run.due !== undefined && [...this.watchers].some((watcher) => watcher.thinking);
  }

  /** Milliseconds of game time from the last job until the next is needed. */
  get #wakeDelay(): number | undefined {
    const { run } = this;
    if (this.#paused || this.failure || this.#timeWaits) return undefined;
    if (run.due === undefined) return this.#bots.pending.length > 0 ? Math.max(0, this.#botDelay) : undefined;
    if (this.options.stepped) return run.personInTurn ? undefined : 0;
    return this.#gameTime.untilDue;
  }

  *#catchUp(): Work<void> {
    const passed = this.#gameTime.catchUp();
    if (!this.#paused) yield* this.#proceed(this.run.now + this.#gameTimeIn(passed));
    this.#catchUps++;
  }

  *#inThePresent(job: Job | undefined, catchUpsBefore: number): Work<void> {
    // Jobs that waited together share one catch-up. With one each, slow ticks would leave keys ever further behind.
    if (this.#paused || this.#catchUps === catchUpsBefore) yield* this.#catchUp();
    if (!job) return;
    yield* doJob(job);
    if (!this.#paused) yield* this.#proceed(this.run.now);
  }

  /** Lets display time pass, and gives the whole milliseconds of game time that pass with it. */
  #gameTimeIn(passed: number): number {
    const { run } = this;
    const expected = this.#wakeDelay ?? 0;
    this.time += passed;
    this.#botDelay -= passed;
    if (this.#timeWaits) return 0;
    if (run.due === undefined || !this.options.stepped) return this.#gameTime.count(passed, expected);
    return run.personInTurn ? 0 : run.due - run.now;
  }

  /** Moves game time on to `target`, with the bots' moves on the way. It stops where it has to wait for one. */
  *#proceed(target: number): Work<void> {
    const { run } = this;
    const bots = this.#bots;
    while (!run.over) {
      const moment = run.due === undefined ? target : botMoment(run);
      const botsAreDue = run.due === undefined
        ? this.#botDelay <= 0
        : this.options.stepped || moment <= target;
      if (botsAreDue && bots.pending.length > 0) {
        yield* this.#advance(moment);
        if (yield* bots.play()) {
          yield* this.#changed(false);
          continue;
        }
        if (bots.holdUpTime) return;
      }
      // With no bot to ask between them, late ticks go in one call, under one deadline of the sandbox.
      const hasBots = run.people.length < run.seats.length || run.standIns.size > 0;
      const stepwise = run.due !== undefined && run.due <= target && hasBots;
      yield* this.#advance(stepwise ? run.due! : target);
      yield* bots.thinkAhead();
      if (!stepwise) return;
    }
  }

  *#advance(until: number): Work<void> {
    const { ticks, over } = this.run;
    yield* this.run.advance(until);
    if (this.run.ticks !== ticks || this.run.over !== over) yield* this.#changed(true);
  }

  *#changed(newTick: boolean): Work<void> {
    const { run } = this;
    this.#bots.changed(newTick);
    // A turn-based move, and any result, is stored before anyone sees it. Real time waits only if saving is stuck.
    const turnBased = run.due === undefined || (!newTick && run.status.turn !== undefined);
    // A long wait for that is nobody's game time.
    if (yield* turnBased ? this.#saving.commit() : this.#saving.waitIfStuck()) this.#gameTime.catchUp();
    let animation = 0;
    for (const watcher of this.watchers) {
      animation = Math.max(animation, yield* watcher.follow(this.#hurry !== undefined));
    }
    // Among bots alone no person's turn would end the hurry, so it lasts for one seat's turn.
    const sameSeat = run.hasSeats && run.status.turn === this.#hurry?.turn;
    if (!this.awaitsBot || (run.people.length === 0 && !sameSeat)) this.#hurry = undefined;
    this.#botDelay = this.#hurry || this.options.stepped ? 0 : animation + BOT_PAUSE;
  }

  *#setPaused(paused: boolean): Work<void> {
    if (paused === this.#paused) return;
    this.#paused = paused;
    const { ticks } = this.run;
    if (paused) yield* this.run.seal();
    if (this.run.ticks !== ticks) yield* this.#changed(true);
  }

  #stopThinking(): void {
    for (const task of this.#tasks) task.cancel();
  }

  #jobsStopped(): void {
    if (this.failure) this.#stopThinking();
    if (!this.#jobs.busy) {
      const delay = this.#wakeDelay;
      this.#alarm.set(delay === undefined ? undefined : this.#gameTime.clockTimeIn(delay));
    }
    if (!this.busy || this.awaitsSaving) { for (const go of this.#whenStopped.splice(0)) go(); }
    for (const watcher of this.watchers) watcher.notify();
  }
}
