// Starts game after game with varied setups, and lets the monkey play each.
import { UsageError } from "../../base/errors.ts";
import { complete } from "../../base/work/work.ts";
import { fixedOptions } from "../../engine/game/levels.ts";
import type { LoadedGame, Machine } from "../../engine/game/machine.ts";
import type { Manifest } from "../../engine/game/manifest.ts";
import type { TypedOptions } from "../../engine/game/options.ts";
import { valueText } from "../../engine/game/stored_options.ts";
import { botNames, createHeader } from "../../engine/run/header.ts";
import { Run } from "../../engine/run/run.ts";
import { createRandom, type Random } from "../../sdk/random.ts";
import { truncate } from "../../sdk/text.ts";
import type { Json } from "../../sdk/values.ts";
import { noting } from "./check.ts";
import { Monkey, STEPS_PER_GAME } from "./monkey.ts";
import { randomOptions } from "./random_values.ts";

/** Enough for a check that is about one thing alone. */
export const SHORT_PLAY = { steps: 400, thinking: 40 };

/** What a game starts from. */
export interface GameSetup {
  options?: TypedOptions;
  level?: string;
  saved?: Json;
}

/** How a check wants the game played. Everything is counted, never timed, so that a seed repeats it. */
export interface Plan {
  seed: string;
  steps: number;
  /** The ration of thinking for bots and hints. */
  thinking: number;
  /** Multiplies both by ten. */
  thorough?: boolean;
  /** That of every game. Without it they vary, and each game gets what the last one saved. */
  setup?: GameSetup;
  /** Makes each game's machine, where a plain one will not do. */
  machine?(): Machine;
  /** Sees each game at its start. */
  begin?(run: Run): void;
  /** Sees the game after each step. */
  step?(monkey: Monkey): Promise<void>;
}

export interface Played {
  inputs: number;
  /** Each game as it was left. */
  monkeys: Monkey[];
}

export function startRun(
  game: LoadedGame,
  seed: string,
  { options, level, saved }: GameSetup = {},
): Promise<Run> {
  const player = "Ada";
  const header = createHeader(game, {
    options: fixedOptions(game.manifest, options, player),
    seed,
    player,
    date: "",
    level,
    saved: game.manifest.savedData ? { generation: 0, data: saved } : undefined,
  });
  return complete(Run.start(game, header, { seekable: true }));
}

function randomSetup(manifest: Manifest, random: Random): GameSetup {
  if (!manifest.levels?.length || random.chance(0.5)) return { options: randomOptions(manifest, random) };
  const { id, options } = random.pick(manifest.levels);
  return { level: id, options };
}

/** A game may refuse a random setup, and then has its defaults. */
async function startOrDefault(game: LoadedGame, seed: string, setup: GameSetup): Promise<Run> {
  try {
    return await startRun(game, seed, setup);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return startRun(game, seed);
  }
}

export function describeSaved(saved: Json): string {
  return `the saved data ${truncate(JSON.stringify(saved), 200)}`;
}

function describeSetup({ header: { options, level, saved }, game: { manifest } }: Run): string {
  const flags = level
    ? [`--level ${level}`]
    : Object.entries(options).map(([name, value]) =>
      `--${name} ${valueText(manifest.options![name], value)}`
    );
  const parts = [flags.join(" "), saved?.data === undefined ? "" : describeSaved(saved.data)].filter(Boolean);
  return parts.length > 0 ? ` with ${parts.join(" and ")}` : "";
}

/** Plays game after game until the plan's steps are used up. The first has the default options. */
export async function playAtRandom(loaded: LoadedGame, plan: Plan): Promise<Played> {
  const game = { ...loaded, createMachine: plan.machine ?? loaded.createMachine };
  // Each plan has few games, so each begins with another bot.
  const bots = createRandom(plan.seed).shuffle(botNames(game));
  const effort = plan.thorough ? 10 : 1;
  const inputs = effort * plan.steps;
  const ration = { thinking: effort * plan.thinking };
  const monkeys: Monkey[] = [];
  let saved: Json | undefined;
  for (let steps = 0; steps < inputs;) {
    const index = monkeys.length;
    const seed = `${plan.seed}/${index}`;
    const random = createRandom(`${seed}/monkey`);
    const run = plan.setup
      ? await startRun(game, seed, plan.setup)
      : await startOrDefault(game, seed, { ...index > 0 && randomSetup(game.manifest, random), saved });
    await noting(`in game ${index + 1}${describeSetup(run)}`, async () => {
      plan.begin?.(run);
      const guide = index % 2 === 1 ? bots[(index >> 1) % bots.length] : undefined;
      const monkey = monkeys[index] = new Monkey(run, random, ration, guide);
      await monkey.begin();
      const end = Math.min(inputs, steps + STEPS_PER_GAME);
      do {
        await monkey.step();
        await plan.step?.(monkey);
      } while (++steps < end && !run.over);
    });
    saved = run.result?.saved as Json ?? saved;
    run.machine.dispose();
  }
  return { inputs, monkeys };
}
