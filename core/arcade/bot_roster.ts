import { Failure, UsageError } from "../base/errors.ts";
import { MAX_NAME_LENGTH, normalizeName } from "../base/names.ts";
import { listOf } from "../base/suggest.ts";
import {
  isBotAddress,
  isScript,
  isUrl,
  NO_OUTSIDE_BOTS,
  withoutCredentials,
} from "../engine/game/bot_address.ts";
import type { LoadedGame } from "../engine/game/machine.ts";
import { seatsOf } from "../engine/game/seats.ts";
import { botNames } from "../engine/run/header.ts";
import type { RunHeader } from "../engine/run/log.ts";
import { filesOf, type Player } from "./player.ts";

/** "mine.ts" or "localhost:8000". The dot or the colon keeps it apart from the names of a game's own bots. */
function shortName(address: string, count: number): string {
  const parts = withoutCredentials(address).split(/[\\/]/).map(normalizeName);
  const whole = isUrl(address) ? parts[2] : parts.at(-1)!;
  const name = /[.:]/.test(whole) ? whole : `${whole}:${/^https/i.test(address) ? 443 : 80}`;
  const suffix = count > 1 ? `#${count}` : "";
  const room = MAX_NAME_LENGTH - suffix.length;
  return (name.length > room ? `${[...name].slice(0, room - 2).join("")}..` : name) + suffix;
}

/** The bots in a run's seats that a game, as it is loaded, cannot play. */
export function missingBots(game: LoadedGame, header: RunHeader): string[] {
  const seats = header.seats ?? seatsOf(game.manifest, header.options) ?? [header];
  const known = [...botNames(game), ...game.outsideBots ?? []];
  return [...new Set(seats.flatMap(({ bot }) => bot && !known.includes(bot) ? [bot] : []))];
}

/**
 * The bots from files and URLs that a player names for one game. The game and its runs know them only by their
 * short names. Loading goes through the player's `files`, so one who has none can reach neither.
 */
export class BotRoster {
  /** Each file or URL, by its name. */
  readonly addresses = new Map<string, string>();
  readonly #player: Player;

  constructor(player: Player) {
    this.#player = player;
  }

  /** The name for what was typed where only a bot can be meant. */
  name(typed: string): string {
    return isBotAddress(typed) || isScript(typed) ? this.#add(typed) : typed;
  }

  /** The name for a seat's text if that is a file or a URL, and not a person or one of the game's bots. */
  inSeat(typed: string): string | undefined {
    const isFile = isScript(typed) && filesOf(this.#player).exists(typed);
    return isFile || isBotAddress(typed) ? this.#add(typed) : undefined;
  }

  /** A bot as reports show it: the way that it was typed, less any credentials. */
  label(name: string): string {
    return withoutCredentials(this.addresses.get(name) ?? name);
  }

  /** The game with these bots in it. If one cannot be loaded, the game is unloaded. */
  async join(game: LoadedGame, onLog?: (line: string) => void): Promise<LoadedGame> {
    try {
      return this.addresses.size === 0
        ? game
        : await filesOf(this.#player).addBots(game, this.addresses, onLog);
    } catch (error) {
      game.unload();
      throw error;
    }
  }

  /** Like `join`, for a stored run. `typed` has a file or URL for each of its outside bots, in seat order. */
  rejoin(game: LoadedGame, header: RunHeader, typed: string[], command: string): Promise<LoadedGame> {
    const missing = missingBots(game, header);
    if (missing.length === typed.length) {
      missing.forEach((name, index) => this.addresses.set(name, typed[index]));
      return this.join(game);
    }
    game.unload();
    if (missing.length === 0) {
      throw new UsageError("The run has no bot from a file or a URL: leave out --bot.");
    }
    const flag = missing.map(() => "FILE|URL").join(",");
    throw new Failure(
      `A run does not hold its bots: for ${listOf(missing, "and")}, run "${command} --bot ${flag}".`,
    );
  }

  #add(address: string): string {
    if (!this.#player.files) throw new UsageError(NO_OUTSIDE_BOTS);
    for (let count = 1;; count++) {
      const name = shortName(address, count);
      if ((this.addresses.get(name) ?? address) !== address) continue;
      this.addresses.set(name, address);
      return name;
    }
  }
}
