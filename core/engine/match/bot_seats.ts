import type { Task } from "../../base/work/background.ts";
import { nextSlice, type Work } from "../../base/work/work.ts";
import type { Json } from "../../sdk/values.ts";
import { askBot, isOutside, makeBotMove, MOVES_PER_TICK } from "../bots/autoplay.ts";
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
  /** Game time follows the clock, and no faster. */
  live = false;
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
    return [...this.#thoughts].some(([seat, { answer }]) => !answer && !this.#races(seat));
  }

  /** Call it after each change. `newTick` is false for a mere move. */
  changed(newTick: boolean): void {
    if (newTick || this.#run.due === undefined) this.#movesThisTick.clear();
    for (const seat of this.#run.seats.keys()) {
      if (!newTick && this.#races(seat)) continue;
      this.#thoughts.get(seat)?.task?.cancel();
      this.#thoughts.delete(seat);
      this.#passed.delete(seat);
    }
  }

  /** Call it when a seat passes between a person and a bot. */
  forget(seat: number): void {
    this.#thoughts.get(seat)?.task?.cancel();
    this.#thoughts.delete(seat);
    this.#passed.delete(seat);
  }

  /** Racing bots need all the time until the next tick. */
  *thinkAhead(): Work<void> {
    for (const seat of this.pending) if (this.#races(seat)) yield* this.#thoughtOf(seat);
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

  /** A game's own bots race only if it is told who moved: older games count on being waited for. */
  #races(seat: number): boolean {
    const run = this.#run;
    if (!this.live || run.due === undefined) return false;
    return (run.game.manifest.api >= 2 && run.hasSeats) || isOutside(run, seat);
  }

  *#thoughtOf(seat: number): Work<Thought> {
    const known = this.#thoughts.get(seat);
    if (known) return known;
    const thought: Thought = {};
    this.#thoughts.set(seat, thought);
    const work = askBot(this.#run, seat, this.#races(seat));
    // Most bots of real-time games answer in their first slice, and then no time is lost.
    const first = this.#run.due === undefined ? undefined : yield* nextSlice(work);
    if (first?.done) thought.answer = { move: first.value };
    else thought.task = this.#think(work, (move) => void (thought.answer = { move }));
    return thought;
  }
}
