import type { Person, Place, RatingChange } from "../../arcade/lobby.ts";
import type { SeatedAccount } from "../../store/sql/host_store.ts";
import type { Visitor } from "../visit.ts";

// How long the waiting room keeps the seat of someone whose connection has dropped, while others wait.
const SEAT_KEPT = 30_000;

/** A person's claim to a seat, which lasts while their connections come and go. */
export class SeatedPerson implements Person {
  visitor: Visitor;
  place?: Place & { end(reason: string | Error): void };
  /** The clock time since which they have been gone, or have been unable to see the game. */
  awaySince?: number;
  deadline?: number;
  standIn?: string;
  wantsRematch = false;
  rating?: RatingChange;

  constructor(visitor: Visitor, now: number) {
    this.visitor = visitor;
    this.awaySince = now;
  }

  get name(): string {
    return this.visitor.name;
  }

  get present(): boolean {
    return this.place !== undefined;
  }
}

/** A table's people, in the order of their seats. */
export class Roster {
  all: SeatedPerson[];

  constructor(accounts: readonly SeatedAccount[], now: number) {
    this.all = accounts.map((account) => new SeatedPerson(account, now));
  }

  get present(): SeatedPerson[] {
    return this.all.filter((person) => person.present);
  }

  get accounts(): SeatedAccount[] {
    return this.all.map(({ visitor }) => visitor);
  }

  get allWantRematch(): boolean {
    const { present } = this;
    return present.length > 0 && present.every((person) => person.wantsRematch);
  }

  of({ id }: SeatedAccount): SeatedPerson | undefined {
    return this.all.find(({ visitor }) => visitor.id === id);
  }

  /** Gives the account a seat, unless it has one. */
  seat(account: SeatedAccount, now: number): SeatedPerson {
    if (!this.of(account)) this.all.push(new SeatedPerson(account, now));
    return this.of(account)!;
  }

  remove(person: SeatedPerson): void {
    this.all = this.all.filter((other) => other !== person);
  }

  /** For a rematch the seats go round, so that the same person does not always begin. Gives whether all are there. */
  rotate(staying: readonly SeatedPerson[]): boolean {
    const complete = staying.length === this.all.length;
    this.all = [...staying.slice(1), staying[0]];
    for (const person of this.all) Object.assign(person, { wantsRematch: false, rating: undefined });
    return complete;
  }

  /** In the waiting room: frees the seats of those who have kept others waiting for too long. */
  dropLate(now: number): void {
    const othersWait = this.present.length > 0;
    for (const person of this.all) {
      person.deadline = person.present || !othersWait ? undefined : person.deadline ?? now + SEAT_KEPT;
    }
    this.all = this.all.filter(({ deadline = Infinity }) => deadline > now);
  }

  /** Whether an account has been renamed, merged or removed, or has changed its mind about spectators. */
  differFrom(stored: readonly SeatedAccount[]): boolean {
    const text = (accounts: readonly SeatedAccount[]): string =>
      JSON.stringify(accounts.map(({ id, name, guest, watchable }) => [id, name, guest, watchable]));
    return text(stored) !== text(this.accounts);
  }

  /** Takes such changes in. Someone who is there follows their own account, until it is merged. */
  update(stored: readonly SeatedAccount[]): void {
    for (const [seat, person] of this.all.entries()) {
      if (!person.present || stored[seat].id !== person.visitor.id) person.visitor = stored[seat];
    }
  }
}
