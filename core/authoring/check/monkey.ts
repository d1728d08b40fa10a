import { botMoment } from "../../engine/bots/autoplay.ts";
import { Failure, UsageError } from "../../base/errors.ts";
import { botNames, createHeader } from "../../engine/run/header.ts";
import { Keymap } from "../../engine/match/keymap.ts";
import { MAX_GAME_TIME } from "../../engine/run/log.ts";
import { complete, nextSlice, wait, type Work } from "../../base/work/work.ts";
import {
  type Answer,
  ask,
  type DrawRequest,
  type LoadedGame,
  type Machine,
  newId,
  type Picture,
  type Question,
} from "../../engine/game/machine.ts";
import { FOOTER_ROWS, type Manifest } from "../../engine/game/manifest.ts";
import { resolveOptions, STANDARD_WINDOW, type TypedOptions } from "../../engine/game/options.ts";
import { valueText } from "../../engine/game/stored_options.ts";
import { Run } from "../../engine/run/run.ts";
import type { CellBuffer } from "../../sdk/cells.ts";
import type { Size } from "../../sdk/grid.ts";
import { createRandom, type Random } from "../../sdk/random.ts";
import type { Hint, Json } from "../../sdk/values.ts";
import { noting } from "./check.ts";
import { randomGesture, randomOptions } from "./random_values.ts";

const STEPS_PER_GAME = 250;
// Solvers are slow in the sandbox, so thinking is rationed. The unit is a slice that ends with an answer.
const UNFINISHED_SLICE_COST = 10;
const SLICES_PER_QUESTION = 6;

/** How a check wants the game played. Everything is counted, never timed, so that a seed repeats it. */
export interface Plan {
  seed: string;
  steps: number;
  /** The ration of thinking for bots and hints. */
  thinking: number;
  /** Makes each game's machine, where a plain one will not do. */
  machine?(): Machine;
  /** Sees each game at its start. */
  begin?(run: Run): void;
  /** Sees the game after each step. */
  step?(monkey: Monkey): Promise<void>;
}

/** The canvas of an 80×24 window, or the game's minimum if that is more. */
export function standardCanvas({ minSize }: Manifest): Size {
  const { width, height } = STANDARD_WINDOW;
  return { width: Math.max(width, minSize[0]), height: Math.max(height - FOOTER_ROWS, minSize[1]) };
}

export function startRun(game: LoadedGame, options: TypedOptions, seed: string): Promise<Run> {
  const player = "Ada";
  const resolved = resolveOptions(game.manifest, {}, { window: STANDARD_WINDOW, player }, options);
  const header = createHeader(game, { options: resolved, seed, player, date: "" });
  return complete(Run.start(game, header, { seekable: true }));
}

/** One seat's or the spectator's part in the game. */
interface Sight {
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
  readonly #ration: { thinking: number };
  /** The bot that makes most of the moves, so that some games get far. */
  readonly #guide?: string;
  /** One for each seat and then the spectator's; in api 1, one for all. */
  readonly #sights: Sight[];
  #time = 0;

  constructor(run: Run, random: Random, ration: { thinking: number }, guide: string | undefined) {
    this.run = run;
    this.random = random;
    this.#ration = ration;
    this.#guide = guide;
    const seats = run.game.manifest.api >= 2 ? [...run.seats.keys(), undefined] : [0];
    this.#sights = seats.map((seat) => ({ id: newId(), seat }));
  }

  async begin(): Promise<void> {
    for (const { id, seat } of this.#sights) await this.run.machine.addViewer(id, seat);
    for (const sight of this.#sights) await this.draw({}, sight);
  }

  async draw(
    request: Partial<DrawRequest> = {},
    sight = this.random.pick(this.#sights),
  ): Promise<CellBuffer> {
    const { game: { manifest }, machine, now } = this.run;
    const { id, seat, hint } = sight;
    const drawing = (): unknown =>
      machine.draw(id, {
        ...standardCanvas(manifest),
        look: { ascii: false, colors: 1 << 24, reducedMotion: false },
        time: this.#time,
        now,
        keys: new Keymap(manifest.actions).labels(request.look?.ascii ?? false),
        spectating: seat === undefined,
        hint,
        ...request,
      });
    const whose = seat === undefined ? "for a spectator" : `for seat ${seat}`;
    const { cells } = await (this.#sights.length > 1 ? noting(whose, drawing) : drawing()) as Picture;
    return sight.picture = cells;
  }

  async step(): Promise<void> {
    const { run, random } = this;
    this.#time += random.int(120);
    if (!run.over) await complete(this.#act(random.pick(run.inTurn)));
    if (run.over) { for (const sight of this.#sights) await this.draw({}, sight); }
    else if (random.chance(0.08)) await this.draw();
    if (run.over && run.game.features.review) {
      await complete(this.#think({ kind: "review", seat: random.pick(this.#sights).seat }));
    }
  }

  *#act(seat: number): Work<void> {
    const { run, random } = this;
    const { manifest, features } = run.game;
    const roll = random.next();
    const sight = this.#sights[seat] ?? this.#sights[0];
    const { bot } = run.seats[seat];
    if (bot) yield* this.#letBotAct(bot, seat);
    else if (roll < 0.12) yield* this.#passTime(random.int(600));
    else if (roll < 0.2 && features.moves) yield* this.#moveLegally(seat);
    else if (roll > 0.99 && manifest.hint) sight.hint = yield* this.#think({ kind: "hint", seat });
    else if (roll > 0.96 && manifest.undo) {
      if (yield* random.chance(0.7) ? run.undo() : run.redo()) yield* this.#changed();
    } else if (this.#guide && roll < 0.9 && this.#ration.thinking > 0) {
      yield* this.#letBotAct(this.#guide, seat);
    } else yield* this.#gesture(seat, sight);
  }

  *#gesture(seat: number, { id, picture }: Sight): Work<void> {
    const { run } = this;
    const typing = run.game.features.typing && (yield* wait(run.machine.typing(id)));
    for (const input of randomGesture(run.game.manifest, picture!, typing, this.random)) {
      const answer = run.inTurn.includes(seat) ? yield* wait(run.machine.input(id, input, this.#time)) : {};
      if ("move" in answer && answer.move !== undefined) yield* this.#move(answer.move, seat);
    }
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
    for (const sight of this.#sights) {
      sight.hint = undefined;
      // Each takes the events, as the screen or line mode would.
      if (game.features.describe && this.random.chance(0.2)) yield* wait(machine.describe(sight.id));
      else yield* wait(machine.react(sight.id, this.#time));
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

/** The first game has the default options. A game may refuse random ones, and then has them too. */
async function startAtRandom(game: LoadedGame, index: number, seed: string, random: Random): Promise<Run> {
  try {
    return await startRun(game, index === 0 ? {} : randomOptions(game.manifest, random), seed);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return startRun(game, {}, seed);
  }
}

function describeOptions({ header, game: { manifest } }: Run): string {
  return Object.entries(header.options)
    .map(([name, value]) => ` --${name} ${valueText(manifest.options![name], value)}`).join("");
}

/** Plays game after game until the plan's steps are used up. Returns how many games that was. */
export async function playAtRandom(loaded: LoadedGame, plan: Plan): Promise<number> {
  const game = { ...loaded, createMachine: plan.machine ?? loaded.createMachine };
  const bots = botNames(game);
  const ration = { thinking: plan.thinking };
  let games = 0;
  for (let steps = 0; steps < plan.steps; games++) {
    const seed = `${plan.seed}/${games}`;
    const random = createRandom(`${seed}/monkey`);
    const run = await startAtRandom(game, games, seed, random);
    const options = describeOptions(run);
    await noting(`in game ${games + 1}${options && ` with${options}`}`, async () => {
      plan.begin?.(run);
      const guide = games % 2 === 1 ? bots[(games >> 1) % bots.length] : undefined;
      const monkey = new Monkey(run, random, ration, guide);
      await monkey.begin();
      const end = Math.min(plan.steps, steps + STEPS_PER_GAME);
      do {
        await monkey.step();
        await plan.step?.(monkey);
      } while (++steps < end && !run.over);
    });
    run.machine.dispose();
  }
  return games;
}
