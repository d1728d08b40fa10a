// `plugin dev`: plays a plugin from its folder, and loads it again whenever a file changes.
import { readPluginFolder } from "../catalog/packages/folder.ts";
import { loadSandboxed } from "../sandbox/mod.ts";
import { describeFailure, Failure, GameFault } from "../base/errors.ts";
import { createHeader } from "../engine/run/header.ts";
import type { Entry, RunHeader } from "../engine/run/log.ts";
import type { LoadedGame } from "../engine/game/machine.ts";
import { FOOTER_ROWS } from "../engine/game/manifest.ts";
import { Mismatch, Run } from "../engine/run/run.ts";
import { wrap } from "../sdk/text.ts";
import { newSeed } from "../base/random_text.ts";
import type { Session } from "../screens/session.ts";
import { LogPane } from "./log_pane.ts";
import { PlayScreen } from "../screens/play/play.ts";
import type { Screen } from "../ui/screen.ts";
import { type Order, planOrder, type Sitting } from "../arcade/matches.ts";
import { drawFooter } from "../ui/widgets/footer.ts";
import { pressedKey } from "../ui/widgets/navigation.ts";
import { drawPage } from "../ui/widgets/page.ts";

// Editors save in several steps.
const SETTLE_TIME = 80;

function moveCount(entries: readonly Entry[]): number {
  return entries.filter((entry) => entry.move !== undefined).length;
}

export class DevLoop {
  readonly #session: Session;
  readonly #folder: string;
  readonly #order: Order;
  readonly #log = new LogPane();
  #game?: LoadedGame;
  #hash?: string;
  #seed = newSeed();
  #entries: Entry[] = [];

  constructor(session: Session, folder: string, order: Order) {
    this.#session = session;
    this.#folder = folder;
    this.#order = order;
    session.pane = this.#log;
    session.onFailure = (failure) => session.push(this.#errorScreen(failure));
  }

  /** Gives the first screen, and from then on reloads after each change to the folder. */
  async start(): Promise<Screen> {
    const first = await this.#load();
    this.#watch();
    return first!;
  }

  /** Loads the plugin as it is now. Gives no screen if its files are the same as before. */
  async #load(): Promise<Screen | undefined> {
    try {
      const plugin = await readPluginFolder(this.#folder);
      if (plugin.hash === this.#hash) return undefined;
      this.#hash = plugin.hash;
      const game = await loadSandboxed(plugin, { onLog: (line) => this.#log.add(line) });
      this.#log.reserved = game.manifest.minSize[1] + FOOTER_ROWS;
      const old = this.#game;
      this.#game = game;
      // The old screen still calls its game as it closes.
      setTimeout(() => old?.unload());
      return this.#playScreen(game, old !== undefined);
    } catch (error) {
      if (!(error instanceof Failure) || (error instanceof GameFault && error.stuck)) throw error;
      this.#hash = undefined;
      return this.#errorScreen(error);
    }
  }

  async #watch(): Promise<void> {
    const session = this.#session;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let reloaded = Promise.resolve();
    const reload = (): void => {
      const loading = reloaded.then(() => this.#load());
      reloaded = loading.then(() => {}, () => {});
      session.await(loading, (screen) => screen && session.replace(undefined, screen));
    };
    for await (const { kind } of Deno.watchFs(this.#folder)) {
      if (kind === "access") continue;
      clearTimeout(timer);
      timer = setTimeout(reload, SETTLE_TIME);
    }
  }

  #header(game: LoadedGame): RunHeader {
    const order = { ...this.#order, seed: this.#order.seed ?? this.#seed };
    return createHeader(
      game,
      planOrder(this.#session.player, game.manifest, order, this.#session.terminal.size),
    );
  }

  #playScreen(game: LoadedGame, reloaded: boolean): PlayScreen {
    const run = new Run(game, this.#header(game));
    const kept: Entry[] = [];
    let refusal = "";
    try {
      // The rules may have changed, so old checksums and results are not held against them.
      for (const entry of this.#entries.map((entry) => ({ ...entry, sum: undefined, result: undefined }))) {
        run.replay(entry);
        kept.push(entry);
      }
    } catch (error) {
      if (!(error instanceof Mismatch)) throw error;
      refusal = `; then ${error.message}`;
    }
    const all = moveCount(this.#entries);
    const replayed = moveCount(kept) === all ? `${all}` : `${moveCount(kept)} of ${all}`;
    const warning = reloaded ? `Reloaded; moves replayed: ${replayed}${refusal}.` : undefined;
    return new PlayScreen(this.#session, this.#sitting(run, kept), { warning, borrowed: true });
  }

  #sitting(run: Run, entries: Entry[]): Sitting {
    const refusedNone = moveCount(entries) === moveCount(this.#entries);
    // Moves that this version refused are kept until a new one is made, since the next save may mend it.
    run.log = (entry) => {
      entries.push(entry);
      if (entry.move !== undefined || refusedNone) this.#entries = entries;
    };
    return {
      run,
      savedId: undefined,
      takeSaveProblem: () => undefined,
      again: () => {
        this.#seed = newSeed();
        this.#entries = [];
        return this.#sitting(new Run(run.game, this.#header(run.game)), []);
      },
      close: () => run.machine.dispose(),
    };
  }

  #errorScreen(failure: Failure): Screen {
    const session = this.#session;
    const afresh = (): void => {
      this.#entries = [];
      this.#hash = undefined;
      session.await(this.#load(), (next) => session.replace(undefined, next!));
    };
    const screen: Screen = {
      handle(event): void {
        if (pressedKey(event) === "q" || pressedKey(event) === "escape") session.close(screen);
        if (pressedKey(event) === "r") afresh();
      },
      draw({ canvas }): void {
        const lines = wrap(describeFailure(failure), Math.min(canvas.width, 76) - 2);
        const page = drawPage(canvas, "Save a fix to go on", { width: 76, height: lines.length });
        lines.forEach((line, y) => page.text(1, y, line, { fg: "bad" }));
        drawFooter(canvas, [
          { key: "r", label: "Start afresh", click: afresh },
          { key: "q", label: "Quit", click: () => session.close(screen) },
        ]);
      },
    };
    return screen;
  }
}
