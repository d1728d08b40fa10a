import { Failure, UsageError } from "../base/errors.ts";
import type { RunHeader } from "../engine/run/log.ts";
import type { LoadedGame } from "../engine/game/machine.ts";
import { advise, listOf } from "../base/suggest.ts";
import { parseGameId, qualifiedId, storedGameOf } from "../engine/game/game_id.ts";
import { type Builtins, shippedGames } from "./builtins.ts";
import { listInstalled, loadPackage } from "./packages/installed.ts";
import type { SandboxPool } from "../sandbox/process/pool.ts";
import type { Listing } from "./listing.ts";

/** The games whose id is `word`, or else begins with it, or else whose name does. */
function matching(games: readonly Listing[], word: string): Listing[] {
  const idOf = (game: Listing): string => parseGameId(game.manifest.id).id;
  return [
    (game: Listing) => idOf(game) === word,
    (game: Listing) => idOf(game).startsWith(word),
    (game: Listing) => game.manifest.name.toLowerCase().startsWith(word),
  ].map((test) => games.filter(test)).find((found) => found.length > 0) ?? [];
}

/**
 * All the games there are, built in and installed. A manifest is read once, when it is first asked for.
 * A word that found a game before a release added a built-in one still finds that game.
 */
export class Catalog {
  readonly #pluginsFolder: string;
  readonly #builtins: Builtins;
  readonly #pool?: SandboxPool;
  readonly #listings = new Map<string, Listing>();
  #plugins?: { games: Listing[]; problems: string[] };
  #games?: Listing[];

  /** With a pool, plugins run in its shared processes. Otherwise each load has a thread of its own. */
  constructor(pluginsFolder: string, builtins = shippedGames(), pool?: SandboxPool) {
    this.#pool = pool;
    this.#pluginsFolder = pluginsFolder;
    this.#builtins = builtins;
  }

  get games(): Listing[] {
    return this.#games ??= [
      ...this.#builtins.ids.map((id) => this.#builtin(id)),
      ...this.#readPlugins().games,
    ];
  }

  get botNames(): string[] {
    return this.games.flatMap(({ manifest }) => Object.keys(manifest.bots ?? {}));
  }

  /** A sentence for each installed plugin that cannot be offered. */
  get problems(): string[] {
    return this.#readPlugins().problems;
  }

  /** The game with exactly this id, which may be spelt `builtin:ID` or `plugin:ID`. */
  get(text: string): Listing | undefined {
    const { id, builtin } = parseGameId(text);
    if (this.#builtins.ids.includes(id) && (builtin ?? !this.#isTaken(id))) return this.#builtin(id);
    return builtin ? undefined : this.#readPlugins().games.find((game) => game.manifest.id === id);
  }

  /** The game that an id, or the beginning of an id or of a name, stands for, in any letter case. */
  match(typed: string): Listing | undefined {
    const exact = this.get(typed.toLowerCase());
    const { id: word, builtin } = parseGameId(typed.toLowerCase());
    if (exact || word === "") return exact;
    const games = this.games.filter((game) => game.builtin === (builtin ?? game.builtin));
    const older = matching(games.filter((game) => this.#isOlder(game, word)), word);
    if (older.length === 1) return older[0];
    if (!builtin && this.problemWith(word)) return undefined;
    const found = matching(games, word);
    if (found.length <= 1 && older.length === 0) return found[0];
    const ids = new Set([...found, ...older].map((game) => game.manifest.id));
    throw new UsageError(`"${typed}" could be ${listOf([...ids])}: type more of it.`);
  }

  find(typed: string): Listing {
    const game = this.match(typed);
    if (game) return game;
    const problem = this.problemWith(typed);
    if (problem) throw new Failure(problem);
    throw new UsageError(
      `There is no game "${typed}": ${advise(typed, this.games.map((game) => game.manifest.id))}`,
    );
  }

  /** What is wrong with the installed plugin of this id, if it is there but cannot be played. */
  problemWith(id: string): string | undefined {
    const word = parseGameId(id.toLowerCase()).id;
    return this.problems.find((text) => text.startsWith(`The plugin ${word} `));
  }

  /** The word that finds the game of a run, or its runs once it is no longer installed. */
  idOf(run: Pick<RunHeader, "game" | "package">): string {
    if (!this.#builtins.ids.includes(run.game)) return run.game;
    if (run.package === undefined) return this.#builtin(run.game).manifest.id;
    return this.#hasPlugin(run.game) ? run.game : qualifiedId(run.game, false);
  }

  /** The name of a run's game, even if it is no longer installed. */
  nameOf(run: Pick<RunHeader, "game" | "package">): string {
    return this.get(storedGameOf(run))?.manifest.name ?? this.idOf(run);
  }

  /** Loads the code that a run was recorded with. */
  async loadFor(header: RunHeader): Promise<LoadedGame> {
    if (header.package === undefined && this.#builtins.ids.includes(header.game)) {
      return this.#builtin(header.game).load();
    }
    if (header.package === undefined) {
      throw new Failure(
        `The run is of the game "${header.game}", which this ttycade lacks: upgrade to open it.`,
      );
    }
    const game = await loadPackage(this.#pluginsFolder, header.package, this.#pool, header.game);
    if (game.manifest.id === header.game) return game;
    game.unload();
    throw new Failure(`The run is of "${header.game}", but names the package of "${game.manifest.id}".`);
  }

  /** Whether a game may have answered to `word` before later releases added their built-in games. */
  #isOlder({ builtin, manifest, installedAfter }: Listing, word: string): boolean {
    return builtin ? this.#builtins.reserved.includes(manifest.id) : !installedAfter?.includes(word);
  }

  /** Whether a built-in game's id is a plugin's, or found a plugin as a prefix before the game came. */
  #isTaken(id: string): boolean {
    if (this.#builtins.reserved.includes(id)) return false;
    const earlier = this.#readPlugins().games.filter((game) => this.#isOlder(game, id));
    return this.#hasPlugin(id) || matching(earlier, id).length === 1;
  }

  #hasPlugin(id: string): boolean {
    return this.get(qualifiedId(id, false)) !== undefined || this.problemWith(id) !== undefined;
  }

  #builtin(id: string): Listing {
    if (!this.#listings.has(id)) {
      this.#listings.set(id, this.#builtins.game(id, this.#isTaken(id) ? qualifiedId(id, true) : id));
    }
    return this.#listings.get(id)!;
  }

  #readPlugins(): { games: Listing[]; problems: string[] } {
    return this.#plugins ??= listInstalled(this.#pluginsFolder, this.#pool);
  }
}
