// Starting, resuming and forking runs that are saved as they go.
import type { Listing } from "../catalog/listing.ts";
import { Failure } from "../engine/errors.ts";
import { createHeader, dailySeed, type RunPlan } from "../engine/header.ts";
import type { Entry, RunHeader } from "../engine/log.ts";
import { finish, type LoadedGame, type Options } from "../engine/machine.ts";
import type { Manifest } from "../engine/manifest.ts";
import { resolveOptions, STANDARD_WINDOW, type TypedOptions } from "../engine/options.ts";
import { reenact } from "../engine/reenact.ts";
import { Run } from "../engine/run.ts";
import type { Size } from "../sdk/grid.ts";
import { readOptionFile } from "../store/option_file.ts";
import { newSeed, RunWriter } from "../store/run_writer.ts";
import type { Arcade } from "./arcade.ts";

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

export function resolveOrder(arcade: Arcade, manifest: Manifest, order: Order, window: Size): Options {
  const around = {
    window: order.daily ? STANDARD_WINDOW : window,
    player: arcade.settings.name,
    readFile: readOptionFile,
  };
  return order.daily
    ? resolveOptions(manifest, {}, around)
    : resolveOptions(manifest, order.typed ?? {}, around, order.preferred);
}

export function planOrder(arcade: Arcade, manifest: Manifest, order: Order, window: Size): RunPlan {
  const date = new Date().toISOString();
  const daily = order.daily ? date.slice(0, 10) : undefined;
  return {
    options: resolveOrder(arcade, manifest, order, window),
    seed: daily ? dailySeed(daily) : order.seed ?? newSeed(),
    seedChosen: order.seed !== undefined,
    player: arcade.settings.name,
    date,
    daily,
    bot: order.bot,
  };
}

/** The header of a new game on the same terms. A chosen or daily seed stays. */
function rematchHeader(game: LoadedGame, { options, seed, player, daily, bot, marks }: RunHeader): RunHeader {
  const seedChosen = marks?.includes("seed");
  const date = new Date().toISOString();
  const plan = { options, seed: seedChosen || daily ? seed : newSeed(), seedChosen, player, date, daily };
  // A bot that took a seat is among the options already.
  const header = createHeader(game, plan);
  return bot ? { ...header, bot, marks: [...new Set([...header.marks ?? [], "bot" as const])] } : header;
}

/** Holds a writer's complaint until the screen takes it. */
class Complaints {
  #message?: string;
  readonly note = (message: string): void => void (this.#message = message);
  readonly take = (): string | undefined => {
    const message = this.#message;
    this.#message = undefined;
    return message;
  };
}

function sit(arcade: Arcade, run: Run, writer: RunWriter, complaints: Complaints, earlier: Entry[]): Sitting {
  const undoable = run.game.manifest.undo ? [...earlier] : undefined;
  run.log = (entry) => {
    // A result is a score. So that undoing it loses none, the game goes on as a new run.
    if (undoable?.at(-1)?.result) {
      writer.close();
      writer = new RunWriter(arcade.data, run.header, complaints.note);
      writer.appendAll([...undoable, entry]);
    } else writer.append(entry);
    undoable?.push(entry);
  };
  return {
    run,
    get savedId(): string | undefined {
      return writer.saved ? writer.id : undefined;
    },
    takeSaveProblem: complaints.take,
    again: () => beginSitting(arcade, new Run(run.game, rematchHeader(run.game, run.header))),
    close(): void {
      try {
        run.seal();
        run.machine.dispose();
      } finally {
        writer.close();
      }
    },
  };
}

function beginSitting(arcade: Arcade, run: Run, earlier: Entry[] = []): Sitting {
  const complaints = new Complaints();
  const writer = new RunWriter(arcade.data, run.header, complaints.note);
  writer.appendAll(earlier);
  return sit(arcade, run, writer, complaints, earlier);
}

export async function startSitting(
  arcade: Arcade,
  listing: Listing,
  order: Order,
  window: Size,
): Promise<Sitting> {
  const plan = planOrder(arcade, listing.manifest, order, window);
  const game = await listing.load();
  try {
    return beginSitting(arcade, new Run(game, createHeader(game, plan)));
  } catch (error) {
    game.unload();
    throw error;
  }
}

/** A new run that goes on from some entries of another, with a person in the player's seat. */
export function forkSitting(arcade: Arcade, game: LoadedGame, from: RunHeader, entries: Entry[]): Sitting {
  const marks = [...new Set([...from.marks ?? [], "takeover" as const])];
  const header = {
    ...from,
    date: new Date().toISOString(),
    player: arcade.settings.name,
    bot: undefined,
    marks,
  };
  const run = finish(reenact(game, { header, entries }));
  if (run.over) throw new Failure("The game is over here: go back a little, and take over there.");
  if (run.unattended) {
    throw new Failure("Bots have all the seats in this game, so there is none to take over.");
  }
  return beginSitting(arcade, run, entries);
}

export async function resumeSitting(arcade: Arcade, id: string): Promise<Sitting> {
  const { reopenRun } = await import("../store/resume.ts");
  const complaints = new Complaints();
  const { recording, writer } = reopenRun(arcade.data, id, complaints.note);
  try {
    const run = finish(reenact(await arcade.catalog.loadFor(recording.header), recording));
    const sitting = sit(arcade, run, writer, complaints, recording.entries);
    // A kill can come between a game's last move and its result.
    if (run.over && !recording.entries.at(-1)?.result) run.logResult();
    return sitting;
  } catch (error) {
    writer.close();
    throw error;
  }
}
