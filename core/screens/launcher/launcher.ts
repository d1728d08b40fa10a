import type { RunSummary } from "../../arcade/leaderboards.ts";
import { keymapFor, type LastChoices, type Player } from "../../arcade/player.ts";
import { Failure } from "../../base/errors.ts";
import { earliest } from "../../base/time/clock.ts";
import type { Listing } from "../../catalog/listing.ts";
import type { UserEvent } from "../../terminal/events.ts";
import { type Frame, type Screen, SMALLEST_WINDOW } from "../../ui/screen.ts";
import { arrows, drawFooter, drawNotice, type KeyHint } from "../../ui/widgets/footer.ts";
import { menuKey, moveSelection, pressedKey } from "../../ui/widgets/navigation.ts";
import type { LauncherLobby } from "../lobby/launcher_lobby.ts";
import { Preview } from "../previews/preview.ts";
import type { Session } from "../session.ts";
import { TodayPanel } from "../today/today_panel.ts";
import { streakText } from "../today/wording.ts";
import { Choices } from "./choices.ts";
import { continueItem, levelCounts, pageItems } from "./items.ts";
import type { LauncherItem } from "./menu.ts";
import { drawLauncher } from "./view.ts";

/** What the launcher's first frame shows of a player's past. */
type History = [last: LastChoices, unfinished: RunSummary | undefined];

function loadHistory({ lastChoices, runs }: Player): Promise<History> {
  return Promise.all([lastChoices.load(), runs.latestUnfinished()]);
}

/** The first screen: today's games, the run to go on with, all games, scores and settings. */
export class Launcher implements Screen {
  readonly minSize = SMALLEST_WINDOW;
  readonly #session: Session;
  readonly #preview: Preview;
  readonly #today: TodayPanel;
  readonly #lobby?: LauncherLobby;
  #items: LauncherItem[] = [];
  #choices: Choices;
  #selected = 0;
  #active = false;
  /** Missing until they are asked for. */
  #levelCounts?: Map<Listing, string>;
  /** Whether another screen has been on top, where runs may have come and gone. */
  #stale = false;
  #warning?: string;
  #unfinished?: RunSummary;

  static async open(session: Session): Promise<Launcher> {
    const hosted = session.player.lobby && await import("../lobby/launcher_lobby.ts");
    return new Launcher(session, await loadHistory(session.player), hosted?.LauncherLobby);
  }

  private constructor(session: Session, [last, unfinished]: History, Lobby?: typeof LauncherLobby) {
    this.#session = session;
    this.#choices = new Choices(session.player, last);
    this.#unfinished = unfinished;
    this.#preview = new Preview(session);
    this.#today = new TodayPanel(session, last.game);
    this.#lobby = Lobby && new Lobby(session, (game) => this.#choices.optionsFor(game));
    this.#warning = session.player.settingsProblem ?? session.player.arcade.catalog.problems[0];
    this.#updateItems();
  }

  activate(now: number): void {
    this.#active = true;
    this.#lobby?.follow(() => this.#updateItems());
    this.#previewSelected(now);
    if (!this.#stale) return;
    const { player } = this.#session;
    this.#today.outdate();
    this.#today.update(now);
    this.#countLevels();
    this.#session.await(this.#session.reread(() => loadHistory(player)), (history) => {
      if (history instanceof Failure) return void (this.#warning = history.message);
      const [last, unfinished] = history;
      this.#choices = new Choices(player, last);
      this.#unfinished = unfinished;
      this.#updateItems();
      this.#previewSelected(this.#session.now);
    });
  }

  deactivate(): void {
    this.#stale = true;
    this.close();
  }

  close(): void {
    this.#active = false;
    this.#lobby?.stop();
    this.#preview.stop();
    this.#today.stop();
  }

  setStalled(stalled: boolean): void {
    if (stalled) this.#preview.pause();
  }

  update(now: number): void {
    this.#preview.update(now);
    // The first update comes after the first frame, so that frame waits for none of these results.
    this.#today.update(now);
    if (!this.#levelCounts) this.#countLevels();
  }

  wakeTime(): number | undefined {
    return earliest(this.#preview.wakeTime(), this.#today.wakeTime());
  }

  handle(event: UserEvent, now: number): void {
    const pressed = pressedKey(event);
    if (pressed === undefined) return;
    // The launcher's own letters go before their meanings in a preset.
    const key = /^[oqtv]$/.test(pressed) ? pressed : menuKey(pressed, this.#session.preset);
    const { game, today, open } = this.#items[this.#selected];
    this.#warning = undefined;
    if (key === "enter") open();
    else if (key === "q") this.#session.close(this);
    else if (today && (key === "left" || key === "right")) this.#today.move(key);
    else if (today && key === "tab") this.#showToday();
    else if (game && (key === "o" || key === "right" || key === "tab")) this.#showOptions(game);
    else if (game && key === "t") this.#lobby?.menuFor(game)?.();
    else if (game?.manifest.levels?.length && key === "v") this.#showLevels(game);
    else if (game && key === "?") this.#showHelp(game);
    else this.#selected = moveSelection(key, this.#selected, this.#items.length) ?? this.#selected;
    this.#previewSelected(now);
  }

  draw(frame: Frame): void {
    const { canvas, look, active } = frame;
    const { game } = this.#items[this.#selected];
    const options = game && this.#choices.optionsFor(game);
    drawLauncher(frame, {
      items: this.#items.map((item) => item.today ? this.#todayItem() : item),
      selected: this.#selected,
      options,
      click: (index) => {
        const { game, today, open } = this.#items[index];
        if (today && index === this.#selected) this.#showToday();
        else if (index === this.#selected || !(game || today)) open();
        this.#selected = index;
        this.#previewSelected(this.#session.now);
      },
      editOptions: () => this.#showOptions(game!),
      drawPreview: (canvas) => this.#preview.draw({ ...frame, canvas }, options!),
      drawToday: (canvas) => this.#today.drawBoxed(canvas, look),
      lobby: this.#lobby,
    });
    if (!active) return;
    if (this.#warning) return drawNotice(canvas, this.#warning, "warn");
    drawFooter(canvas, [
      ...this.#hints(look.ascii),
      { key: arrows("↑↓", look.ascii), label: "Choose" },
      { key: "q", label: "Quit", click: () => this.#session.close(this) },
    ]);
  }

  #hints(ascii: boolean): KeyHint[] {
    const { game, today, open } = this.#items[this.#selected];
    if (today) {
      return [
        { key: "Enter", label: this.#today.action, click: open },
        { key: "Tab", label: "All", click: () => this.#showToday() },
        { key: arrows("←→", ascii), label: "Game", click: () => this.#today.move("right") },
      ];
    }
    if (!game) return [{ key: "Enter", label: "Select", click: open }];
    const tables = this.#lobby?.menuFor(game);
    return [
      { key: "Enter", label: "Play", click: open },
      ...tables ? [{ key: "t", label: "With others", click: tables }] : [],
      ...game.manifest.levels?.length
        ? [{ key: "v", label: "Levels", click: () => this.#showLevels(game) }]
        : [],
      { key: "o", label: "Options", click: () => this.#showOptions(game) },
      { key: "?", label: "Help", click: () => this.#showHelp(game) },
    ];
  }

  #todayItem(): LauncherItem {
    const { today, description } = this.#today;
    return {
      label: "Today",
      today: true,
      description: description.join("\n"),
      detail: today?.streak ? streakText(today.streak) : undefined,
      detailColor: "orange",
      open: () => this.#today.open(),
    };
  }

  /** The selection stays on its row. It starts on the first, which is Today unless a seat is kept at a table. */
  #updateItems(): void {
    const session = this.#session;
    const { label, game, table } = this.#items[this.#selected] ?? {};
    this.#items = [
      ...this.#lobby?.seatItems ?? [],
      this.#todayItem(),
      ...this.#unfinished ? [continueItem(session, this.#unfinished)] : [],
      ...session.player.arcade.catalog.games.map((game, index) => ({
        label: game.manifest.name,
        description: game.manifest.description,
        detail: this.#levelCounts?.get(game),
        apart: index === 0,
        game,
        open: () => this.#play(game),
      })),
      ...this.#lobby?.items ?? [],
      ...pageItems(session),
    ];
    const same = (item: LauncherItem): boolean =>
      item.label === label && item.game === game && item.table === table;
    this.#selected = Math.max(0, this.#items.findIndex(same));
  }

  #countLevels(): void {
    const { player } = this.#session;
    this.#levelCounts ??= new Map();
    this.#session.after(this.#session.reread(() => levelCounts(player)), (counts) => {
      if (counts instanceof Failure) return;
      this.#levelCounts = counts;
      this.#updateItems();
    });
  }

  #play(game: Listing): void {
    const session = this.#session;
    const request = { preferred: this.#choices.optionsFor(game) };
    this.#choices.remember(game);
    session.show(import("../play/start.ts").then(({ startGame }) => startGame(session, game, request)));
  }

  #showToday(): void {
    const session = this.#session;
    const loading = import("../today/today_screen.ts");
    session.show(loading.then(({ TodayScreen }) => new TodayScreen(session, this.#today)));
  }

  #showOptions(game: Listing): void {
    const session = this.#session;
    const loading = import("./options_form.ts");
    session.show(loading.then(({ OptionsForm }) => new OptionsForm(session, game, this.#choices)));
  }

  #showLevels(game: Listing): void {
    const session = this.#session;
    session.show(import("../levels/levels_screen.ts").then(({ openLevels }) => openLevels(session, game)));
  }

  #showHelp({ manifest }: Listing): void {
    const session = this.#session;
    const keymap = keymapFor(session.player, manifest);
    session.show(import("../help.ts").then(({ helpDialog }) => helpDialog(session, manifest, keymap)));
  }

  #previewSelected(now: number): void {
    if (!this.#active) return;
    const { game, today } = this.#items[this.#selected];
    if (!today) this.#today.stop();
    this.#preview.show(game, now);
  }
}
