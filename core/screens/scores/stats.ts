import { loadStats, type Stats } from "../../arcade/progress/stats.ts";
import { parseGameId } from "../../engine/game/game_id.ts";
import type { UserEvent } from "../../terminal/events.ts";
import { type Frame, type Screen, SMALLEST_WINDOW } from "../../ui/screen.ts";
import { arrows, drawFooter } from "../../ui/widgets/footer.ts";
import { menuKey, moveScroll, NO_SCROLL, pressedKey } from "../../ui/widgets/navigation.ts";
import { drawPage } from "../../ui/widgets/page.ts";
import type { Session } from "../session.ts";
import { drawBlocks, heightOf, statsBlocks } from "./stats_view.ts";

const PAGE = { width: 112, height: 36 };
const LEAST_DASHBOARD = { width: 130, height: 44 };
const DASHBOARD = { width: 232, height: 64 };

/** The days played and the progress made: in all games, and in each. */
class StatsScreen implements Screen {
  readonly minSize = SMALLEST_WINDOW;
  readonly #session: Session;
  readonly #all: Stats;
  #shown: Stats;
  /** The index of the game that is shown, or -1 for all. */
  #game = -1;
  #scroll = 0;
  #range = NO_SCROLL;

  constructor(session: Session, all: Stats) {
    this.#session = session;
    this.#shown = this.#all = all;
  }

  async show(game: number): Promise<void> {
    const id = this.#all.games[game]?.game;
    this.#shown = id === undefined ? this.#all : await loadStats(this.#session.player, id);
    [this.#game, this.#scroll] = [game, 0];
  }

  handle(event: UserEvent): void {
    const key = menuKey(pressedKey(event), this.#session.preset);
    if (key === "escape" || key === "q") this.#session.close(this);
    else if (key === "left" || key === "right" || key === "tab") this.#turn(key === "left" ? -1 : 1);
    else this.#scroll = moveScroll(key, this.#scroll, this.#range) ?? this.#scroll;
  }

  draw({ canvas, look }: Frame): void {
    const isDashboard = canvas.width >= LEAST_DASHBOARD.width && canvas.height >= LEAST_DASHBOARD.height;
    const title = `Stats › ${this.#all.games[this.#game]?.name ?? "All games"}`;
    const page = drawPage(canvas, title, isDashboard ? DASHBOARD : PAGE);
    const width = page.width - 2;
    const blocks = statsBlocks(this.#session.player.arcade.catalog, this.#shown, width, isDashboard);
    const overflow = Math.max(0, heightOf(blocks) - page.height);
    this.#range = { overflow, page: page.height };
    this.#scroll = Math.min(this.#scroll, overflow);
    drawBlocks(
      page.region({ x: 1, y: -this.#scroll, width, height: page.height + overflow }),
      look,
      blocks,
    );
    drawFooter(canvas, [
      ...this.#all.games.length > 1
        ? [{ key: arrows("←→", look.ascii), label: "Game", click: () => this.#turn(1) }]
        : [],
      ...overflow > 0 ? [{ key: arrows("↑↓", look.ascii), label: "Scroll" }] : [],
      { key: "Esc", label: "Back", click: () => this.#session.close(this) },
    ]);
  }

  #turn(by: 1 | -1): void {
    const pages = this.#all.games.length + 1;
    this.#session.await(this.show((this.#game + 1 + by + pages) % pages - 1), () => {});
  }
}

/** It opens on a game, if one is named and has been played. */
export async function openStats(session: Session, game = ""): Promise<Screen> {
  const all = await loadStats(session.player);
  const screen = new StatsScreen(session, all);
  await screen.show(all.games.findIndex((each) => parseGameId(each.game).id === parseGameId(game).id));
  return screen;
}
