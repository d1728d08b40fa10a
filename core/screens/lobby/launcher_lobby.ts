import { hasTables, type Lobby, type Rating } from "../../arcade/lobby.ts";
import type { Listing } from "../../catalog/listing.ts";
import type { TypedOptions } from "../../engine/game/options.ts";
import type { Rect } from "../../sdk/grid.ts";
import type { ScreenCanvas } from "../../ui/screen.ts";
import { Dialog, type Row } from "../../ui/widgets/dialog.ts";
import type { LauncherItem } from "../launcher/menu.ts";
import type { Session } from "../session.ts";
import { goToTable } from "./attend.ts";
import { openForm } from "./open_form.ts";
import { drawLobbyPanel, onlineText } from "./panel.ts";
import { pickTable, TablesScreen } from "./tables_screen.ts";

function ratingsDialog(session: Session, { manifest }: Listing, ratings: Rating[]): Dialog {
  const rows = ratings.map(({ name, rating, games }, index): Row => ({
    text: `${String(index + 1).padStart(2)}  ${name}`,
    value: `${games} ${games === 1 ? "game " : "games"}  ${String(rating).padStart(4)}`,
    style: name === session.player.settings.name ? { fg: "accent", bold: true } : {},
  }));
  return new Dialog(session, {
    title: `${manifest.name}: ratings`,
    rows: rows.length > 0 ? rows : [{ text: "Nobody is rated yet. Play someone at a table." }],
    width: 44,
  });
}

/** What the launcher gains on a host. */
export class LauncherLobby {
  readonly #session: Session;
  readonly #lobby: Lobby;
  readonly #choicesFor: (game: Listing) => TypedOptions;
  #unsubscribe?: () => void;

  constructor(session: Session, choicesFor: (game: Listing) => TypedOptions) {
    this.#session = session;
    this.#lobby = session.player.lobby!;
    this.#choicesFor = choicesFor;
  }

  /** The seats that are kept for the player. */
  get seatItems(): LauncherItem[] {
    return this.#lobby.ownTables.map((table) => ({
      label: "Rejoin",
      detail: table.gameName,
      table: table.code,
      description: `Your seat at table ${table.code} is kept. Players: ${table.people.join(", ")}.`,
      open: () => pickTable(this.#session, table),
    }));
  }

  get items(): LauncherItem[] {
    const session = this.#session;
    const open = this.#lobby.overview.tables.filter(({ free, empty }) => free > 0 && !empty).length;
    const forGame = (label: string, description: string, use: (game: Listing) => void): LauncherItem[] =>
      this.#games.length > 0 ? [{ label, description, open: () => this.#chooseGame(label, use) }] : [];
    const items = [
      ...forGame(
        "Quick game",
        "Join someone who is waiting, or open a table and wait.",
        (game) => this.#quickGame(game),
      ),
      ...forGame(
        "Open a table",
        "Choose a game and how many play, and invite others.",
        (game) => this.#open(game),
      ),
      {
        label: "Tables",
        detail: open > 0 ? `${open} open` : undefined,
        description: "Join a table, type a code, or watch anyone play.",
        open: () => session.push(new TablesScreen(session)),
      },
      ...forGame(
        "Ratings",
        "Who is strongest at the tables of each game.",
        (game) => this.#showRatings(game),
      ),
    ];
    return items.with(0, { ...items[0], apart: true });
  }

  /** Unless it is the one that the logo spells. */
  get hostName(): string | undefined {
    const name = this.#session.player.account?.hostName;
    return name === "ttycade" ? undefined : name;
  }

  get headline(): string {
    return onlineText(this.#lobby);
  }

  /** Calls back after changes, until `stop`. A launcher that was opened on the way to a table goes on to it. */
  follow(onChange: () => void): void {
    this.#unsubscribe ??= this.#lobby.subscribe(() => this.#session.act(onChange));
    const entering = this.#lobby.followTable();
    if (entering) goToTable(this.#session, entering);
  }

  stop(): void {
    this.#unsubscribe?.();
    this.#unsubscribe = undefined;
  }

  draw(canvas: ScreenCanvas, area: Rect): void {
    drawLobbyPanel(canvas, area, this.#lobby, (table) => pickTable(this.#session, table));
  }

  /** What opens the menu of a game's tables, if it can have any. */
  menuFor(game: Listing): (() => void) | undefined {
    const choices = [
      { label: "Quick game", pick: () => this.#quickGame(game) },
      { label: "Open a table", pick: () => this.#open(game) },
      { label: "Ratings", pick: () => this.#showRatings(game) },
    ];
    if (!hasTables(game.manifest)) return undefined;
    return () => this.#session.push(new Dialog(this.#session, { title: game.manifest.name, choices }));
  }

  get #games(): Listing[] {
    return this.#session.player.arcade.catalog.games.filter(({ manifest }) => hasTables(manifest));
  }

  #chooseGame(title: string, use: (game: Listing) => void): void {
    const { tables } = this.#lobby.overview;
    const choices = this.#games.map((game) => {
      const { id, name } = game.manifest;
      const waits = tables.some((table) => table.game === id && table.free > 0 && !table.empty);
      return { label: waits ? `${name} (table open)` : name, pick: () => use(game) };
    });
    this.#session.push(new Dialog(this.#session, { title, choices, width: 34 }));
  }

  #quickGame(game: Listing): void {
    goToTable(this.#session, this.#lobby.quickGame(game));
  }

  #open(game: Listing): void {
    this.#session.push(openForm(this.#session, game, this.#choicesFor(game)));
  }

  #showRatings(game: Listing): void {
    const session = this.#session;
    session.show(this.#lobby.ratings(game).then((ratings) => ratingsDialog(session, game, ratings)));
  }
}
