import { GameFault } from "../../base/errors.ts";
import type { Bot, Game, GameTypes, ViewerCall } from "../../sdk/contract.ts";
import type { Random } from "../../sdk/random.ts";
import { Refusal } from "../../sdk/refusal.ts";
import type { Assets, NamedMove } from "../../sdk/values.ts";
import { guard } from "./guard.ts";
import { type BotQuestion, type Question, type Slice, thinkerOf } from "./machine.ts";
import { RANDOM_BOT } from "./manifest.ts";
import { moveFrom, requestsFor } from "./outside_calls.ts";
import { throughJson } from "./through_json.ts";

/** All that thinking may know of a game in progress, which is never more than one seat's view. */
interface Position {
  callFor(seat: number | undefined): ViewerCall<GameTypes>;
  moves(seat: number): NamedMove[];
  isTicking(): boolean;
  randomFrom(seed: string): Random;
}

function isGenerator(value: unknown): value is Generator<void, unknown, void> {
  return typeof (value as Generator | undefined)?.next === "function";
}

function answered(answer: unknown): Slice {
  return { done: true, answer: answer instanceof Refusal ? { refused: answer.reason } : answer ?? undefined };
}

/** The long work of one local machine, a slice at a time, and its bots' notes. */
export class Thoughts {
  /** The run's seed, from which each bot gets a stream of its own. */
  seed = "";
  readonly #game: Game;
  readonly #assets: Assets;
  readonly #position: Position;
  readonly #minds = new Map<string, { random: Random; memory: Record<string, unknown> }>();
  readonly #running = new Map<number, { thinker: string; generator: Generator<void, unknown, void> }>();

  constructor(game: Game, assets: Assets, position: Position) {
    this.#game = game;
    this.#assets = assets;
    this.#position = position;
  }

  start(thought: number, question: Question): Slice {
    const thinker = thinkerOf(question);
    const thinking = guard(thinker, this.#callbackFor(question));
    if (!isGenerator(thinking)) return answered(thinking);
    this.#running.set(thought, { thinker, generator: thinking });
    return this.goOn(thought);
  }

  goOn(thought: number): Slice {
    const { thinker, generator } = this.#running.get(thought)!;
    const slice = guard(thinker, () => generator.next());
    if (!slice.done) return { done: false };
    this.drop(thought);
    return answered(slice.value);
  }

  drop(thought: number): void {
    this.#running.delete(thought);
  }

  clearMemories(): void {
    for (const mind of this.#minds.values()) mind.memory = {};
  }

  #callbackFor(question: Question): () => unknown {
    const assets = this.#assets;
    if (question.kind === "analyze") {
      return () => this.#game.analyze!({ text: question.text, options: question.options, assets });
    }
    if (question.kind === "bot") return this.#botCallback(question);
    const call = this.#position.callFor(question.seat);
    switch (question.kind) {
      case "view": {
        const moves = question.moves && this.#game.moves ? this.#position.moves(question.seat) : undefined;
        return () => throughJson({ state: call.state, moves });
      }
      case "requests":
        return () => throughJson(requestsFor(this.#game.outside!, call, question));
      case "reply":
        return () => moveFrom(this.#game.outside!, call, question);
      default:
        return () => this.#game[question.kind]!(call);
    }
  }

  #botCallback({ name, seat, now, copy, given }: BotQuestion): () => unknown {
    const id = `${name}/${seat}`;
    let mind = this.#minds.get(id);
    if (!mind) {
      this.#minds.set(
        id,
        mind = { random: this.#position.randomFrom(`${given?.seed ?? this.seed}/${id}`), memory: {} },
      );
    }
    const { state } = given ?? this.#position.callFor(seat);
    const { random, memory } = mind;
    const call = {
      random,
      memory,
      state: copy ? throughJson(state) : state,
      assets: this.#assets,
      seat,
      now,
    };
    return () => this.#bot(name)(given?.moves ? Object.assign(call, { moves: given.moves }) : call);
  }

  #bot(name: string): Bot<GameTypes> {
    const { bots = {}, moves } = this.#game;
    if (Object.hasOwn(bots, name)) return bots[name];
    if (name !== RANDOM_BOT || !moves) throw new GameFault(`the game has no bot named ${name}`);
    return ({ random, memory, seat, now }) => {
      // One move for each tick, or it would never let time pass.
      if (this.#position.isTicking() && memory.movedAt === now) return undefined;
      memory.movedAt = now;
      const legal = this.#position.moves(seat);
      return legal.length > 0 ? random.pick(legal).move : undefined;
    };
  }
}
