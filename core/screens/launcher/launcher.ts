import type { Listing } from "../../catalog/listing.ts";
import type { TypedOptions } from "../../engine/game/options.ts";
import { formatTime } from "../../sdk/text.ts";
import type { RunSummary } from "../../arcade/leaderboards.ts";
import type { UserEvent } from "../../terminal/events.ts";
import type { LauncherLobby } from "../lobby/launcher_lobby.ts";
import type { Session } from "../session.ts";
import {
  entryFor,
  keymapFor,
  type LastChoices,
  type Player,
  preferencesFor,
  usableOptions,
} from "../../arcade/player.ts";
import { drawLauncher, type LauncherItem as Item } from "./view.ts";
import { Previews } from "./previews.ts";
import { type Frame, type Screen, SMALLEST_WINDOW } from "../../ui/screen.ts";
import { arrows, drawFooter, drawNotice } from "../../ui/widgets/footer.ts";
import { menuKey, moveSelection, pressedKey } from "../../ui/widgets/navigation.ts";

/** What the launcher shows of a player's past. */
type History = [last: LastChoices, unfinished: RunSummary | undefined];

function loadHistory({ lastChoices, runs }: Player): Promise<History> {
  return Promise.all([lastChoices.load(), runs.latestUnfinished()]);
}

/** The first screen: the games, the run to go on with, scores and settings. */
export class Launcher implements Screen {
  readonly minSize = SMALLEST_WINDOW;
  readonly #session: Session;
  #items: Item[] = [];
  #last: LastChoices = { options: {} };
  #selected = 0;
  #active = false;
  /** Whether another screen has been on top, where runs may have come and gone. */
  #stale = false;
  #warning?: string;
  #unfinished?: RunSummary;
  readonly #previews: Previews;
  readonly #lobby?: LauncherLobby;

  static async open(session: Session): Promise<Launcher> {
    const hosted = session.player.lobby && await import("../lobby/launcher_lobby.ts");
    return new Launcher(session, await loadHistory(session.player), hosted?.LauncherLobby);
  }

  private constructor(session: Session, history: History, Lobby?: typeof LauncherLobby) {
    this.#session = session;
    this.#previews = new Previews(session);
    this.#lobby = Lobby && new Lobby(session, (game) => this.#choicesFor(game));
    this.#warning = session.player.settingsProblem ?? session.player.arcade.catalog.problems[0];
    this.#applyHistory(history);
  }

  activate(now: number): void {
    this.#active = true;
    this.#lobby?.follow(() => this.#updateItems());
    this.#touch(now);
    if (!this.#stale) return;
    const { player, closings } = this.#session;
    this.#session.await(closings.then(() => loadHistory(player)), (history) => {
      this.#applyHistory(history);
      if (this.#active) this.#touch(this.#session.now);
    });
  }

  deactivate(): void {
    this.#active = false;
    this.#stale = true;
    this.close();
  }

  close(): void {
    this.#lobby?.stop();
    this.#previews.close();
  }

  setStalled(stalled: boolean): void {
    if (stalled) this.#previews.stop();
  }

  update(now: number): void {
    this.#previews.update(now);
  }

  wakeTime(): number | undefined {
    return this.#previews.wakeTime();
  }

  handle(event: UserEvent, now: number): void {
    const pressed = pressedKey(event);
    if (pressed === undefined) return;
    const key = /^[oqt]$/.test(pressed) ? pressed : menuKey(pressed, this.#session.player.settings.preset);
    const { game, open } = this.#items[this.#selected];
    this.#warning = undefined;
    if (key === "enter") open();
    else if (key === "q") this.#session.close(this);
    else if (game && (key === "o" || key === "right" || key === "tab")) this.#showOptions(game);
    else if (game && key === "t") this.#lobby?.menuFor(game)?.();
    else if (game && key === "?") this.#showHelp(game);
    else this.#selected = moveSelection(key, this.#selected, this.#items.length) ?? this.#selected;
    this.#touch(now);
  }

  draw(frame: Frame): void {
    const { canvas, look, active } = frame;
    const { game, open } = this.#items[this.#selected];
    drawLauncher(frame, {
      items: this.#items,
      selected: this.#selected,
      options: game && this.#choicesFor(game),
      click: (index) => {
        if (index === this.#selected || !this.#items[index].game) this.#items[index].open();
        this.#selected = index;
        this.#touch(this.#session.now);
      },
      editOptions: () => this.#showOptions(game!),
      drawPreview: (canvas) => this.#previews.draw({ ...frame, canvas }),
      lobby: this.#lobby,
    });
    if (!active) return;
    if (this.#warning) return drawNotice(canvas, this.#warning, "warn");
    const tables = game && this.#lobby?.menuFor(game);
    drawFooter(canvas, [
      { key: "Enter", label: game ? "Play" : "Select", click: open },
      ...tables ? [{ key: "t", label: "With others", click: tables }] : [],
      ...game ? [{ key: "o", label: "Options", click: () => this.#showOptions(game) }] : [],
      ...game ? [{ key: "?", label: "Help", click: () => this.#showHelp(game) }] : [],
      { key: arrows("↑↓", look.ascii), label: "Choose" },
      { key: "q", label: "Quit", click: () => this.#session.close(this) },
    ]);
  }

  #applyHistory([last, unfinished]: History): void {
    this.#last = last;
    this.#unfinished = unfinished;
    this.#updateItems();
  }

  #updateItems(): void {
    const first = this.#items.length === 0;
    const { label, game, table } = this.#items[this.#selected] ?? {};
    this.#items = this.#listItems(this.#unfinished);
    const same = (item: Item): boolean =>
      first
        ? ["Rejoin", "Continue"].includes(item.label) || item.game?.manifest.id === (this.#last.game ?? "")
        : item.label === label && item.game === game && item.table === table;
    this.#selected = Math.max(0, this.#items.findIndex(same));
  }

  #listItems(unfinished: RunSummary | undefined): Item[] {
    const session = this.#session;
    const { catalog } = session.player.arcade;
    const seats = this.#lobby?.seatItems ?? [];
    const items: Item[] = catalog.games.map((game, index) => ({
      label: game.manifest.name,
      description: game.manifest.description,
      apart: index === 0 && (unfinished !== undefined || seats.length > 0),
      game,
      open: () => this.#play(game),
    }));
    if (unfinished) {
      items.unshift({
        label: "Continue",
        description: `Go on with ${catalog.nameOf(unfinished)}, ${
          formatTime(unfinished.time)
        } in. It opens paused.`,
        detail: catalog.nameOf(unfinished),
        open: () =>
          this.#show(import("../play/start.ts").then(({ resumeGame }) => resumeGame(session, unfinished.id))),
      });
    }
    items.push(...this.#lobby?.items ?? [], {
      label: "Scores",
      description: "The best runs of each game, each with its replay, and the runs that you left unfinished.",
      apart: !this.#lobby,
      open: () => this.#show(import("../scores/scores.ts").then(({ openScores }) => openScores(session))),
    }, {
      label: "Settings",
      description: "Your name, the theme, motion and keys.",
      open: () =>
        this.#show(import("../settings/settings.ts").then(({ settingsForm }) => settingsForm(session))),
    });
    return [...seats, ...items];
  }

  /** The options that were last chosen here, over the defaults in the settings. */
  #choicesFor({ manifest }: Listing): TypedOptions {
    const last = usableOptions(manifest, entryFor(this.#last.options, manifest.id));
    return { ...preferencesFor(this.#session.player, manifest), ...last };
  }

  #remember({ manifest: { id } }: Listing, options?: TypedOptions): void {
    this.#last = { game: id, options: { ...this.#last.options, ...options && { [id]: options } } };
    this.#session.player.lastChoices.save(this.#last);
  }

  #show(opening: Promise<Screen>): void {
    this.#session.await(opening, (screen) => this.#session.push(screen));
  }

  #play(game: Listing): void {
    const request = { preferred: this.#choicesFor(game) };
    this.#remember(game);
    this.#show(import("../play/start.ts").then(({ startGame }) => startGame(this.#session, game, request)));
  }

  #showOptions(game: Listing): void {
    const remember = (options: TypedOptions): void => this.#remember(game, options);
    const typed = this.#choicesFor(game);
    this.#show(
      import("./options_form.ts").then(({ optionsForm }) =>
        optionsForm(this.#session, game, typed, remember)
      ),
    );
  }

  #showHelp({ manifest }: Listing): void {
    const keymap = keymapFor(this.#session.player, manifest);
    this.#show(
      import("../key_help.ts").then(({ helpDialog }) => helpDialog(this.#session, manifest, keymap)),
    );
  }

  #touch(now: number): void {
    // Hundreds of moving previews would cost a host more than its games do.
    if (!this.#lobby) this.#previews.show(this.#items[this.#selected].game, now);
  }
}
