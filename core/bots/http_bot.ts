import * as v from "valibot";
import { BotFault } from "../base/errors.ts";
import { isObject } from "../base/json.ts";
import { complete } from "../base/work/work.ts";
import type { DetachedBot, Turn } from "../engine/bots/detached.ts";
import { canonicalJson } from "../engine/game/checksum.ts";
import { ask, type Conversation, type Machine, type Requests } from "../engine/game/machine.ts";
import { move as MOVE } from "../sandbox/host/answers.ts";
import { THINKING_TIME } from "../sandbox/limits.ts";
import type { OutsideExchange } from "../sdk/contract.ts";
import type { Json, NamedMove } from "../sdk/values.ts";
import { DEFAULT_TIMEOUT, type Endpoint, type Reply } from "./endpoint.ts";

/** What the bots at URLs share in one game. */
export interface SharedGame {
  machine: Machine;
  game: string;
  id: string;
  exchanges: (OutsideExchange | null)[];
}

/** Counts a miss, and gives the move to make instead. A game that waits for a move cannot go on without one. */
function missed(turn: Turn, reason: string, instead?: Json): Json | undefined {
  if (instead === undefined && !turn.realTime) {
    throw new BotFault(`${turn.name} made no move, since ${reason}`);
  }
  turn.miss(reason);
  return instead;
}

/** The move in a reply: a listed one by its value or its name, or else any that a run could hold. */
function defaultMove(json: Json, moves: NamedMove[] = []): Reply {
  if (!isObject(json) || json.move === undefined) return { problem: 'its reply had no "move"' };
  const { move } = json as { move: Json };
  if (!v.is(MOVE, move)) return { problem: "its move was too long, or held control characters" };
  const text = canonicalJson(move);
  const listed = moves.find((legal) => canonicalJson(legal.move) === text) ??
    moves.find(({ name }) => name === move);
  return { json: listed ? listed.move : JSON.parse(JSON.stringify(move)) };
}

/** For a game without a protocol of its own: posts the view and the legal moves, and gets a move. */
export class DefaultHttpBot implements DetachedBot {
  readonly #endpoint: Endpoint;
  readonly #shared: SharedGame;

  constructor(endpoint: Endpoint, shared: SharedGame) {
    this.#endpoint = endpoint;
    this.#shared = shared;
  }

  async move(turn: Turn): Promise<Json | undefined> {
    const { machine, game, id } = this.#shared;
    const { seat, now, realTime, signal } = turn;
    const { state, moves } = await complete(ask(machine, { kind: "view", seat, moves: true }));
    const timeout = realTime ? DEFAULT_TIMEOUT : THINKING_TIME.bot;
    const body = { game, id, seat, now, timeout, state, moves } as unknown as Json;
    const reply = await this.#endpoint.send({ path: "", body, timeout }, signal);
    const { json, problem } = reply.problem === undefined ? defaultMove(reply.json, moves) : reply;
    return problem === undefined ? json ?? undefined : missed(turn, problem);
  }

  finish(): void {}
}

/** Speaks a game's own outside protocol for one seat. */
export class HttpBot implements DetachedBot {
  readonly #endpoint: Endpoint;
  readonly #shared: SharedGame;
  readonly #seat: number;
  #round?: number;
  #greeted = false;
  /** Settles once the server has had all that must come before the next request for a move. */
  #notified: Promise<unknown> = Promise.resolve();

  constructor(endpoint: Endpoint, shared: SharedGame, seat: number) {
    this.#endpoint = endpoint;
    this.#shared = shared;
    this.#seat = seat;
  }

  async move(turn: Turn): Promise<Json | undefined> {
    const { ask: request } = await this.#notify(turn);
    if (!request || turn.signal.aborted) return undefined;
    const began = performance.now();
    const reply = await this.#endpoint.send(request, turn.signal);
    const latency = Math.min(Math.round(performance.now() - began), request.timeout ?? DEFAULT_TIMEOUT);
    this.#record({ reply: reply.json, latency });
    if (turn.signal.aborted) return undefined;

    const answer = reply.problem === undefined
      ? await this.#moveFrom(reply.json)
      : { refused: reply.problem };
    if (!("refused" in answer)) return answer.move;
    const instead = await this.#moveFrom(undefined);
    return missed(
      turn,
      answer.refused || "its reply made no sense",
      "move" in instead ? instead.move : undefined,
    );
  }

  async finish(): Promise<void> {
    // A game that has failed cannot say how to end.
    await this.#notify().catch(() => {});
    await this.#notified;
  }

  get #conversation(): Conversation {
    const { id, exchanges } = this.#shared;
    return { seat: this.#seat, id, round: this.#round, exchanges: [...exchanges] };
  }

  #record(news: OutsideExchange): void {
    const { exchanges } = this.#shared;
    exchanges[this.#seat] = { ...exchanges[this.#seat], ...news };
  }

  #moveFrom(reply: Json | undefined): Promise<{ move?: Json } | { refused: string }> {
    return complete(ask(this.#shared.machine, { kind: "reply", reply, ...this.#conversation }));
  }

  /**
   * Tells the server of rounds that have ended or begun; without a turn, the game is over. That goes on even
   * if the move is dropped, and is waited for only where a request for a move follows.
   */
  async #notify(turn?: Turn): Promise<Requests> {
    const told = this.#round;
    const read = (): Promise<Requests> =>
      complete(
        ask(this.#shared.machine, { kind: "requests", over: !turn, ...this.#conversation, round: told }),
      );
    let requests = await read();
    const hello = this.#greeted ? undefined : requests.hello;
    this.#greeted = true;
    this.#round = requests.round;
    this.#notified = this.#notified.then(async () => {
      if (hello) {
        this.#record({ hello: (await this.#endpoint.send(hello)).json });
        // The requests may quote that reply, so they are made again unless the game has moved on.
        if (turn && !turn.signal.aborted) requests = await read().catch(() => requests);
      }
      for (const notice of [requests.end, requests.start]) if (notice) await this.#endpoint.send(notice);
    });
    if (requests.ask) await this.#notified;
    return requests;
  }
}
