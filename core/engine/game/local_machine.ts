import { GameFault } from "../../base/errors.ts";
import { CellCanvas } from "../../sdk/cell_canvas.ts";
import { CellBuffer } from "../../sdk/cells.ts";
import type { Game, GameTypes, UiCall, ViewerCall } from "../../sdk/contract.ts";
import { type RandomState, SeededRandom } from "../../sdk/random.ts";
import { Refusal } from "../../sdk/refusal.ts";
import type { Assets, Description, Input, Json, NamedMove } from "../../sdk/values.ts";
import { checksum } from "./checksum.ts";
import { guard } from "./guard.ts";
import type {
  Advance,
  DrawRequest,
  Machine,
  Picture,
  Progress,
  Question,
  Refused,
  Setup,
  Slice,
} from "./machine.ts";
import { Thoughts } from "./thoughts.ts";
import { throughJson } from "./through_json.ts";

/** What the machine keeps for each viewer. */
interface Presentation {
  readonly seat?: number;
  readonly events: unknown[];
  ui?: unknown;
  cells?: CellBuffer;
  canvas?: CellCanvas;
}

/** Calls a game's callbacks and holds it to the contract. */
export class LocalMachine implements Machine {
  readonly #game: Game;
  readonly #assets: Assets;
  /** Api 1 has no seats in its calls, no views, no private events and no strict generator. */
  readonly #isApi2: boolean;
  #state: unknown;
  #random = new SeededRandom("");
  #progress: Progress = { status: { score: 0 } };
  #changedAt = 0;
  /** What each seat may know of the present state, once it has been asked for. */
  #views?: Map<number | undefined, unknown>;
  readonly #viewers = new Map<number, Presentation>();
  /** What the move or tick under way has emitted. */
  #emitted: { event: unknown; seats?: readonly number[] }[] = [];
  readonly #thoughts: Thoughts;

  readonly #emit = (event: unknown, seats?: readonly number[]): void => {
    if (this.#viewers.size > 0) this.#emitted.push({ event, seats: this.#isApi2 ? seats : undefined });
  };

  constructor(game: Game, assets: Assets, api: number) {
    this.#game = game;
    this.#assets = assets;
    this.#isApi2 = api >= 2;
    this.#thoughts = new Thoughts(game, assets, {
      callFor: (seat) => this.#callFor(seat),
      moves: (seat) => this.moves(seat),
      isTicking: () => this.#progress.due !== undefined,
      randomFrom: (seed) => new SeededRandom(seed, this.#isApi2),
    });
  }

  start({ options, seed, revision, saved }: Setup): Progress | Refused {
    this.#thoughts.seed = seed;
    const random = this.#random = new SeededRandom(seed, this.#isApi2);
    const call = { ...throughJson({ options, saved }), random, revision, assets: this.#assets };
    const state = guard("start", () => this.#game.start(call));
    if (state instanceof Refusal) return { refused: state.reason };
    if (typeof state !== "object" || state === null) throw new GameFault("start must return an object");
    this.#state = state;
    return this.#changed(0);
  }

  apply(move: Json, now: number, seat: number): Progress | Refused {
    if (this.#progress.status.outcome) return { refused: "The game is over." };
    const random = this.#random;
    const before = random.state;
    const call = {
      state: this.#state,
      move: throughJson(move),
      seat: this.#isApi2 ? seat : undefined,
      random,
      now,
      emit: this.#emit,
      assets: this.#assets,
    };
    const refusal = guard("apply", () => this.#game.apply(call));
    if (!(refusal instanceof Refusal)) return this.#changed(now);
    // A refused move is not logged, so it must leave no trace.
    random.state = before;
    this.#emitted = [];
    return { refused: refusal.reason };
  }

  advance(until: number, maxTicks: number): Advance {
    let ticks = 0;
    for (let now; (now = this.#progress.due) !== undefined && now <= until;) {
      const call = { state: this.#state, random: this.#random, now, emit: this.#emit, assets: this.#assets };
      guard("tick", () => this.#game.tick!(call));
      const { status, due } = this.#changed(now);
      if (due === now) throw new GameFault(`due must return a time later than the tick just made (${now})`);
      if (++ticks >= maxTicks || status.outcome) return { status, due, ticks, now };
    }
    return { status: this.#progress.status, due: this.#progress.due, ticks, now: until };
  }

  checksum(): string {
    return guard("the state", () => checksum([this.#state, this.#random.state]));
  }

  snapshot(): string {
    return guard("the state", () => JSON.stringify([this.#state, this.#random.state, this.#changedAt]));
  }

  restore(snapshot: string): Progress {
    const [state, random, changedAt]: [unknown, RandomState, number] = JSON.parse(snapshot);
    this.#state = state;
    this.#random.state = random;
    this.#thoughts.clearMemories();
    return this.#changed(changedAt);
  }

  moves(seat: number): NamedMove[] {
    const call = this.#callFor(seat);
    return guard("moves", () => this.#game.moves?.(call) ?? []) as NamedMove[];
  }

  addViewer(viewer: number, seat?: number): void {
    this.#viewers.set(viewer, { seat, events: [] });
    this.#createUi(this.#viewers.get(viewer)!);
  }

  removeViewer(viewer: number): void {
    this.#viewers.delete(viewer);
  }

  resetViewers(): void {
    for (const presentation of this.#viewers.values()) this.#createUi(presentation);
  }

  react(viewer: number, time: number): number {
    const events = this.#viewers.get(viewer)!.events.splice(0);
    if (events.length === 0) return 0;
    const call = { ...this.#uiCall(viewer), events, time };
    const length = guard("react", () => this.#game.react?.(call));
    return typeof length === "number" && length > 0 ? length : 0;
  }

  describe(viewer: number): Description {
    const { seat, events } = this.#viewers.get(viewer)!;
    const call = { ...this.#callFor(seat), events: events.splice(0) };
    return guard("describe", () => this.#game.describe!(call));
  }

  input(viewer: number, input: Input, time: number): { move?: Json } | Refused {
    if (input.type === "pointer") {
      input = { ...input, target: this.#viewers.get(viewer)!.canvas?.targetAt(input) };
    }
    const call = { ...this.#uiCall(viewer), input, time };
    const answer = guard("input", () => this.#game.input(call));
    if (answer instanceof Refusal) return { refused: answer.reason };
    return answer === undefined || answer === null
      ? {}
      : { move: guard("input", () => throughJson(answer as Json)) };
  }

  typing(viewer: number): boolean {
    const call = this.#uiCall(viewer);
    return guard("typing", () => Boolean(this.#game.typing?.(call)));
  }

  draw(viewer: number, { width, height, thumbnail, ...request }: DrawRequest): Picture {
    const presentation = this.#viewers.get(viewer)!;
    let { cells } = presentation;
    if (cells?.width === width && cells.height === height) cells.clear();
    else cells = presentation.cells = new CellBuffer(width, height);
    const canvas = presentation.canvas = new CellCanvas(cells);
    let frameDelay: number | undefined;
    const requestFrame = (delay = 0): void => {
      frameDelay = Math.min(frameDelay ?? Infinity, delay > 0 ? delay : 0);
    };
    const call = { ...this.#uiCall(viewer), ...request, canvas, requestFrame };
    if (thumbnail) guard("thumbnail", () => this.#game.thumbnail!(call));
    else guard("draw", () => this.#game.draw(call));
    return { cells, frameDelay, focus: canvas.focus };
  }

  think(thought: number, question: Question): Slice {
    return this.#thoughts.start(thought, question);
  }

  thinkOn(thought: number): Slice {
    return this.#thoughts.goOn(thought);
  }

  dropThought(thought: number): void {
    this.#thoughts.drop(thought);
  }

  dispose(): void {}

  /** Everything but the rules reaches the state through here, so this is what keeps secrets. */
  #callFor(seat: number | undefined): ViewerCall<GameTypes> {
    const call = { state: this.#state, assets: this.#assets, seat: this.#isApi2 ? seat : undefined };
    if (!this.#isApi2 || !this.#game.view) return call;
    const views = this.#views ??= new Map();
    if (!views.has(seat)) views.set(seat, guard("view", () => this.#game.view!(call)));
    return { ...call, state: views.get(seat) };
  }

  #uiCall(viewer: number): UiCall<GameTypes> {
    const { seat, ui } = this.#viewers.get(viewer)!;
    return { ...this.#callFor(seat), ui };
  }

  #createUi(presentation: Presentation): void {
    const call = { ...this.#callFor(presentation.seat), previous: presentation.ui };
    presentation.events.length = 0;
    presentation.ui = guard("createUi", () => this.#game.createUi?.(call) ?? {});
  }

  /** Asks how the game stands. A tick that is overdue falls due `now`, so time never runs backward. */
  #changed(now: number): Progress {
    this.#changedAt = now;
    this.#views = undefined;
    if (this.#emitted.length > 0) this.#deliverEvents();
    const call = { state: this.#state, assets: this.#assets, now };
    const status = guard("status", () => this.#game.status(call));
    if (!Number.isFinite(status?.score)) throw new GameFault("status must return an object with a score");
    const due = status.outcome ? undefined : guard("due", () => this.#game.due?.(call));
    if (due !== undefined && !Number.isSafeInteger(due)) {
      throw new GameFault(`due must return whole milliseconds or undefined, not ${due}`);
    }
    return this.#progress = {
      status: this.#isApi2 || (status.seats ?? status.saved) === undefined
        ? status
        : { ...status, seats: undefined, saved: undefined },
      due: due === undefined ? undefined : Math.max(due, now),
    };
  }

  #deliverEvents(): void {
    for (const { event, seats } of this.#emitted.splice(0)) {
      if (seats !== undefined && !Array.isArray(seats)) {
        throw new GameFault("emit takes an event, and then a list of the seats that may see it");
      }
      for (const { seat, events } of this.#viewers.values()) {
        if (!seats || seats.includes(seat)) events.push(event);
      }
    }
  }
}
