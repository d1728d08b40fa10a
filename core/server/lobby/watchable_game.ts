// What a table and a solo game have in common: a code, and the places of those who are there.
import type { Person, Place, TableSummary, TableView } from "../../arcade/lobby.ts";
import { Failure } from "../../base/errors.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import type { Match } from "../../engine/match/match.ts";

/** Anything that can be watched by its code. */
export abstract class WatchableGame implements TableView {
  readonly code: string;
  readonly spectators = new Set<SpectatorPlace>();
  abstract readonly summary: TableSummary;
  abstract readonly game: LoadedGame;
  abstract readonly people: readonly Person[];
  abstract readonly bots: readonly string[];
  abstract readonly hasBot: boolean;
  abstract readonly match?: Match;
  abstract readonly finished: boolean;

  constructor(code: string) {
    this.code = code;
  }

  /** Is called when a spectator has come or gone. */
  abstract spectatorsChanged(): void;

  /** `limit` is how many may watch, or 0 for any number. */
  watch(limit: number): Place {
    if (!this.summary.watchable) throw new Failure(this.unwatchableText);
    if (limit > 0 && this.spectators.size >= limit) {
      throw new Failure(`Table ${this.code} is at its limit of spectators (${limit}): try again later.`);
    }
    const spectator = new SpectatorPlace(this);
    this.spectators.add(spectator);
    this.spectatorsChanged();
    return spectator;
  }

  /** Sends the spectators away if a player no longer wants any. */
  checkWatchable(): void {
    if (this.spectators.size > 0 && !this.summary.watchable) this.dismissSpectators(this.unwatchableText);
  }

  protected dismissSpectators(reason: string | Error): void {
    for (const spectator of [...this.spectators]) spectator.end(reason);
  }

  protected get unwatchableText(): string {
    return `Game ${this.code} cannot be watched: a player has turned watching off.`;
  }
}

class SpectatorPlace implements Place {
  readonly table: WatchableGame;
  readonly isOpener = false;
  ended?: string | Error;
  onChange?: () => void;

  constructor(table: WatchableGame) {
    this.table = table;
  }

  touch(): void {}
  setAway(): void {}
  fillWithBots(): void {}
  askForRematch(): void {}

  leave(): void {
    if (this.table.spectators.delete(this)) this.table.spectatorsChanged();
  }

  end(reason: string | Error): void {
    this.ended = reason;
    this.leave();
    this.onChange?.();
  }
}
