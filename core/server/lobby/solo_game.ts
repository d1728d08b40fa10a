import { dayOf } from "../../base/time/days.ts";
import type { Person, TableSummary } from "../../arcade/lobby.ts";
import type { Work } from "../../base/work/work.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import type { Match, Watcher } from "../../engine/match/match.ts";
import { resultSentence } from "../../screens/wording.ts";
import type { Visitor } from "../visit.ts";
import { WatchableGame } from "./watchable_game.ts";

/** What one connection plays by itself, for others to watch. The player's own screen runs the match. */
export class SoloGame extends WatchableGame implements Watcher {
  readonly thinking = false;
  readonly bots = [];
  readonly hasBot = false;
  match!: Match;
  closed = false;
  readonly #visitor: Visitor;
  readonly #onChange: () => void;
  readonly #onResult: () => void;

  constructor(code: string, visitor: Visitor, onChange: () => void, onResult: () => void) {
    super(code);
    this.#visitor = visitor;
    this.#onChange = onChange;
    this.#onResult = onResult;
  }

  get game(): LoadedGame {
    return this.match.run.game;
  }

  get people(): Person[] {
    return [{ name: this.#visitor.name, present: true, wantsRematch: false }];
  }

  get finished(): boolean {
    return this.match.run.over;
  }

  get summary(): TableSummary {
    return {
      code: this.code,
      game: this.game.manifest.id,
      gameName: this.game.manifest.name,
      people: [this.#visitor.name],
      free: 0,
      started: true,
      private: false,
      solo: true,
      watchable: this.#visitor.watchable && !this.#isTodaysDaily,
      spectators: this.spectators.size,
      empty: false,
    };
  }

  /** Spectators follow the player from one match to the next, if it begins before the last is closed. */
  show(match: Match): void {
    this.match = match;
    this.checkWatchable();
    match.watchers.add(this);
    match.onClose = () => {
      if (this.match === match) this.#close();
    };
    for (const spectator of [...this.spectators]) spectator.onChange?.();
    this.#onChange();
  }

  // deno-lint-ignore require-yield
  *follow(): Work<number> {
    if (this.finished) this.#onResult();
    return 0;
  }

  notify(): void {}

  spectatorsChanged(): void {
    this.#onChange();
  }

  protected override get unwatchableText(): string {
    if (!this.#isTodaysDaily) return super.unwatchableText;
    return `Game ${this.code} cannot be watched: today's daily game stays secret until midnight UTC.`;
  }

  /** Everyone gets the same one, so watching it would be a try before their own. */
  get #isTodaysDaily(): boolean {
    return this.match.run.header.daily === dayOf(Date.now());
  }

  #close(): void {
    const { match } = this;
    this.closed = true;
    this.#onChange();
    match.stored().then(() => {
      const result = match.run.over ? ` ${resultSentence(match.run)}` : "";
      this.dismissSpectators(`${this.#visitor.name} has left.${result}`);
    });
  }
}
