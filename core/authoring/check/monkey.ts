import { botMoment } from "../../engine/bots/autoplay.ts";
import { Failure, UsageError } from "../../base/errors.ts";
import { botNames, createHeader } from "../../engine/run/header.ts";
import { Keymap } from "../../engine/match/keymap.ts";
import { MAX_GAME_TIME } from "../../engine/run/log.ts";
import type { LoadedGame, Machine, Questions, View } from "../../engine/game/machine.ts";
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
  step?(monkey: Monkey): void;
}

/** The canvas of an 80×24 window, or the game's minimum if that is more. */
export function standardCanvas({ minSize }: Manifest): Size {
  const { width, height } = STANDARD_WINDOW;
  return { width: Math.max(width, minSize[0]), height: Math.max(height - FOOTER_ROWS, minSize[1]) };
}

export function startRun(game: LoadedGame, options: TypedOptions, seed: string): Run {
  const player = "Ada";
  const resolved = resolveOptions(game.manifest, {}, { window: STANDARD_WINDOW, player }, options);
  return new Run(game, createHeader(game, { options: resolved, seed, player, date: "" }));
}

/** Plays one game with random keys, clicks, legal moves and bots. */
export class Monkey {
  readonly run: Run;
  readonly random: Random;
  /** The last move that the game accepted. */
  lastMove?: Json;
  readonly #ration: { thinking: number };
  /** The bot that makes most of the moves, so that some games get far. */
  readonly #guide?: string;
  #time = 0;
  #picture: CellBuffer;
  #hint?: Hint;

  constructor(run: Run, random: Random, ration: { thinking: number }, guide: string | undefined) {
    this.run = run;
    this.random = random;
    this.#ration = ration;
    this.#guide = guide;
    run.machine.watch();
    this.#picture = this.draw();
  }

  draw(view: Partial<View> = {}): CellBuffer {
    const { game: { manifest }, machine, now } = this.run;
    return machine.draw({
      ...standardCanvas(manifest),
      look: { ascii: false, colors: 1 << 24, reducedMotion: false },
      time: this.#time,
      now,
      keys: new Keymap(manifest.actions).labels(view.look?.ascii ?? false),
      spectating: false,
      hint: this.#hint,
      ...view,
    }).cells;
  }

  step(): void {
    const { run, random } = this;
    const { manifest, features } = run.game;
    const roll = random.next();
    this.#time += random.int(120);
    if (run.bot && (!run.personInTurn || random.chance(0.5))) this.#letBotAct(random.pick(run.bots));
    else if (roll < 0.12) this.#passTime(random.int(600));
    else if (roll < 0.2 && features.moves) this.#moveLegally();
    else if (roll > 0.99 && manifest.hint) this.#hint = this.#think("hint", null);
    else if (roll > 0.96 && manifest.undo) this.#travel();
    else if (this.#guide && roll < 0.9 && this.#ration.thinking > 0) {
      this.#letBotAct({ name: this.#guide, seat: run.status.turn ?? 0 });
    } else this.#gesture();
    if (run.over || random.chance(0.08)) this.#picture = this.draw();
    if (run.over && features.review) this.#think("review", null);
  }

  #gesture(): void {
    const { run } = this;
    for (const input of randomGesture(run.game.manifest, this.#picture, run.machine.typing(), this.random)) {
      const answer = run.personInTurn ? run.machine.input(input, this.#time) : {};
      if ("move" in answer && answer.move !== undefined) this.#move(answer.move);
    }
  }

  /** Returns the reason for a refusal. */
  #move(move: Json): string | undefined {
    const refusal = this.run.move(move);
    if (refusal !== undefined) return refusal;
    this.lastMove = move;
    this.#changed();
    return undefined;
  }

  #moveLegally(): void {
    // A tick that is due now comes first, and may change what is legal.
    this.#passTime(0);
    const legal = this.run.over ? [] : this.run.machine.moves();
    if (legal.length === 0) return;
    const { move } = this.random.pick(legal);
    const refusal = this.#move(move);
    if (refusal !== undefined && this.run.due === undefined) {
      throw new Failure(`moves lists ${JSON.stringify(move)}, but apply refuses it`);
    }
  }

  #letBotAct({ name, seat }: { name: string; seat: number }): void {
    const { run } = this;
    this.#passTime(botMoment(run) - run.now);
    if (run.over) return;
    const move = this.#think("bot", { name, seat, now: run.now });
    const realTime = run.due !== undefined;
    if (move !== undefined && this.#move(move) !== undefined && !realTime) {
      throw new Failure(`the bot ${name} made a move that the rules refuse: ${JSON.stringify(move)}`);
    }
    if (run.due !== undefined) this.#passTime(run.due - run.now);
    else if (move === undefined && run.game.features.moves) this.#moveLegally();
  }

  #passTime(milliseconds: number): void {
    const { run } = this;
    const { ticks } = run;
    run.advance(run.now + Math.min(milliseconds, MAX_GAME_TIME / STEPS_PER_GAME / 4));
    if (run.ticks !== ticks) this.#changed();
  }

  #travel(): void {
    if (this.random.chance(0.7) ? this.run.undo() : this.run.redo()) this.#changed();
  }

  #changed(): void {
    const { machine, game } = this.run;
    this.#hint = undefined;
    // Each takes the events, as the screen or line mode would.
    if (game.features.describe && this.random.chance(0.2)) machine.describe();
    else machine.react(this.#time);
  }

  /** The answer, if it comes within the ration. */
  #think<Kind extends keyof Questions>(
    kind: Kind,
    question: Questions[Kind]["ask"],
  ): Questions[Kind]["answer"] | undefined {
    const { machine } = this.run;
    for (let slices = 0; slices < SLICES_PER_QUESTION && this.#ration.thinking > 0; slices++) {
      const slice = slices === 0 ? machine.think(kind, question) : machine.thinkOn();
      this.#ration.thinking -= slice.done ? 1 : UNFINISHED_SLICE_COST;
      if (slice.done) return slice.answer as Questions[Kind]["answer"];
    }
    return undefined;
  }
}

/** The first game has the default options. A game may refuse random ones, and then has them too. */
function startAtRandom(game: LoadedGame, index: number, seed: string, random: Random): Run {
  try {
    return startRun(game, index === 0 ? {} : randomOptions(game.manifest, random), seed);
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
export function playAtRandom(loaded: LoadedGame, plan: Plan): number {
  const game = { ...loaded, createMachine: plan.machine ?? loaded.createMachine };
  const bots = botNames(game);
  const ration = { thinking: plan.thinking };
  let games = 0;
  for (let steps = 0; steps < plan.steps; games++) {
    const seed = `${plan.seed}/${games}`;
    const random = createRandom(`${seed}/monkey`);
    const run = startAtRandom(game, games, seed, random);
    const options = describeOptions(run);
    noting(`in game ${games + 1}${options && ` with${options}`}`, () => {
      plan.begin?.(run);
      const guide = games % 2 === 1 ? bots[(games >> 1) % bots.length] : undefined;
      const monkey = new Monkey(run, random, ration, guide);
      const end = Math.min(plan.steps, steps + STEPS_PER_GAME);
      do {
        monkey.step();
        plan.step?.(monkey);
      } while (++steps < end && !run.over);
    });
    run.machine.dispose();
  }
  return games;
}
