import type { Listing } from "../../catalog/listing.ts";
import type { TypedOptions } from "../../engine/game/options.ts";
import { formatTime } from "../../sdk/text.ts";
import type { RunSummary } from "../../arcade/leaderboards.ts";
import type { UserEvent } from "../../terminal/events.ts";
import type { Session } from "../session.ts";
import {
  entryFor,
  keymapFor,
  type LastChoices,
  type Player,
  preferencesFor,
  usableOptions,
} from "../../arcade/player.ts";
import { drawLauncher, type LauncherItem } from "./view.ts";
import { Previews } from "./previews.ts";
import { type Frame, type Screen, SMALLEST_WINDOW } from "../../ui/screen.ts";
import { arrows, drawFooter, drawNotice } from "../../ui/widgets/footer.ts";
import { menuKey, moveSelection, pressedKey } from "../../ui/widgets/navigation.ts";

interface Item extends LauncherItem {
  open(): void;
}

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
  readonly #previews: Previews;

  static async open(session: Session): Promise<Launcher> {
    return new Launcher(session, await loadHistory(session.player));
  }

  private constructor(session: Session, history: History) {
    this.#session = session;
    this.#previews = new Previews(session);
    this.#warning = session.player.settingsProblem ?? session.player.arcade.catalog.problems[0];
    this.#applyHistory(history);
  }

  activate(now: number): void {
    this.#active = true;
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
    this.#previews.stop();
  }

  close(): void {
    this.#previews.stop();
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
    const key = /^[oq]$/.test(pressed) ? pressed : menuKey(pressed, this.#session.player.settings.preset);
    const { game, open } = this.#items[this.#selected];
    this.#warning = undefined;
    if (key === "enter") open();
    else if (key === "q") this.#session.close(this);
    else if (game && (key === "o" || key === "right" || key === "tab")) this.#showOptions(game);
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
    });
    if (!active) return;
    if (this.#warning) return drawNotice(canvas, this.#warning, "warn");
    drawFooter(canvas, [
      { key: "Enter", label: game ? "Play" : "Select", click: open },
      ...game ? [{ key: "o", label: "Options", click: () => this.#showOptions(game) }] : [],
      ...game ? [{ key: "?", label: "Help", click: () => this.#showHelp(game) }] : [],
      { key: arrows("↑↓", look.ascii), label: "Choose" },
      { key: "q", label: "Quit", click: () => this.#session.close(this) },
    ]);
  }

  #applyHistory([last, unfinished]: History): void {
    const first = this.#items.length === 0;
    const { label, game } = this.#items[this.#selected] ?? {};
    this.#last = last;
    this.#items = this.#listItems(unfinished);
    const same = (item: Item): boolean =>
      first
        ? item.label === "Continue" || item.game?.manifest.id === (last.game ?? "")
        : item.label === label && item.game === game;
    this.#selected = Math.max(0, this.#items.findIndex(same));
  }

  #listItems(unfinished: RunSummary | undefined): Item[] {
    const session = this.#session;
    const { catalog } = session.player.arcade;
    const items: Item[] = catalog.games.map((game, index) => ({
      label: game.manifest.name,
      description: game.manifest.description,
      apart: index === 0 && unfinished !== undefined,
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
    items.push({
      label: "Scores",
      description: "The best runs of each game, each with its replay, and the runs that you left unfinished.",
      apart: true,
      open: () => this.#show(import("../scores/scores.ts").then(({ openScores }) => openScores(session))),
    }, {
      label: "Settings",
      description: "Your name, the theme, motion and keys.",
      open: () =>
        this.#show(import("../settings/settings.ts").then(({ settingsForm }) => settingsForm(session))),
    });
    return items;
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
    this.#previews.show(this.#items[this.#selected].game, now);
  }
}
