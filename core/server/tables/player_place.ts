import type { Place, TableView } from "../../arcade/lobby.ts";
import type { Clock } from "../../base/time/clock.ts";
import type { Roster, SeatedPerson } from "./roster.ts";
import type { TableMatch } from "./table_match.ts";

/** What someone who is seated can reach of their table. */
export interface PlayersTable extends TableView {
  readonly roster: Roster;
  readonly clock: Clock;
  readonly playing?: TableMatch;
  /** Makes a change in its turn, and then whatever follows from it. */
  change(step?: () => void): void;
  fillWithBots(): void;
}

/** One connection in a seat. Once it has left, or another has taken over, it can do nothing. */
export class PlayerPlace implements Place {
  readonly table: PlayersTable;
  ended?: string | Error;
  onChange?: () => void;
  readonly #person: SeatedPerson;

  constructor(table: PlayersTable, person: SeatedPerson) {
    this.table = table;
    this.#person = person;
  }

  get seat(): number {
    return this.table.people.indexOf(this.#person);
  }

  /** The role passes to whoever has been there longest. */
  get isOpener(): boolean {
    return this.table.roster.present[0]?.place === this;
  }

  touch(): void {
    if (this.#isCurrent) this.table.playing?.standIns?.touch(this.#person);
  }

  setAway(away: boolean): void {
    const [{ clock, playing }, person] = [this.table, this.#person];
    if (!this.#isCurrent || away === (person.awaySince !== undefined)) return;
    person.awaySince = away ? clock.now() : undefined;
    if (away) playing?.standIns?.review();
    else if (playing?.match.inRealTime) this.touch();
  }

  fillWithBots(): void {
    if (this.isOpener) this.table.fillWithBots();
  }

  askForRematch(): void {
    if (!this.#isCurrent) return;
    this.#person.wantsRematch = this.table.match?.run.over === true;
    this.table.change();
  }

  leave(giveUp = false): void {
    const [table, person] = [this.table, this.#person];
    if (!this.#isCurrent) return;
    Object.assign(person, { place: undefined, awaySince: table.clock.now(), wantsRematch: false });
    table.change(() => {
      // A guest cannot come back as the same person.
      const forGood = giveUp || person.visitor.guest;
      if (forGood && !table.summary.started && !person.present) table.roster.remove(person);
    });
  }

  end(reason: string | Error): void {
    this.#person.place = undefined;
    this.ended = reason;
    this.onChange?.();
  }

  get #isCurrent(): boolean {
    return this.#person.place === this;
  }
}
