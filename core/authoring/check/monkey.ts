import { Failure } from "../../base/errors.ts";
import { complete, nextSlice, wait, type Work } from "../../base/work/work.ts";
import { botMoment } from "../../engine/bots/autoplay.ts";
import {
  type Answer,
  ask,
  type DrawRequest,
  newId,
  type Picture,
  type Question,
} from "../../engine/game/machine.ts";
import { FOOTER_ROWS, type Manifest } from "../../engine/game/manifest.ts";
import { STANDARD_WINDOW } from "../../engine/game/options.ts";
import { Keymap } from "../../engine/match/keymap.ts";
import { MAX_GAME_TIME } from "../../engine/run/log.ts";
import type { Run } from "../../engine/run/run.ts";
import type { CellBuffer } from "../../sdk/cells.ts";
import type { Size } from "../../sdk/grid.ts";
import type { Random } from "../../sdk/random.ts";
import type { Hint, Input, Json } from "../../sdk/values.ts";
import { noting } from "./check.ts";
import { randomBest, randomGesture } from "./random_values.ts";

export const STEPS_PER_GAME = 250;
// Solvers are slow in the sandbox, so thinking is rationed. The unit is a slice that ends with an answer.
const UNFINISHED_SLICE_COST = 10;
const SLICES_PER_QUESTION = 6;

/** The canvas of an 80×24 window, or the game's minimum if that is more. */
export function standardCanvas({ minSize }: Manifest): Size {
  const { width, height } = STANDARD_WINDOW;
  return { width: Math.max(width, minSize[0]), height: Math.max(height - FOOTER_ROWS, minSize[1]) };
}

/** What differs from a standard picture. With `blind` the game draws on a canvas that keeps no cells. */
export type DrawCase = Partial<DrawRequest> & { blind?: Size };

/** One seat's or the spectator's part in the game. */
interface Viewer {
  readonly id: number;
  readonly seat?: number;
  /** The last picture, for the pointer to aim at. */
  picture?: CellBuffer;
  hint?: Hint;
}

/** Plays one game with random keys, clicks, legal moves and bots, and looks at it from every seat. */
export class Monkey {
  readonly run: Run;
  readonly random: Random;
  /** The last move that the game accepted. */
  lastMove?: Json;
  /** How many accepted moves came from keys and clicks. */
  playedMoves = 0;
  readonly #ration: { thinking: number };
  /** The bot that makes most of the moves, so that some games get far. */
  readonly #guide?: string;
  /** One for each seat and then the spectator's; in api 1, one for all. */
  readonly #viewers: Viewer[];
  readonly #best?: number;
  #time = 0;

  constructor(run: Run, random: Random, ration: { thinking: number }, guide: string | undefined) {
    this.run = run;
    this.random = random;
    this.#ration = ration;
    this.#guide = guide;
    this.#best = randomBest(random);
    const seats = run.game.manifest.api >= 2 ? [...run.seats.keys(), undefined] : [0];
    this.#viewers = seats.map((seat) => ({ id: newId(), seat }));
  }

  async begin(): Promise<void> {
    for (const { id, seat } of this.#viewers) await this.run.machine.addViewer(id, seat);
    for (const viewer of this.#viewers) await this.draw({}, viewer);
  }

  async draw(request: DrawCase = {}, viewer = this.random.pick(this.#viewers)): Promise<CellBuffer> {
    const { game: { manifest }, machine, now, level } = this.run;
    const { id, seat, hint } = viewer;
    const drawing = (): unknown =>
      machine.draw(id, {
        ...standardCanvas(manifest),
        look: { ascii: false, colors: 1 << 24, reducedMotion: false },
        time: this.#time,
        now,
        keys: new Keymap(manifest.actions).labels(request.look?.ascii ?? false),
        spectating: seat === undefined,
        hint,
        best: this.#best,
        level,
        ...request,
        ...request.blind && { width: 1, height: 1 },
      });
    const whose = seat === undefined ? "for a spectator" : `for seat ${seat}`;
    const isOneOfMany = this.#viewers.length > 1 && (seat === undefined || this.run.seats.length > 1);
    const { cells } = await (isOneOfMany ? noting(whose, drawing) : drawing()) as Picture;
    if (!request.blind) viewer.picture = cells;
    return cells;
  }

  /** Draws for the first seat, as a card in a grid of levels does. */
  async drawThumbnail(request: DrawCase): Promise<void> {
    await this.draw({ ...request, thumbnail: true }, this.#viewers[0]);
  }

  /** Sends an action for a seat in turn, and says whether a move came of it. */
  press(action: string): Promise<boolean> {
    const input = { type: "action", action, held: [], skipped: false } as const;
    return complete(this.#send(input, this.run.inTurn[0] ?? 0));
  }

  /** Acts once, and then lets some milliseconds of game time pass if the game has ticks to come. */
  async step(idle = 0): Promise<void> {
    const { run, random } = this;
    this.#time += random.int(120);
    if (!run.over) await complete(this.#act(random.pick(run.inTurn)));
    if (idle > 0 && !run.over && run.due !== undefined) await complete(this.#passTime(idle));
    if (run.over) await this.#showEnding();
    else if (random.chance(0.08)) await this.draw();
  }

  async #showEnding(): Promise<void> {
    for (const viewer of this.#viewers) await this.draw({}, viewer);
    if (!this.run.game.features.review) return;
    await complete(this.#think({ kind: "review", seat: this.random.pick(this.#viewers).seat }));
  }

  #viewerOf(seat: number): Viewer {
    return this.#viewers[seat] ?? this.#viewers[0];
  }

  *#act(seat: number): Work<void> {
    const { run, random } = this;
    const { manifest, features } = run.game;
    const roll = random.next();
    const viewer = this.#viewerOf(seat);
    const { bot } = run.seats[seat];
    if (bot) yield* this.#letBotAct(bot, seat);
    else if (roll < 0.12) yield* this.#passTime(random.int(600));
    else if (roll < 0.2 && features.moves) yield* this.#moveLegally(seat);
    else if (roll > 0.99 && manifest.hint) viewer.hint = yield* this.#think({ kind: "hint", seat });
    else if (roll > 0.96 && manifest.undo) {
      if (yield* random.chance(0.7) ? run.undo() : run.redo()) yield* this.#changed();
    } else if (this.#guide && roll < 0.9 && this.#ration.thinking > 0) {
      yield* this.#letBotAct(this.#guide, seat);
    } else yield* this.#gesture(seat, viewer);
  }

  *#gesture(seat: number, { id, picture }: Viewer): Work<void> {
    const { run } = this;
    const typing = run.game.features.typing && (yield* wait(run.machine.typing(id)));
    for (const input of randomGesture(run.game.manifest, picture!, typing, this.random)) {
      yield* this.#send(input, seat);
    }
  }

  *#send(input: Input, seat: number): Work<boolean> {
    const { machine, inTurn } = this.run;
    if (!inTurn.includes(seat)) return false;
    const answer = yield* wait(machine.input(this.#viewerOf(seat).id, input, this.#time));
    const moved = "move" in answer && answer.move !== undefined && (yield* this.#move(answer.move, seat));
    if (moved) this.playedMoves++;
    return moved;
  }

  /** Returns whether the game accepts it. */
  *#move(move: Json, seat: number): Work<boolean> {
    if ((yield* this.run.move(move, seat)) !== undefined) return false;
    this.lastMove = move;
    yield* this.#changed();
    return true;
  }

  *#moveLegally(seat: number): Work<void> {
    const { run } = this;
    // A tick that is due now comes first, and may change what is legal.
    yield* this.#passTime(0);
    const legal = run.inTurn.includes(seat) ? yield* wait(run.machine.moves(seat)) : [];
    if (legal.length === 0) return;
    const { move } = this.random.pick(legal);
    if (!(yield* this.#move(move, seat)) && run.due === undefined) {
      throw new Failure(`moves lists ${JSON.stringify(move)}, but apply refuses it`);
    }
  }

  *#letBotAct(name: string, seat: number): Work<void> {
    const { run } = this;
    yield* this.#passTime(botMoment(run) - run.now);
    if (!run.inTurn.includes(seat)) return;
    const move = yield* this.#think({ kind: "bot", name, seat, now: run.now });
    const realTime = run.due !== undefined;
    if (move !== undefined && !(yield* this.#move(move, seat)) && !realTime) {
      throw new Failure(`the bot ${name} made a move that the rules refuse: ${JSON.stringify(move)}`);
    }
    if (run.due !== undefined) yield* this.#passTime(run.due - run.now);
    else if (move === undefined && run.game.features.moves) yield* this.#moveLegally(seat);
  }

  *#passTime(milliseconds: number): Work<void> {
    const { run } = this;
    const { ticks } = run;
    yield* run.advance(run.now + Math.min(milliseconds, MAX_GAME_TIME / STEPS_PER_GAME / 4));
    if (run.ticks !== ticks) yield* this.#changed();
  }

  *#changed(): Work<void> {
    const { machine, game } = this.run;
    for (const viewer of this.#viewers) {
      viewer.hint = undefined;
      // Each takes the events, as the screen or line mode would.
      if (game.features.describe && this.random.chance(0.2)) yield* wait(machine.describe(viewer.id));
      else yield* wait(machine.react(viewer.id, this.#time));
    }
  }

  /** The answer, if it comes within the ration. */
  *#think<Asked extends Question>(question: Asked): Work<Answer<Asked> | undefined> {
    const thinking = ask(this.run.machine, question);
    for (let slices = 0; slices < SLICES_PER_QUESTION && this.#ration.thinking > 0; slices++) {
      const slice = yield* nextSlice(thinking);
      this.#ration.thinking -= slice.done ? 1 : UNFINISHED_SLICE_COST;
      if (slice.done) return slice.value;
    }
    thinking.return(undefined as Answer<Asked>);
    return undefined;
  }
}
