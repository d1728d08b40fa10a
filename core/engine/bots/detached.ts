// Bots that think outside their game's machine, on a copy of their view: in another sandbox, or behind a URL.
import type { Awaitable } from "../../base/work/work.ts";
import type { Json } from "../../sdk/values.ts";
import type { BotQuestion, Machine, Misses, Progress, Refused, Setup, Slice } from "../game/machine.ts";
import { addMisses } from "./misses.ts";

export interface Turn extends BotQuestion {
  /** A tick is due, so the game goes on without a move. */
  realTime: boolean;
  /** Aborts once the move is no longer wanted. */
  signal: AbortSignal;
  /** Counts a miss. */
  miss(reason: string): void;
}

/** One seat's bot, for one game. */
export interface DetachedBot {
  /** It must read the position before it first waits. */
  move(turn: Turn): Promise<Json | undefined>;
  /** Empties its memory, after a jump to another position. */
  forget?(): void;
  /** The game is over, or is being left. It never rejects. */
  finish(): Awaitable<void>;
}

/** The detached bots of one machine. */
export interface BotSource {
  /** Gets ready for a game, before its clock starts. */
  prepare(setup: Setup): Awaitable<void>;
  /** Whether a question is for one of them. */
  answers(question: BotQuestion): boolean;
  create(question: BotQuestion): Awaitable<DetachedBot>;
  /** Lets a bot move again before the same tick, if it answers before this settles. */
  grace?(): Promise<void>;
}

interface Thought {
  name: string;
  controller: AbortController;
  slice: Promise<Slice>;
  /** It has answered, or its miss has been counted. */
  closed: boolean;
}

const THINKING: Slice = { done: false };

class DetachedBots {
  readonly #misses = new Map<string, Misses>();
  readonly #machine: Machine;
  readonly #source: BotSource;
  readonly #bots = new Map<number, DetachedBot>();
  readonly #thoughts = new Map<number, Thought>();
  /** The game time for which each seat last answered. */
  readonly #answeredAt = new Map<number, number>();
  /** The bots whose moves have yet to be made, by seat. */
  readonly #movers = new Map<number, string>();
  #realTime = false;
  #finishing: Promise<unknown> = Promise.resolve();
  readonly detached = {
    misses: this.#misses,
    settled: async (): Promise<void> => void await this.#finishing,
  };

  constructor(machine: Machine, source: BotSource) {
    this.#machine = machine;
    this.#source = source;
  }

  readonly start: Machine["start"] = async (setup) => {
    await this.#source.prepare(setup);
    return this.#note(await this.#machine.start(setup));
  };

  readonly apply: Machine["apply"] = async (move, now, seat) => {
    const answer = await this.#machine.apply(move, now, seat);
    const name = this.#movers.get(seat);
    this.#movers.delete(seat);
    if (name && "refused" in answer) this.#miss(name, `the rules refused ${JSON.stringify(move)}`);
    return this.#note(answer);
  };

  readonly advance: Machine["advance"] = async (until, maxTicks) => {
    for (const thought of this.#thoughts.values()) {
      if (!thought.closed) this.#miss(thought.name, "it was too slow for the game's pace");
      thought.closed = true;
    }
    return this.#note(await this.#machine.advance(until, maxTicks));
  };

  readonly restore: Machine["restore"] = async (snapshot) => {
    for (const bot of this.#bots.values()) bot.forget?.();
    this.#answeredAt.clear();
    return this.#note(await this.#machine.restore(snapshot));
  };

  /** The first slice does not wait for the bot, so that the match's queue of jobs never does. */
  readonly think: Machine["think"] = async (id, question) => {
    if (question.kind !== "bot" || !this.#source.answers(question)) return this.#machine.think(id, question);
    const { name, seat, now } = question;
    const again = this.#realTime && this.#answeredAt.get(seat) === now;
    if (again && !this.#source.grace) return { done: true, answer: undefined };
    if (!this.#bots.has(seat)) this.#bots.set(seat, await this.#source.create(question));

    const controller = new AbortController();
    const miss = (reason: string): void => {
      if (!thought.closed) this.#miss(name, reason);
      thought.closed = true;
    };
    const turn = { ...question, realTime: this.#realTime, signal: controller.signal, miss };
    const slice = this.#bots.get(seat)!.move(turn).then((answer): Slice => {
      if (this.#thoughts.has(id)) {
        if (this.#realTime) this.#answeredAt.set(seat, now);
        if (answer !== undefined && !thought.closed) this.#movers.set(seat, name);
      }
      thought.closed = true;
      return { done: true, answer };
    });
    // Nobody hears of the failure of a thought that was dropped.
    slice.catch(() => {});
    const thought: Thought = { name, controller, slice, closed: again };
    this.#thoughts.set(id, thought);
    const late = again
      ? await Promise.race([slice.then(() => false), this.#source.grace!().then(() => true)])
      : true;
    return late ? THINKING : this.thinkOn(id);
  };

  readonly thinkOn: Machine["thinkOn"] = (id) =>
    this.#thoughts.get(id)?.slice.finally(() => this.#thoughts.delete(id)) ?? this.#machine.thinkOn(id);

  readonly dropThought: Machine["dropThought"] = (id) => {
    const thought = this.#thoughts.get(id);
    if (!thought) return this.#machine.dropThought(id);
    thought.controller.abort();
    this.#thoughts.delete(id);
  };

  readonly dispose: Machine["dispose"] = () => {
    for (const id of this.#thoughts.keys()) this.dropThought(id);
    this.#finish();
    this.#machine.dispose();
  };

  #miss(name: string, reason: string): void {
    addMisses(this.#misses, [[name, { count: 1, reason }]]);
  }

  #note<Answer extends Progress | Refused>(answer: Answer): Answer {
    if (!("status" in answer)) return answer;
    this.#realTime = answer.due !== undefined;
    if (answer.status.outcome) this.#finish();
    return answer;
  }

  #finish(): void {
    this.#finishing = Promise.all([this.#finishing, ...[...this.#bots.values()].map((bot) => bot.finish())]);
    this.#bots.clear();
  }
}

/** A machine that passes some bots' questions to `source`, and all else to `machine`. */
export function withDetachedBots(machine: Machine, source: BotSource): Machine {
  const own = new DetachedBots(machine, source);
  return new Proxy(machine, {
    get(_, key) {
      const value = Reflect.get(own, key) ?? Reflect.get(machine, key);
      return typeof value === "function" ? value.bind(machine) : value;
    },
  });
}
