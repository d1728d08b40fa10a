// `plugin dev`: plays a plugin from its folder, and loads it again whenever a file changes.
import { BotRoster } from "../../arcade/bot_roster.ts";
import { type GameRequest, planRun } from "../../arcade/requests.ts";
import { Failure, GameFault } from "../../base/errors.ts";
import { newSeed } from "../../base/random_text.ts";
import { complete } from "../../base/work/work.ts";
import { readPluginFolder } from "../../catalog/packages/folder.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import { FOOTER_ROWS } from "../../engine/game/manifest.ts";
import { Match } from "../../engine/match/match.ts";
import { createHeader } from "../../engine/run/header.ts";
import type { Entry, RunHeader } from "../../engine/run/log.ts";
import { Mismatch, Run } from "../../engine/run/run.ts";
import { loadSandboxed } from "../../sandbox/mod.ts";
import { PlayScreen } from "../../screens/play/play.ts";
import type { Session } from "../../screens/session.ts";
import type { Screen } from "../../ui/screen.ts";
import { LogPane } from "./log_pane.ts";
import { errorScreen, loadingScreen } from "./screens.ts";
import { watchFolder } from "./watch.ts";

function moveCount(entries: readonly Entry[]): number {
  return entries.filter((entry) => entry.move !== undefined).length;
}

export class DevLoop {
  readonly #session: Session;
  readonly #folder: string;
  readonly #request: GameRequest;
  readonly #log = new LogPane();
  #game?: LoadedGame;
  /** Versions that have been replaced, but are still loaded. */
  readonly #retired: LoadedGame[] = [];
  #watching?: Promise<never>;
  #latest?: Run;
  #hash?: string;
  #seed = newSeed();
  #entries: Entry[] = [];

  constructor(session: Session, folder: string, request: GameRequest) {
    this.#session = session;
    this.#folder = folder;
    this.#request = request;
    session.pane = this.#log;
    session.onFailure = (failure) => session.pushUnasked(this.#errorScreen(failure));
  }

  /** Gives the first screen. Once that shows it loads the plugin, and again after each change to the folder. */
  start(): Screen {
    return loadingScreen(() => this.#watching ??= watchFolder(this.#folder, () => this.#reload()));
  }

  /** Settles when the load has, well or not. */
  #reload(): Promise<unknown> {
    const loading = this.#load();
    this.#session.await(loading, (screen) => screen && this.#show(screen));
    return loading.catch(() => {});
  }

  /** Loads the plugin as it is now. Gives no screen if its files are the same as before. */
  async #load(): Promise<Screen | undefined> {
    try {
      const plugin = await readPluginFolder(this.#folder);
      if (plugin.hash === this.#hash) return undefined;
      this.#hash = plugin.hash;
      const onLog = (line: string): void => this.#log.add(line);
      const bots = new BotRoster(this.#session.player);
      // Planning a run is what finds the files and URLs in the request.
      planRun(this.#session.player, plugin.manifest, this.#request, this.#session.terminal.size, bots);
      const game = await bots.join(await loadSandboxed(plugin, { onLog }), onLog);
      this.#log.reserved = game.manifest.minSize[1] + FOOTER_ROWS;
      const old = this.#game;
      this.#game = game;
      if (old) this.#retired.push(old);
      return await this.#playScreen(game, old !== undefined);
    } catch (error) {
      if (!(error instanceof Failure) || (error instanceof GameFault && error.stuck)) throw error;
      this.#hash = undefined;
      return this.#errorScreen(error);
    }
  }

  #show(screen: Screen): void {
    this.#session.replace(undefined, screen);
    // The old screen still calls its game as it closes.
    const old = this.#retired.splice(0);
    this.#session.closings.then(() => old.forEach((game) => game.unload()));
  }

  #header(game: LoadedGame): RunHeader {
    const { daily, seed = daily ? undefined : this.#seed } = this.#request;
    const request = { ...this.#request, seed };
    return createHeader(
      game,
      planRun(this.#session.player, game.manifest, request, this.#session.terminal.size),
    );
  }

  async #playScreen(game: LoadedGame, reloaded: boolean): Promise<PlayScreen> {
    const run = await complete(Run.start(game, this.#header(game)));
    const kept: Entry[] = [];
    let refusal = "";
    try {
      // The rules may have changed, so old checksums and results are not held against them.
      for (const entry of this.#entries.map((entry) => ({ ...entry, sum: undefined, result: undefined }))) {
        await complete(run.replay(entry));
        kept.push(entry);
      }
    } catch (error) {
      if (!(error instanceof Mismatch)) throw error;
      refusal = `; then ${error.message}`;
    }
    const all = moveCount(this.#entries);
    const replayed = moveCount(kept) === all ? `${all}` : `${moveCount(kept)} of ${all}`;
    const warning = reloaded ? `Reloaded; moves replayed: ${replayed}${refusal}.` : undefined;
    const restart = async (): Promise<Match> => {
      this.#seed = newSeed();
      this.#entries = [];
      return this.#match(await complete(Run.start(game, this.#header(game))), []);
    };
    return new PlayScreen(this.#session, this.#match(run, kept), { warning, restart });
  }

  /** A match that is saved nowhere. Its entries are kept here, for the next reload. */
  #match(run: Run, entries: Entry[]): Match {
    const refusedNone = moveCount(entries) === moveCount(this.#entries);
    // Moves that this version refused are kept until a new one is made, since the next save may fix it.
    const append = (entry: Entry): void => {
      entries.push(entry);
      if (this.#latest === run && (entry.move !== undefined || refusedNone)) this.#entries = entries;
    };
    this.#latest = run;
    const log = { unsaved: true, append, flush(): void {}, close(): void {} };
    return new Match(run, { background: this.#session.player.arcade.background, log });
  }

  #errorScreen(failure: Failure): Screen {
    return errorScreen(this.#session, failure, () => {
      this.#entries = [];
      this.#hash = undefined;
      this.#reload();
    });
  }
}
