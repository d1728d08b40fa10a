import { CellCanvas } from "../../sdk/cell_canvas.ts";
import { CellBuffer } from "../../sdk/cells.ts";
import type { Bot, Game, GameTypes, StateCall } from "../../sdk/contract.ts";
import { type RandomState, SeededRandom } from "../../sdk/random.ts";
import { Refusal } from "../../sdk/refusal.ts";
import type { Assets, Description, Input, Json, NamedMove } from "../../sdk/values.ts";
import { checksum } from "./checksum.ts";
import { GameFault, messageOf } from "../../base/errors.ts";
import type {
  Advance,
  Machine,
  Picture,
  Questions,
  Refused,
  Setup,
  Slice,
  Standing,
  View,
} from "./machine.ts";
import { RANDOM_BOT } from "./manifest.ts";

/** Runs a game's code, so that whatever it throws ends that game alone. */
function guard<Result>(callback: string, call: () => Result): Result {
  try {
    return call();
  } catch (cause) {
    throw cause instanceof GameFault
      ? cause
      : new GameFault(`${callback} threw: ${messageOf(cause)}`, { cause });
  }
}

/** A copy as the run file would give it back, which also shares nothing with the original. */
function throughJson<Value>(value: Value): Value {
  return typeof value === "object" ? JSON.parse(JSON.stringify(value)) : value;
}

function isGenerator(value: unknown): value is Generator<void, unknown, void> {
  return typeof (value as Generator | undefined)?.next === "function";
}

/** Calls a game's callbacks and holds it to the contract. */
export class LocalMachine implements Machine {
  readonly #game: Game;
  readonly #assets: Assets;
  #state: unknown;
  #seed = "";
  #random = new SeededRandom("");
  #standing: Standing = { status: { score: 0 } };
  #changedAt = 0;
  #ui: unknown;
  #events?: unknown[];
  #cells = new CellBuffer(0, 0);
  #canvas?: CellCanvas;
  readonly #minds = new Map<string, { random: SeededRandom; memory: Record<string, unknown> }>();
  #work?: { label: string; generator: Generator<void, unknown, void> };
  readonly #emit = (event: unknown): void => void this.#events?.push(event);

  constructor(game: Game, assets: Assets) {
    this.#game = game;
    this.#assets = assets;
  }

  start({ options, seed, revision }: Setup): Standing | Refused {
    this.#seed = seed;
    const random = this.#random = new SeededRandom(seed);
    const call = { options: throughJson(options), random, revision, assets: this.#assets };
    const state = guard("start", () => this.#game.start(call));
    if (state instanceof Refusal) return { refused: state.reason };
    if (typeof state !== "object" || state === null) throw new GameFault("start must return an object");
    this.#state = state;
    return this.#stand(0);
  }

  apply(move: Json, now: number): Standing | Refused {
    if (this.#standing.status.outcome) return { refused: "The game is over." };
    const random = this.#random;
    const before = random.state;
    const eventCount = this.#events?.length ?? 0;
    const call = {
      state: this.#state,
      move: throughJson(move),
      random,
      now,
      emit: this.#emit,
      assets: this.#assets,
    };
    const refusal = guard("apply", () => this.#game.apply(call));
    if (!(refusal instanceof Refusal)) return this.#stand(now);
    // A refused move is not logged, so it must leave no trace.
    random.state = before;
    this.#events?.splice(eventCount);
    return { refused: refusal.reason };
  }

  advance(until: number, maxTicks: number): Advance {
    let ticks = 0;
    for (let now; (now = this.#standing.due) !== undefined && now <= until;) {
      const call = { state: this.#state, random: this.#random, now, emit: this.#emit, assets: this.#assets };
      guard("tick", () => this.#game.tick!(call));
      const { status, due } = this.#stand(now);
      if (due === now) throw new GameFault(`due must return a time later than the tick just made (${now})`);
      if (++ticks >= maxTicks || status.outcome) return { status, due, ticks, now };
    }
    return { status: this.#standing.status, due: this.#standing.due, ticks, now: until };
  }

  checksum(): string {
    return guard("the state", () => checksum([this.#state, this.#random.state]));
  }

  snapshot(): string {
    return guard("the state", () => JSON.stringify([this.#state, this.#random.state, this.#changedAt]));
  }

  restore(snapshot: string): Standing {
    const [state, random, changedAt]: [unknown, RandomState, number] = JSON.parse(snapshot);
    this.#state = state;
    this.#random.state = random;
    this.#work = undefined;
    for (const mind of this.#minds.values()) mind.memory = {};
    if (this.#events) this.watch();
    return this.#stand(changedAt);
  }

  watch(): void {
    this.#events = [];
    this.#ui = guard("createUi", () => this.#game.createUi?.({ ...this.#call(), previous: this.#ui }) ?? {});
  }

  react(time: number): number {
    const events = this.#takeEvents();
    if (events.length === 0) return 0;
    const wait = guard("react", () => this.#game.react?.({ ...this.#call(), ui: this.#ui, events, time }));
    return typeof wait === "number" && wait > 0 ? wait : 0;
  }

  input(input: Input, time: number): { move?: Json } | Refused {
    if (input.type === "pointer") input = { ...input, target: this.#canvas?.targetAt(input) };
    const answer = guard("input", () => this.#game.input({ ...this.#call(), ui: this.#ui, input, time }));
    if (answer instanceof Refusal) return { refused: answer.reason };
    return answer === undefined || answer === null
      ? {}
      : { move: guard("input", () => throughJson(answer as Json)) };
  }

  typing(): boolean {
    return guard("typing", () => Boolean(this.#game.typing?.({ ...this.#call(), ui: this.#ui })));
  }

  draw({ width, height, ...view }: View): Picture {
    if (this.#cells.width === width && this.#cells.height === height) this.#cells.clear();
    else this.#cells = new CellBuffer(width, height);
    const canvas = this.#canvas = new CellCanvas(this.#cells);
    let frameDelay: number | undefined;
    const requestFrame = (delay = 0): void => {
      frameDelay = Math.min(frameDelay ?? Infinity, delay > 0 ? delay : 0);
    };
    guard("draw", () => this.#game.draw({ ...this.#call(), ...view, ui: this.#ui, canvas, requestFrame }));
    return { cells: this.#cells, frameDelay, focus: canvas.focus };
  }

  moves(): NamedMove[] {
    return guard("moves", () => this.#game.moves?.(this.#call()) ?? []) as NamedMove[];
  }

  describe(): Description {
    return guard("describe", () => this.#game.describe!({ ...this.#call(), events: this.#takeEvents() }));
  }

  think<Kind extends keyof Questions>(kind: Kind, ask: Questions[Kind]["ask"]): Slice {
    const label = kind === "bot" ? `the bot ${(ask as Questions["bot"]["ask"]).name}` : kind;
    const thinking = guard(label, () => this.#pose(kind, ask));
    this.#work = isGenerator(thinking) ? { label, generator: thinking } : undefined;
    return this.#work ? this.thinkOn() : this.#answer(thinking);
  }

  thinkOn(): Slice {
    const { label, generator } = this.#work!;
    const slice = guard(label, () => generator.next());
    return slice.done ? this.#answer(slice.value) : { done: false };
  }

  dispose(): void {}

  #call(): StateCall<GameTypes> {
    return { state: this.#state, assets: this.#assets };
  }

  #takeEvents(): unknown[] {
    return this.#events?.splice(0) ?? [];
  }

  /** Asks where the game stands. A tick that is overdue falls due `now`, so time never runs backward. */
  #stand(now: number): Standing {
    const call = { state: this.#state, assets: this.#assets, now };
    this.#changedAt = now;
    const status = guard("status", () => this.#game.status(call));
    if (!Number.isFinite(status?.score)) throw new GameFault("status must return an object with a score");
    const due = status.outcome ? undefined : guard("due", () => this.#game.due?.(call));
    if (due !== undefined && !Number.isSafeInteger(due)) {
      throw new GameFault(`due must return whole milliseconds or undefined, not ${due}`);
    }
    return this.#standing = { status, due: due === undefined ? undefined : Math.max(due, now) };
  }

  #pose(kind: keyof Questions, ask: unknown): unknown {
    if (kind === "analyze") {
      return this.#game.analyze!({ ...ask as Questions["analyze"]["ask"], assets: this.#assets });
    }
    if (kind !== "bot") return this.#game[kind]!(this.#call());
    const { name, seat, now } = ask as Questions["bot"]["ask"];
    const id = `${name}/${seat}`;
    let mind = this.#minds.get(id);
    if (!mind) this.#minds.set(id, mind = { random: new SeededRandom(`${this.#seed}/${id}`), memory: {} });
    const { random, memory } = mind;
    return this.#bot(name)({ state: this.#state, assets: this.#assets, random, memory, seat, now });
  }

  #bot(name: string): Bot<GameTypes> {
    const { bots = {}, moves } = this.#game;
    if (Object.hasOwn(bots, name)) return bots[name];
    if (name !== RANDOM_BOT || !moves) throw new GameFault(`the game has no bot named ${name}`);
    return ({ random, memory, now }) => {
      // One move for each tick, or it would never let time pass.
      if (this.#standing.due !== undefined && memory.movedAt === now) return undefined;
      memory.movedAt = now;
      const legal = this.moves();
      return legal.length > 0 ? random.pick(legal).move : undefined;
    };
  }

  #answer(answer: unknown): Slice {
    return {
      done: true,
      answer: answer instanceof Refusal ? { refused: answer.reason } : answer ?? undefined,
    };
  }
}
