import { type Awaitable, wait, type Work } from "../../base/work/work.ts";
import type { Look } from "../../sdk/canvas.ts";
import type { CellBuffer } from "../../sdk/cells.ts";
import type { Point, Size } from "../../sdk/grid.ts";
import type { OutsideExchange, OutsideRequest } from "../../sdk/contract.ts";
import type { Analysis, Description, Hint, Input, Json, NamedMove, Status } from "../../sdk/values.ts";
import type { Manifest } from "./manifest.ts";

/** The values of a game's options, as it sees them and as a run stores them. */
export type Options = Record<string, Json>;

export interface Setup {
  options: Options;
  seed: string;
  revision: number;
  /** What the player's last game left. */
  saved?: Json;
}

/** How a game stands after a change. */
export interface Progress {
  status: Status;
  /** The game time of the next tick. Never set once the game is over. */
  due?: number;
}

export interface Advance extends Progress {
  ticks: number;
  /** The game time reached: the one asked for, unless the game ended or the tick limit came first. */
  now: number;
}

export interface Refused {
  refused: string;
}

export interface DrawRequest extends Size {
  look: Look;
  time: number;
  now: number;
  keys: Record<string, string>;
  spectating: boolean;
  hint?: Hint;
  best?: number;
  level?: { name: string; par?: number };
  /** Asks for the game's `thumbnail` instead. */
  thumbnail?: boolean;
}

export interface Picture {
  /** Valid until the same viewer is drawn again. */
  cells: CellBuffer;
  /** Milliseconds until the game wants another frame. */
  frameDelay?: number;
  focus?: Point;
}

/** All that a seat may know, as a copy that later moves do not change. */
export interface SeatView {
  state: Json;
  /** Where the game lists them. */
  moves?: NamedMove[];
}

/** What the runtime knows of its talk with the bot at a URL. */
export interface Conversation {
  seat: number;
  /** Names this game to the server. */
  id: string;
  /** The round that the bot was last told of. */
  round?: number;
  exchanges: (OutsideExchange | null)[];
}

/** The requests that a position calls for, in the order that they are sent. */
export interface Requests {
  round?: number;
  hello?: OutsideRequest;
  end?: OutsideRequest;
  start?: OutsideRequest;
  ask?: OutsideRequest;
}

/**
 * Long work for a game. With `copy`, a bot gets a view that later moves do not change. With `given` it gets
 * that view, and the machine need not have started.
 */
export type Question =
  | {
    kind: "bot";
    name: string;
    seat: number;
    now: number;
    copy?: boolean;
    given?: SeatView & { seed: string };
  }
  | { kind: "view"; seat: number; moves: boolean }
  | { kind: "requests"; over: boolean } & Conversation
  | { kind: "reply"; reply?: Json } & Conversation
  | { kind: "hint"; seat: number }
  | { kind: "review"; seat?: number }
  | { kind: "analyze"; text: string; options: Options };

interface Answers {
  bot: Json | undefined;
  view: SeatView;
  requests: Requests;
  reply: { move?: Json } | Refused;
  hint: Hint;
  review: string[];
  analyze: Analysis[] | Refused;
}

export type Answer<Asked extends Question> = Answers[Asked["kind"]];

export type BotQuestion = Extract<Question, { kind: "bot" }>;

export type Slice = { done: false } | { done: true; answer: unknown };

/**
 * One game in progress: its state, its generator, each viewer's ui and the bots' notes. All but the cells of
 * a picture goes in and out as JSON, so the same calls reach a game in this thread, which answers at once, and
 * one in the sandbox, which answers later and in order. Any may fail with `GameFault`.
 *
 * The caller numbers viewers and thoughts, with `newId`.
 */
export interface Machine {
  start(setup: Setup): Awaitable<Progress | Refused>;
  apply(move: Json, now: number, seat: number): Awaitable<Progress | Refused>;
  /** Runs the ticks due at or before `until`, at most `maxTicks` of them. */
  advance(until: number, maxTicks: number): Awaitable<Advance>;
  checksum(): Awaitable<string>;
  /** The state, the generator and the game time of the last change, as JSON text. */
  snapshot(): Awaitable<string>;
  /** Goes to a snapshot of the same run, after `start`. */
  restore(snapshot: string): Awaitable<Progress>;
  moves(seat: number): Awaitable<NamedMove[]>;

  /** Creates a viewer's ui, and from now on keeps the events that its seat may see. A spectator has no seat. */
  addViewer(viewer: number, seat?: number): Awaitable<void>;
  removeViewer(viewer: number): void;
  /** Drops every viewer's events and creates its ui again, after a jump to another position. */
  resetViewers(): Awaitable<void>;
  /** Hands over the events so far. Returns how many milliseconds of animation to wait for. */
  react(viewer: number, time: number): Awaitable<number>;
  /** Describes the position and the events so far. */
  describe(viewer: number): Awaitable<Description>;
  input(viewer: number, input: Input, time: number): Awaitable<{ move?: Json } | Refused>;
  typing(viewer: number): Awaitable<boolean>;
  draw(viewer: number, request: DrawRequest): Awaitable<Picture>;

  /** Starts on a question and does the first slice. */
  think(thought: number, question: Question): Awaitable<Slice>;
  thinkOn(thought: number): Awaitable<Slice>;
  dropThought(thought: number): void;
  /** Frees what the machine holds. */
  dispose(): void;
  /** Present where some bots think outside the machine. */
  readonly detached?: DetachedReport;
}

/** The moves that one bot has missed. */
export interface Misses {
  count: number;
  /** Why it missed the first, as in "it took more than 500 ms". */
  reason: string;
}

export interface DetachedReport {
  /** By the bot's name. */
  readonly misses: ReadonlyMap<string, Misses>;
  /** Settles once the bots have been told that the game is over, if it is. */
  settled(): Promise<void>;
}

/** Which optional parts a game has. */
export interface Features {
  ticks: boolean;
  /** It has secrets. */
  view: boolean;
  typing: boolean;
  moves: boolean;
  describe: boolean;
  review: boolean;
  analyze: boolean;
  /** It has its own protocol for bots at a URL. */
  outside?: boolean;
  thumbnail?: boolean;
  /** The names of its own bots. */
  bots: string[];
}

/** A game whose code is ready to run. */
export interface LoadedGame {
  readonly manifest: Manifest;
  readonly features: Features;
  /** The hash of an installed plugin's package. */
  readonly package?: string;
  /** It was read from a folder, so a stored run could not find its code again. */
  readonly uninstalled?: boolean;
  /** The names of the bots from files and URLs that the player has brought to it. */
  readonly outsideBots?: readonly string[];
  createMachine(): Machine;
  /** Ends all its machines and frees its sandbox. */
  unload(): void;
}

/** Bounds one call of `advance`, so that the sandbox's deadline never cuts honest work short. */
export const TICKS_PER_CALL = 200;

let lastId = 0;

export function newId(): number {
  return ++lastId;
}

/** What messages call the code that answers a question. */
export function thinkerOf(question: Question): string {
  if (question.kind === "requests" || question.kind === "reply") return "outside";
  return question.kind === "bot" ? `the bot ${question.name}` : question.kind;
}

export function* ask<Asked extends Question>(machine: Machine, question: Asked): Work<Answer<Asked>> {
  const thought = newId();
  let slice: Slice | undefined;
  try {
    for (slice = yield* wait(machine.think(thought, question)); !slice.done;) {
      yield;
      slice = yield* wait(machine.thinkOn(thought));
    }
    return slice.answer as Answer<Asked>;
  } finally {
    if (!slice?.done) machine.dropThought(thought);
  }
}
