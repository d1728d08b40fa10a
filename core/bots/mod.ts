/** Bots of a player's own: from a file, in a sandbox, or from a URL. @module */
import { type DetachedBot, withDetachedBots } from "../engine/bots/detached.ts";
import { isUrl } from "../engine/game/bot_address.ts";
import type { BotQuestion, LoadedGame, Machine } from "../engine/game/machine.ts";
import { seatsOf } from "../engine/game/seats.ts";
import type { SandboxOptions } from "../sandbox/mod.ts";
import { type BotFiles, readBotFiles } from "./bot_files.ts";
import { Endpoint } from "./endpoint.ts";
import { BotSandbox } from "./file_bot.ts";
import { DefaultHttpBot, HttpBot } from "./http_bot.ts";

export type OutsideBots = ReadonlyMap<string, BotFiles | Endpoint>;

/** Reads each file and checks each URL, by name. Nothing is run or called yet. */
export function readBots(addresses: Iterable<[name: string, address: string]>): OutsideBots {
  return new Map(
    [...addresses].map((
      [name, address],
    ) => [name, isUrl(address) ? new Endpoint(address) : readBotFiles(address)]),
  );
}

/** The game with these bots beside its own. Unloading it closes their sandboxes too. */
export function addBots(game: LoadedGame, bots: OutsideBots, options?: SandboxOptions): LoadedGame {
  const sandboxes = new Map<string, Promise<BotSandbox>>();

  /** A file that plays several seats has a sandbox for each, so that they cannot share what they see. */
  function sandboxFor(
    seats: readonly (string | undefined)[],
    seat: number,
    name: string,
  ): Promise<BotSandbox> | undefined {
    const files = bots.get(name);
    if (!files || files instanceof Endpoint) return undefined;
    const key = `${seats.slice(0, seat).filter((other) => other === name).length} ${name}`;
    if (!sandboxes.has(key)) sandboxes.set(key, BotSandbox.open(name, files, game.manifest, options));
    return sandboxes.get(key);
  }

  function createMachine(): Machine {
    const machine = game.createMachine();
    const table = { machine, game: game.manifest.id, id: crypto.randomUUID(), exchanges: [] };
    let seats: (string | undefined)[] = [];
    let seed = "";
    return withDetachedBots(machine, {
      async prepare(setup) {
        seed = setup.seed;
        seats = seatsOf(game.manifest, setup.options)?.map(({ bot }) => bot) ?? [...bots.keys()];
        await Promise.all(seats.map((name, seat) => name && sandboxFor(seats, seat, name)));
      },
      answers: ({ name }) => bots.has(name),
      async create({ name, seat }: BotQuestion): Promise<DetachedBot> {
        const bot = bots.get(name)!;
        if (!(bot instanceof Endpoint)) return (await sandboxFor(seats, seat, name)!).seat(machine, seed);
        return game.features.outside ? new HttpBot(bot, table, seat) : new DefaultHttpBot(bot, table);
      },
    });
  }

  function unload(): void {
    game.unload();
    for (const opening of sandboxes.values()) opening.then((sandbox) => sandbox.close(), () => {});
  }
  return { ...game, outsideBots: [...bots.keys()], createMachine, unload };
}
