import type { Task } from "../../base/work/background.ts";
import { nextSlice, type Work } from "../../base/work/work.ts";
import type { Json } from "../../sdk/values.ts";
import { askBot, makeBotMove, MOVES_PER_TICK } from "../bots/autoplay.ts";
import type { Run } from "../run/run.ts";

/** Does thinking in the background, and then `use` as a job of the match. */
export type Think = <Result>(work: Work<Result>, use: (result: Result) => Work<void> | void) => Task;

interface Thought {
  task?: Task;
  answer?: { move: Json | undefined };
}

/**
 * The bots of a live match. Usually game time waits for a bot that thinks. Where bots race, they think from
 * one tick to the next while time goes on, and one that has no answer by then misses its move.
 */
export class BotSeats {
  racing = false;
  readonly #run: Run;
  readonly #think: Think;
  readonly #thoughts = new Map<number, Thought>();
  /** The seats that have nothing more to do in this position. */
  readonly #passed = new Set<number>();
  readonly #movesThisTick = new Map<number, number>();

  constructor(run: Run, think: Think) {
    this.#run = run;
    this.#think = think;
  }

  /** The seats whose bots have yet to move or pass. */
  get pending(): number[] {
    return this.#run.botsInTurn.filter((seat) =>
      !this.#passed.has(seat) && (this.#movesThisTick.get(seat) ?? 0) < MOVES_PER_TICK
    );
  }

  /** Whether game time has to wait for one of them. */
  get holdUpTime(): boolean {
    return !this.#races && [...this.#thoughts.values()].some((thought) => !thought.answer);
  }

  /** Call it after each change. `newTick` is false for a mere move. */
  changed(newTick: boolean): void {
    if (newTick || this.#run.due === undefined) this.#movesThisTick.clear();
    if (newTick || !this.#races) this.stop();
  }

  stop(): void {
    for (const { task } of this.#thoughts.values()) task?.cancel();
    this.#thoughts.clear();
    this.#passed.clear();
  }

  /** Call it when a seat passes between a person and a bot. */
  forget(seat: number): void {
    this.#thoughts.get(seat)?.task?.cancel();
    this.#thoughts.delete(seat);
    this.#passed.delete(seat);
  }

  /** Racing bots need all the time until the next tick. */
  *thinkAhead(): Work<void> {
    for (const seat of this.#races ? this.pending : []) yield* this.#thoughtOf(seat);
  }

  /** Makes one move that a bot has ready, and sets the others thinking. Returns whether there was one. */
  *play(): Work<boolean> {
    for (const seat of this.pending) {
      const { answer } = yield* this.#thoughtOf(seat);
      if (!answer) continue;
      this.#thoughts.delete(seat);
      if (answer.move !== undefined && (yield* makeBotMove(this.#run, seat, answer.move))) {
        this.#movesThisTick.set(seat, (this.#movesThisTick.get(seat) ?? 0) + 1);
        return true;
      }
      this.#passed.add(seat);
    }
    return false;
  }

  get #races(): boolean {
    return this.racing && this.#run.due !== undefined;
  }

  *#thoughtOf(seat: number): Work<Thought> {
    const known = this.#thoughts.get(seat);
    if (known) return known;
    const thought: Thought = {};
    this.#thoughts.set(seat, thought);
    const work = askBot(this.#run, seat, this.#races);
    // Most bots of real-time games answer in their first slice, and then no time is lost.
    const first = this.#run.due === undefined ? undefined : yield* nextSlice(work);
    if (first?.done) thought.answer = { move: first.value };
    else thought.task = this.#think(work, (move) => void (thought.answer = { move }));
    return thought;
  }
}
