import { Failure, UsageError } from "../base/errors.ts";
import type { RunHeader } from "../engine/run/log.ts";
import type { LoadedGame } from "../engine/game/machine.ts";
import { advise, listOf } from "../base/suggest.ts";
import { builtinGame, builtinIds } from "./builtins.ts";
import type * as Installed from "./packages/installed.ts";
import type { Listing } from "./listing.ts";

function isAbsent(path: string): boolean {
  try {
    Deno.statSync(path);
    return false;
  } catch (error) {
    return error instanceof Deno.errors.NotFound;
  }
}

/** All the games there are, built in and installed. A manifest is read once, when it is first asked for. */
export class Catalog {
  readonly #pluginsFolder: string;
  readonly #installed?: typeof Installed;
  readonly #builtinIds = builtinIds();
  readonly #builtins = new Map<string, Listing>();
  #all?: { games: Listing[]; problems: string[] };

  /** Where no plugin was ever installed, the code that reads them is not loaded. */
  static async open(pluginsFolder: string): Promise<Catalog> {
    return new Catalog(
      pluginsFolder,
      isAbsent(pluginsFolder) ? undefined : await import("./packages/installed.ts"),
    );
  }

  private constructor(pluginsFolder: string, installed: typeof Installed | undefined) {
    this.#pluginsFolder = pluginsFolder;
    this.#installed = installed;
  }

  get games(): Listing[] {
    return this.#read().games;
  }

  /** A sentence for each installed plugin that cannot be offered. */
  get problems(): string[] {
    return this.#read().problems;
  }

  /** The game with exactly this id. */
  get(id: string): Listing | undefined {
    return this.#builtinIds.includes(id)
      ? this.#builtin(id)
      : this.games.find((game) => game.manifest.id === id);
  }

  /** The game that an id, or the beginning of an id or of a name, stands for, in any letter case. */
  match(typed: string): Listing | undefined {
    const word = typed.toLowerCase();
    const exact = this.get(word);
    if (exact || word === "") return exact;
    const byId = this.games.filter((game) => game.manifest.id.startsWith(word));
    const found = byId.length > 0
      ? byId
      : this.games.filter((game) => game.manifest.name.toLowerCase().startsWith(word));
    if (found.length <= 1) return found[0];
    throw new UsageError(
      `"${typed}" could be ${listOf(found.map((game) => game.manifest.id))}: type more of it.`,
    );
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
    const word = id.toLowerCase();
    return this.#installed?.recordedIds(this.#pluginsFolder).includes(word)
      ? this.problems.find((text) => text.includes(word))
      : undefined;
  }

  /** The name of a game that has runs, even if it is no longer installed. */
  nameOf(id: string): string {
    return this.get(id)?.manifest.name ?? id;
  }

  /** Loads the code that a run was recorded with. */
  async loadFor(header: RunHeader): Promise<LoadedGame> {
    if (header.package === undefined && this.#builtinIds.includes(header.game)) {
      return this.#builtin(header.game).load();
    }
    if (header.package === undefined) {
      throw new Failure(
        `The run is of the game "${header.game}", which this ttycade lacks: upgrade to open it.`,
      );
    }
    const { loadPackage } = await import("./packages/installed.ts");
    const game = await loadPackage(this.#pluginsFolder, header.package);
    if (game.manifest.id === header.game) return game;
    game.unload();
    throw new Failure(`The run is of "${header.game}", but names the package of "${game.manifest.id}".`);
  }

  #builtin(id: string): Listing {
    if (!this.#builtins.has(id)) this.#builtins.set(id, builtinGame(id));
    return this.#builtins.get(id)!;
  }

  #read(): { games: Listing[]; problems: string[] } {
    if (this.#all) return this.#all;
    const ids = this.#builtinIds;
    const { games = [], problems = [] } = this.#installed?.listInstalled(this.#pluginsFolder) ?? {};
    // A plugin keeps its id until a later release brings a built-in game of the same name.
    const shadowed = games.filter((game) => ids.includes(game.manifest.id));
    return this.#all = {
      games: [...ids.map((id) => this.#builtin(id)), ...games.filter((game) => !shadowed.includes(game))],
      problems: [
        ...problems,
        ...shadowed.map(({ manifest }) =>
          `The plugin ${manifest.id} has the id of a built-in game: remove it.`
        ),
      ],
    };
  }
}
