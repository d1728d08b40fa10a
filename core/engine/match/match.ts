import type { Hint, Input } from "../../sdk/values.ts";
import { botMoment, botTurn } from "../bots/autoplay.ts";
import type { Work } from "../../base/work.ts";
import { ask } from "../game/machine.ts";
import { findRewind, rewindNotice } from "../run/rewind.ts";
import type { Run } from "../run/run.ts";

// A wake-up later than this was a stall or a sleep, and game time does not make it up.
const MAX_LATENESS = 100;
/** The most game time that one silence costs in a game that waits for the player. */
export const MAX_IDLE = 10 * 60 * 1000;
// A heartbeat waits this long for a tick to ride on. With its interval, that stays under a second.
const HEARTBEAT_GRACE = 300;
// Lets a person take in one move of a bot before the next.
const BOT_PAUSE = 450;
const MAX_ANIMATION = 10_000;

/**
 * A run being played live. It turns a clock's milliseconds into game time and display time, paces bots and
 * animation, and slices thinking. It keeps no timer: the owner calls `update` when `wakeDelay` says.
 */
export class Match {
  readonly run: Run;
  reducedMotion = false;
  /** Display time. */
  time = 0;
  hint?: Hint;
  /** What the player should be told: why a move was refused, or how a rewind went. */
  notice?: string;
  #clock: number;
  #paused = false;
  // The fraction of a millisecond that game time is behind the clock.
  #owed = 0;
  #animatedUntil = 0;
  #botDelay = BOT_PAUSE;
  #botPassed = false;
  #hurry?: { turn?: number };
  #work?: { kind: "bot" | "hint"; slices: Work<void> };

  constructor(run: Run, clock: number) {
    this.run = run;
    this.#clock = clock;
    run.machine.watch();
  }

  get animating(): boolean {
    return this.time < this.#animatedUntil;
  }

  /** What is waiting for `work` to be called. */
  get thinking(): "bot" | "hint" | undefined {
    return this.#paused ? undefined : this.#work?.kind;
  }

  /** Nothing can happen until a bot moves. */
  get awaitsBot(): boolean {
    return this.run.due === undefined && this.run.bot !== undefined && !this.run.personInTurn;
  }

  get stuck(): boolean {
    return this.#botPassed && this.awaitsBot;
  }

  get canRewind(): boolean {
    return this.hint?.verdict === "lost" && this.run.canUndo;
  }

  /** Milliseconds from the last `update` until the next is needed. Animation is the owner's to draw. */
  get wakeDelay(): number | undefined {
    if (this.#paused || this.#work) return undefined;
    const { run } = this;
    if (run.due !== undefined) {
      return Math.max(0, Math.min(run.due, run.heartbeatDue + HEARTBEAT_GRACE) - run.now - this.#owed);
    }
    return run.bot && !this.#botPassed ? Math.max(0, this.#botDelay) : undefined;
  }

  update(clock: number): void {
    const passed = clock - this.#clock;
    this.#clock = clock;
    if (this.#paused) return;
    const { run } = this;
    if (run.due !== undefined && !this.#work) {
      const expected = this.wakeDelay!;
      this.#owed += passed > expected + MAX_LATENESS ? expected : passed;
    } else if (run.due === undefined && run.moves + run.ticks > 0 && this.#work?.kind !== "bot") {
      this.#owed += Math.min(passed, MAX_IDLE);
    }
    this.time += passed;
    this.#botDelay -= passed;
    // Without the allowance, rounding could leave a wake-up a hair short of its tick.
    const whole = Math.floor(this.#owed + 1e-6);
    this.#owed -= whole;
    this.#proceed(run.now + whole);
  }

  pause(): void {
    this.#paused = true;
    this.run.seal();
  }

  resume(clock: number): void {
    this.#paused = false;
    this.#clock = clock;
  }

  /** Does one slice of thinking. */
  work(): void {
    this.#slice();
    this.#proceed(this.run.now);
  }

  /** Gives the game some input, after `update`. In a bot's turn it only skips. */
  send(input: Input): void {
    const { run } = this;
    const { personInTurn } = run;
    if (input.type === "pointer" ? input.phase === "down" : input.type !== "release") this.skip();
    if (!personInTurn) return;
    const answer = run.machine.input(input, this.time);
    if ("refused" in answer) this.notice = answer.refused || undefined;
    else if (answer.move !== undefined) {
      const refusal = run.move(answer.move);
      if (refusal === undefined) this.#changed();
      else this.notice = refusal || undefined;
      this.#proceed(run.now);
    }
  }

  /** What any key press does: ends the animation and the notice, and hurries a bot that keeps people waiting. */
  skip(): void {
    const { run } = this;
    this.#skipAnimation();
    this.notice = undefined;
    if (!this.awaitsBot) return;
    this.#hurry = { turn: run.status.turn };
    this.#botDelay = 0;
    this.#proceed(run.now);
  }

  undo(): void {
    if (this.run.undo()) this.#changed();
    else this.notice = "Nothing to undo.";
  }

  redo(): void {
    if (this.run.redo()) this.#changed();
    else this.notice = "Nothing to redo.";
  }

  /** Starts on a hint or, where the hint has called the position lost, on the rewind that it offered. */
  askHint(): void {
    if (this.#work || !this.run.personInTurn) return;
    this.skip();
    if (this.canRewind) this.#work = { kind: "hint", slices: this.#rewind() };
    else if (!this.hint) this.#work = { kind: "hint", slices: this.#findHint() };
  }

  /** Moves game time on to `target`, stopping wherever a bot must think. */
  #proceed(target: number): void {
    const { run } = this;
    while (!run.over && !this.#work) {
      const asking = run.bot !== undefined && !this.#botPassed;
      if (asking && (run.due === undefined ? this.#botDelay <= 0 : botMoment(run) <= target)) {
        this.#advance(run.due === undefined ? target : botMoment(run));
        if (!run.bot) continue;
        this.#work = { kind: "bot", slices: this.#playBot() };
        // Most bots of real-time games answer at once, and then no time is lost.
        if (run.due !== undefined) this.#slice();
      } else if (run.due !== undefined && run.due <= target) {
        // With no bot to ask between them, late ticks go in one call, under one deadline of the sandbox.
        this.#advance(run.unattended || run.seats ? run.due : target);
      } else break;
    }
    if (!this.#work || run.due === undefined) this.#advance(target);
  }

  #advance(until: number): void {
    const { ticks } = this.run;
    this.run.advance(until);
    if (this.run.ticks !== ticks) this.#changed();
  }

  #slice(): void {
    const work = this.#work;
    if (work?.slices.next().done && this.#work === work) this.#work = undefined;
  }

  *#playBot(): Work<void> {
    const { moves } = this.run;
    const askAgain = yield* botTurn(this.run);
    this.#work = undefined;
    if (this.run.moves !== moves) this.#changed();
    this.#botPassed = !askAgain;
  }

  *#findHint(): Work<void> {
    this.hint = yield* ask(this.run.machine, "hint", null);
    this.run.noteHint();
  }

  *#rewind(): Work<void> {
    const rewind = yield* findRewind(this.run);
    this.#work = undefined;
    for (let count = 0; count < (rewind?.undos ?? 0); count++) this.run.undo();
    if (rewind) this.#changed();
    this.notice = rewindNotice(rewind);
  }

  #changed(): void {
    const { run } = this;
    this.#work?.slices.return();
    this.#work = this.hint = this.notice = undefined;
    this.#botPassed = false;

    const length = Math.min(MAX_ANIMATION, run.machine.react(this.time));
    if (length > 0) this.#animatedUntil = this.time + length;
    if (this.reducedMotion || this.#hurry) this.#skipAnimation();
    // Among bots alone no person's turn would end the hurry, so it lasts for one seat's turn.
    const sameSeat = run.seats !== undefined && run.status.turn === this.#hurry?.turn;
    if (!this.awaitsBot || (run.unattended && !sameSeat)) this.#hurry = undefined;
    this.#botDelay = this.#hurry ? 0 : length + BOT_PAUSE;
  }

  #skipAnimation(): void {
    this.time = Math.max(this.time, this.#animatedUntil);
  }
}
