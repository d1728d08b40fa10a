import type { Canvas, Look } from "./canvas.ts";
import type { Random } from "./random.ts";
import type { Refusal } from "./refusal.ts";
import type {
  Analysis,
  Assets,
  Description,
  Hint,
  Input,
  Json,
  NamedMove,
  Status,
  Thinking,
} from "./values.ts";

/** The types of one game, as in `defineGame<{ state: State; move: Move }>`. */
export interface GameTypes {
  /** Everything that the rules know: plain JSON data that shares no references. */
  state: unknown;
  /** Plain JSON data, never `null`. It is stored in the run, so keep it small. */
  move: unknown;
  /** The values of the manifest's options, by name. */
  options?: unknown;
  /** Cursor, selection and animation: anything that undo need not restore. */
  ui?: unknown;
  /** What the rules `emit`. */
  event?: unknown;
  /** What hotspots name. */
  target?: unknown;
  /** What a finished game leaves for the next. */
  saved?: unknown;
}

/** What every callback but `start` and `analyze` is given. */
export interface StateCall<T extends GameTypes, View = T["state"]> {
  /** Outside the rules, a game with `view` gets that view here. */
  readonly state: View;
  readonly assets: Assets;
}

/** Added to the calls that are always for one seat. It comes from the runtime, never from a move. */
export interface Seated {
  /** The index of the seat; 0 in a game without seats. */
  readonly seat: number;
}

/** A call on behalf of whoever is looking at the game. */
export interface ViewerCall<T extends GameTypes, View = T["state"]> extends StateCall<T, View> {
  /** The index of the seat that is looking. A spectator has none. */
  readonly seat?: number;
}

export interface StartCall<T extends GameTypes> {
  readonly options: T["options"];
  readonly random: Random;
  /** The revision of the rules that this run follows. Keep it in the state once you have more than one. */
  readonly revision: number;
  /** The `status.saved` of the player's last game. It may be from an earlier version, or from a stranger's file. */
  readonly saved?: T["saved"];
  readonly assets: Assets;
}

export interface StatusCall<T extends GameTypes> extends StateCall<T> {
  /** The game time of the last move or tick. */
  readonly now: number;
}

export interface TickCall<T extends GameTypes> extends StateCall<T> {
  readonly random: Random;
  /** Game time, in whole milliseconds. It starts with the first move, or at once if a tick is due. */
  readonly now: number;
  /** Tells `react` and `describe` what happened: for everyone, or for these seats alone. */
  readonly emit: (event: T["event"], seats?: readonly number[]) => void;
}

export interface ApplyCall<T extends GameTypes> extends TickCall<T> {
  /** It may come from someone else's run file, so refuse anything that is not a legal move. */
  readonly move: T["move"];
}

export interface UiCall<T extends GameTypes, View = T["state"]> extends ViewerCall<T, View> {
  readonly ui: T["ui"];
}

export interface CreateUiCall<T extends GameTypes, View = T["state"]> extends ViewerCall<T, View> {
  /** The one being replaced, after an undo or a seek. */
  readonly previous?: T["ui"];
}

export interface InputCall<T extends GameTypes, View = T["state"]> extends UiCall<T, View> {
  readonly input: Input<T["target"]>;
  /** Display time, in milliseconds. */
  readonly time: number;
}

export interface ReactCall<T extends GameTypes, View = T["state"]> extends UiCall<T, View> {
  readonly events: readonly T["event"][];
  /** Display time, in milliseconds. */
  readonly time: number;
}

export interface DrawCall<T extends GameTypes, View = T["state"]> extends UiCall<T, View> {
  readonly canvas: Canvas<T["target"]>;
  readonly look: Look;
  /** Display time, in milliseconds: for animation. It stops during a pause. */
  readonly time: number;
  /** Game time. */
  readonly now: number;
  /** The name of the player's key for each action, for prompts. */
  readonly keys: Readonly<Record<string, string>>;
  /** True in a replay, a demo, or a game that a bot plays: leave out cursors and prompts. */
  readonly spectating: boolean;
  /** The hint for this position, once the player has asked for it. */
  readonly hint?: Hint<T["move"]>;
  /** The player's best score with these options before this game, if they have one. */
  readonly best?: number;
  /** The level that is being played, if it is one. */
  readonly level?: { readonly name: string; readonly par?: number };
  /** Asks for another frame within `delay` milliseconds (default: the next). Changes bring one anyway. */
  readonly requestFrame: (delay?: number) => void;
}

export interface ThumbnailCall<T extends GameTypes, View = T["state"]> extends StateCall<T, View> {
  /** It may be as small as 12 by 5 cells. */
  readonly canvas: Canvas;
  readonly look: Look;
}

export interface DescribeCall<T extends GameTypes, View = T["state"]> extends ViewerCall<T, View> {
  /** What the rules emitted since the last description. */
  readonly events: readonly T["event"][];
}

export interface BotCall<T extends GameTypes, Memory = Record<string, unknown>, View = T["state"]>
  extends StateCall<T, View> {
  /** The bot's own stream, which tells nothing about the game's. */
  readonly random: Random;
  /** The bot's own notes, of any type. Empty at first, and again after a resume or an undo. */
  readonly memory: Partial<Memory>;
  /** The index of its seat; 0 in a game without seats. */
  readonly seat: number;
  readonly now: number;
}

/** Returns a move, or `undefined` to pass. Where a tick is due it is asked just before, until it passes. */
// deno-lint-ignore no-explicit-any
export type Bot<T extends GameTypes, Memory = any, View = T["state"]> = (
  call: BotCall<T, Memory, View>,
) => Thinking<T["move"] | undefined>;

/** What a game wants sent to the bot at a URL. Only the runtime touches the network. */
export interface OutsideRequest {
  /** Added to the bot's URL, as in "/move". It cannot lead anywhere but below that URL. */
  path: string;
  /** Sent as JSON with POST. Without it the request is a GET. */
  body?: Json;
  /** Milliseconds for the whole reply: 500 by default, and 15,000 at most. */
  timeout?: number;
}

/** What the bot in one seat has answered so far. It is untrusted: any JSON at all. */
export interface OutsideExchange {
  /** Its reply to `hello`. */
  readonly hello?: Json;
  /** Its reply to the last `ask`, if it gave one. */
  readonly reply?: Json;
  /** The milliseconds that the last `ask` took. */
  readonly latency?: number;
}

export interface OutsideCall<View> {
  /** The seat's view. */
  readonly state: View;
  readonly seat: number;
  /** Names this round of this game, the same for all seats. It tells nothing about the seed. */
  readonly id: string;
  /** By seat; `null` or missing for one that no URL plays. */
  readonly exchanges: readonly (OutsideExchange | null | undefined)[];
  readonly assets: Assets;
}

/** Pure functions from a seat's view to requests, and from a reply to a move. */
export interface OutsideProtocol<Move, View> {
  /** Sent first, once in each game. */
  hello?: OutsideRequest;
  /** The number of the round under way, or `undefined` between rounds. Without it, a game is one round. */
  round?(call: Pick<OutsideCall<View>, "state" | "seat">): number | undefined;
  /** Sent as a round begins. The reply is ignored. */
  start?(call: OutsideCall<View>): OutsideRequest;
  /** Asks for a move, during a round. `undefined` passes without asking. */
  ask(call: OutsideCall<View>): OutsideRequest | undefined;
  /** The move that a reply means, or `undefined` to pass. Refuse nonsense: that counts as a miss. */
  move(call: OutsideCall<View> & { readonly reply: Json }): Move | Refusal | undefined;
  /** The move to make after a miss. Without one the bot passes, or, where no tick is due, the game stops. */
  miss?(call: OutsideCall<View>): Move | undefined;
  /** Sent once a round is over. The reply is ignored. */
  end?(call: OutsideCall<View>): OutsideRequest;
}

export interface AnalyzeCall<T extends GameTypes> {
  /** The file's contents, without a byte order mark and with `\n` line ends. */
  readonly text: string;
  /** The values of the options that the manifest lists under `analyze`. */
  readonly options: Partial<T["options"]>;
  readonly assets: Assets;
}

/**
 * A game's callbacks. `View` is what its `view` returns. `Mover` lets `defineGame` promise a seat to the
 * callbacks, while code that calls them itself may leave the seat out.
 */
export interface Game<T extends GameTypes = GameTypes, View = T["state"], Mover = Partial<Seated>> {
  // Rules: deterministic, and they change `state` in place.

  start(call: StartCall<T>): T["state"] | Refusal;
  /** Makes a move, or refuses it before changing anything. Not called once the game is over. */
  apply(call: ApplyCall<T> & Mover): void | Refusal;
  status(call: StatusCall<T>): Status;
  /** The game time of the next tick, if there is one. After a tick it must be later than that tick. */
  due?(call: StatusCall<T>): number | undefined;
  tick?(call: TickCall<T>): void;
  /** What a seat, or a spectator, may know, as plain JSON. All below get it instead of the state. Needs api 2. */
  view?(call: ViewerCall<T>): View;

  // Presentation: never logged. It may change `ui`, but not `state`.

  /** Turns a key, the pointer or typed text into a move, a change of `ui`, or a refusal to show. */
  input(call: InputCall<T, View> & Mover): T["move"] | Refusal | undefined | void;
  draw(call: DrawCall<T, View>): void;
  /** Called at the start and after a resume, an undo or a seek. Without it, `ui` is an empty object. */
  createUi?(call: CreateUiCall<T, View>): T["ui"];
  /**
   * Sees what the rules emitted, in play and replay alike. It may return the length, in milliseconds, of an
   * animation that bots and the results must wait for. The runtime draws frames for that long; a key press
   * or reduced motion makes display time jump to its end.
   */
  react?(call: ReactCall<T, View>): number | undefined | void;
  /** While true, printable keys arrive as text instead of as actions. */
  typing?(call: UiCall<T, View>): boolean;

  // Each of these switches a feature of the runtime on.

  /** The legal moves. Gives the bot `random` and, with `describe`, line mode. */
  moves?(call: StateCall<T, View> & Mover): NamedMove<T["move"]>[];
  describe?(call: DescribeCall<T, View>): Description;
  /** Draws a starting position small, for a grid of levels. Without it the first frame is shrunk. Needs api 2. */
  thumbnail?(call: ThumbnailCall<T, View>): void;
  /** By the names that the manifest lists. */
  // deno-lint-ignore no-explicit-any
  bots?: Record<string, Bot<T, any, View>>;
  /** How to talk to a bot at a URL, in place of the default protocol. Needs api 2. */
  outside?: OutsideProtocol<T["move"], View>;
  /** Answers the hint key. */
  hint?(call: StateCall<T, View> & Mover): Thinking<Hint<T["move"]>>;
  /** Paragraphs about a finished game, offered with its results. */
  review?(call: ViewerCall<T, View>): Thinking<string[]>;
  /** Answers `ttycade analyze`, with one item for each position in the file. */
  analyze?(call: AnalyzeCall<T>): Thinking<Analysis[] | Refusal>;
}

/** Gives a game's callbacks their types. A plugin's entry module exports the result as its default. */
export function defineGame<T extends GameTypes, View = T["state"]>(
  game: Game<T, View, Seated>,
): Game<T, View> {
  return game;
}
