// What a table plays: the request that opens one, checked, and the header of each of its runs.
import { optionsForSeats, type TableRequest } from "../../arcade/lobby.ts";
import { refuseFile } from "../../arcade/player.ts";
import { Failure, UsageError } from "../../base/errors.ts";
import { complete } from "../../base/work/work.ts";
import type { LoadedGame, Options } from "../../engine/game/machine.ts";
import type { Manifest, SeatsOption } from "../../engine/game/manifest.ts";
import { resolveOptions, STANDARD_WINDOW } from "../../engine/game/options.ts";
import { seatsOf, seatsOptionName, withSeats } from "../../engine/game/seats.ts";
import { botNames, createHeader } from "../../engine/run/header.ts";
import type { RunHeader } from "../../engine/run/log.ts";
import { Run } from "../../engine/run/run.ts";

export interface TableSetup {
  /** How many people it is for. */
  size: number;
  /** The bots that have seats whoever comes. */
  bots: string[];
  options: Options;
}

function seatsSpec(manifest: Manifest): SeatsOption {
  return manifest.options![seatsOptionName(manifest)!] as SeatsOption;
}

export function requireTables(manifest: Manifest): void {
  if (seatsOptionName(manifest) === undefined) {
    throw new Failure(
      `${manifest.name} is for one player, so it has no tables: play it with "ttycade ${manifest.id}".`,
    );
  }
  if (manifest.api < 2) {
    throw new Failure(
      `${manifest.name} was written for plugin api 1, which has no tables: ` +
        `play it at one terminal, with "ttycade ${manifest.id}".`,
    );
  }
}

/** The bot that fills a free seat and stands in for people, if the game has one. */
export function usualBot(game: LoadedGame): string | undefined {
  const names = botNames(game);
  return [...seatsSpec(game.manifest).default, game.manifest.demo?.bot, ...names]
    .find((name) => names.includes(name!));
}

/** Options that the game would refuse are refused now, and not once people have waited. */
export async function setupOf(game: LoadedGame, request: TableRequest): Promise<TableSetup> {
  const setup = readRequest(game, request);
  request.check?.(game);
  const names = Array<string>(setup.size).fill("Player");
  (await complete(Run.start(game, tableHeader(game, setup, names, "trial")))).machine.dispose();
  return setup;
}

function readRequest(game: LoadedGame, { people, typed = {}, preferred = {} }: TableRequest): TableSetup {
  const { manifest } = game;
  const name = seatsOptionName(manifest)!;
  const { min, max } = seatsSpec(manifest);
  const { [name]: _, ...standing } = { ...preferred, ...optionsForSeats(manifest) };
  // Everyone has to see the board, so its size does not follow the opener's window.
  const around = { window: STANDARD_WINDOW, player: "you", readFile: refuseFile };
  const options = resolveOptions(manifest, typed, around, standing);
  const seats = seatsOf(manifest, options);
  if (!seats) throw new UsageError(`${manifest.name} has no seats with these options: choose others.`);
  const named = Object.hasOwn(typed, name) ? seats : [];
  const stranger = named.find((seat) => seat.bot ? !botNames(game).includes(seat.bot) : seat.name !== "you");
  if (stranger) {
    throw new UsageError(
      `At a table --${name} names only bots, not "${stranger.name}": people join by its code.`,
    );
  }
  const bots = named.flatMap((seat) => seat.bot ?? []);
  const bot = usualBot(game);
  const [least, most] = [bot ? 1 : Math.max(1, min - bots.length), max - bots.length];
  if (most < 1) throw new UsageError(`--${name} leaves no seat for a person: name fewer bots.`);
  const size = people ?? Math.min(most, Math.max(least, 2));
  if (!Number.isInteger(size) || size < least || size > most) {
    const range = least === most ? least : `a number from ${least} to ${most}`;
    throw new UsageError(`--people cannot be ${size} for ${manifest.name}: use ${range}.`);
  }
  while (size + bots.length < min) bots.push(bot!);
  return { size, bots, options };
}

/** People sit first, in their order. Bots take the seats of any who are missing. */
export function tableHeader(game: LoadedGame, setup: TableSetup, names: string[], seed: string): RunHeader {
  const bots = [...Array<string>(setup.size - names.length).fill(usualBot(game)!), ...setup.bots];
  const seats = [...names.map((name) => ({ name })), ...bots.map((bot) => ({ name: bot, bot }))];
  const options = withSeats(game.manifest, setup.options, seats);
  return createHeader(game, { options, seed, player: names[0], date: new Date().toISOString() });
}

/** A game as a table plays it: with no undo, and so with none of the history that undo keeps. */
export function withoutUndo(game: LoadedGame): LoadedGame {
  return {
    manifest: { ...game.manifest, undo: false },
    features: game.features,
    package: game.package,
    createMachine: () => game.createMachine(),
    unload: () => game.unload(),
  };
}
