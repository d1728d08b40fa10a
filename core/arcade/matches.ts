// Starting, resuming and forking runs that are saved as they go.
import type { Listing } from "../catalog/listing.ts";
import { Failure } from "../base/errors.ts";
import { createHeader, dailySeed, type RunPlan } from "../engine/run/header.ts";
import type { Entry, RunHeader } from "../engine/run/log.ts";
import { finish, type Work } from "../base/work.ts";
import type { LoadedGame, Options } from "../engine/game/machine.ts";
import type { Manifest } from "../engine/game/manifest.ts";
import { resolveOptions, STANDARD_WINDOW, type TypedOptions } from "../engine/game/options.ts";
import { reenact } from "../engine/run/replay.ts";
import { Run } from "../engine/run/run.ts";
import type { Size } from "../sdk/grid.ts";
import { Recorder } from "./recorder.ts";
import { newSeed } from "../base/random_text.ts";
import { filesOf, type Player } from "./player.ts";

/** What a player asks for when starting a game. */
export interface Order {
  typed?: TypedOptions;
  /** Standing choices, which `typed` overrides. */
  preferred?: TypedOptions;
  seed?: string;
  daily?: boolean;
  bot?: string;
}

/** A run in progress, and where it is being kept. */
export interface Sitting {
  readonly run: Run;
  /** The id of its file, if all of it is in one. */
  readonly savedId: string | undefined;
  /** Returns, once, why it cannot be saved. */
  takeSaveProblem(): string | undefined;
  /** A new game on the same terms. */
  again(): Sitting;
  close(): void;
}

const WORK_SPELL = 30;

export function resolveOrder(player: Player, manifest: Manifest, order: Order, window: Size): Options {
  const around = {
    window: order.daily ? STANDARD_WINDOW : window,
    player: player.settings.name,
    readFile: filesOf(player).read,
  };
  return order.daily
    ? resolveOptions(manifest, {}, around)
    : resolveOptions(manifest, order.typed ?? {}, around, order.preferred);
}

export function planOrder(player: Player, manifest: Manifest, order: Order, window: Size): RunPlan {
  const date = new Date().toISOString();
  const daily = order.daily ? date.slice(0, 10) : undefined;
  return {
    options: resolveOrder(player, manifest, order, window),
    seed: daily ? dailySeed(daily) : order.seed ?? newSeed(),
    seedChosen: order.seed !== undefined,
    player: player.settings.name,
    date,
    daily,
    bot: order.bot,
  };
}

/** The header of a new game on the same terms. A chosen seed stays, and so does today's daily one. */
function rematchHeader(header: RunHeader): RunHeader {
  const date = new Date().toISOString();
  const daily = header.daily === date.slice(0, 10) ? header.daily : undefined;
  const seed = daily || header.marks?.includes("seed") ? header.seed : newSeed();
  // A person who took over from a bot plays the next game alone.
  const marks = header.marks?.filter((mark) =>
    mark === "seed" || (mark === "bot" && !header.marks!.includes("takeover"))
  );
  return { ...header, date, daily, seed, marks: marks?.length ? marks : undefined };
}

function sit(player: Player, run: Run, recorder: Recorder): Sitting {
  run.log = (entry) => recorder.append(entry);
  return {
    run,
    get savedId(): string | undefined {
      return recorder.savedId;
    },
    takeSaveProblem: () => recorder.takeProblem(),
    again: () => beginSitting(player, new Run(run.game, rematchHeader(run.header))),
    close(): void {
      try {
        run.seal();
        run.machine.dispose();
      } finally {
        recorder.close();
      }
    },
  };
}

function beginSitting(player: Player, run: Run, earlier: Entry[] = []): Sitting {
  const recorder = new Recorder(player.runs);
  recorder.begin(run.header, earlier, run.game.manifest.undo);
  return sit(player, run, recorder);
}

export async function startSitting(
  player: Player,
  listing: Listing,
  order: Order,
  window: Size,
): Promise<Sitting> {
  const plan = planOrder(player, listing.manifest, order, window);
  const game = await listing.load();
  try {
    return beginSitting(player, new Run(game, createHeader(game, plan)));
  } catch (error) {
    game.unload();
    throw error;
  }
}

/** A new run that goes on from some entries of another, with a person in the player's seat. */
export function forkSitting(player: Player, game: LoadedGame, from: RunHeader, entries: Entry[]): Sitting {
  const marks = [...new Set([...from.marks ?? [], "takeover" as const])];
  const header = {
    ...from,
    date: new Date().toISOString(),
    player: player.settings.name,
    bot: undefined,
    marks,
  };
  const run = finish(reenact(game, { header, entries }));
  if (!run.over && !run.unattended) return beginSitting(player, run, entries);
  run.machine.dispose();
  throw new Failure(
    run.unattended
      ? "Bots have all the seats in this game, so there is none to take over."
      : "The game is over here: go back a little, and take over there.",
  );
}

export async function resumeSitting(player: Player, id: string): Promise<Sitting> {
  const recorder = new Recorder(player.runs);
  const { recording, writer } = await player.runs.reopen(id, recorder.noteProblem);
  try {
    const run = await loadAndWork(player, recording.header, (game) => reenact(game, recording));
    recorder.adopt(writer, recording, run.game.manifest.undo);
    const sitting = sit(player, run, recorder);
    // A kill can come between a game's last move and its result.
    if (run.over && !recording.entries.at(-1)?.result) run.logResult();
    return sitting;
  } catch (error) {
    await writer.close();
    throw error;
  }
}

/** Loads a run's game and does long work with it, while Ctrl-C and signals still get through. */
export async function loadAndWork<Result>(
  player: Player,
  header: RunHeader,
  begin: (game: LoadedGame) => Work<Result>,
): Promise<Result> {
  const game = await player.arcade.catalog.loadFor(header);
  try {
    const work = begin(game);
    for (let breakAt = performance.now() + WORK_SPELL;;) {
      const slice = work.next();
      if (slice.done) return slice.value;
      if (performance.now() < breakAt) continue;
      await new Promise((resolve) => setTimeout(resolve));
      breakAt = performance.now() + WORK_SPELL;
    }
  } catch (error) {
    game.unload();
    throw error;
  }
}
