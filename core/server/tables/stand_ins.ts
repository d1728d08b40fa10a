import { Alarm, type Clock, earliest } from "../../base/time/clock.ts";
import { wait, type Work } from "../../base/work/work.ts";
import type { Match, Watcher } from "../../engine/match/match.ts";
import type { SeatedPerson } from "./roster.ts";

// In real time a few seconds decide a game, so a seat waits far less than it does for a turn.
const REAL_TIME_AWAY = 2000;
const REAL_TIME_IDLE = 20_000;

interface SeatClock {
  /** The game needs a move from this seat. */
  awaited: boolean;
  /** Since when it has kept others waiting, or in real time has pressed no key. */
  since?: number;
  /** It let a turn run out, so the bot's move comes before the seat is given back. */
  owesMove: boolean;
  wantsBack: boolean;
}

/** The time limits of one match: it hands a seat to a bot when they pass, and back when the person returns. */
export class StandIns implements Watcher {
  readonly thinking = false;
  readonly #match: Match;
  readonly #people: readonly SeatedPerson[];
  readonly #bot: string;
  readonly #turnTime: number;
  readonly #onChange: () => void;
  readonly #clock: Clock;
  readonly #alarm: Alarm;
  readonly #seats: SeatClock[];
  #realTime = false;
  #changed = false;

  /** `turnTime` is in milliseconds, and 0 for no limit. Someone who is gone gets half of it. */
  constructor(
    match: Match,
    people: readonly SeatedPerson[],
    bot: string,
    turnTime: number,
    onChange: () => void,
  ) {
    this.#match = match;
    this.#people = people;
    this.#bot = bot;
    this.#turnTime = turnTime || Infinity;
    this.#onChange = onChange;
    this.#clock = match.options.background.clock;
    this.#alarm = new Alarm(this.#clock, () => this.review());
    this.#seats = people.map(() => ({ awaited: false, owesMove: false, wantsBack: false }));
    match.watchers.add(this);
    match.act(this.#takeIn());
  }

  *follow(): Work<number> {
    yield* this.#takeIn();
    return 0;
  }

  notify(): void {
    if (this.#changed) this.review();
  }

  /** Call it for each move that is logged. */
  moved(seat: number): void {
    if (this.#seats[seat] && !this.#realTime) this.#seats[seat].since = undefined;
  }

  /** A key press, or a return to the table. */
  touch(person: SeatedPerson): void {
    const seat = this.#seats[this.#people.indexOf(person)];
    if (this.#realTime) seat.since = undefined;
    if (this.#match.stuck) seat.owesMove = false;
    seat.wantsBack = person.standIn !== undefined;
    this.review();
  }

  /** Sets each deadline anew, and acts on those that have passed. */
  review(): void {
    const now = this.#clock.now();
    let wakeAt: number | undefined;
    let news = false;
    this.#changed = false;
    for (const [index, person] of this.#people.entries()) {
      const seat = this.#seats[index];
      const { standIn, deadline } = person;
      if (seat.wantsBack && !seat.owesMove) this.#hand(index, undefined);
      seat.since = this.#isTimed(index) ? seat.since ?? now : undefined;
      if (this.#limitOf(index, person.awaySince) <= now) this.#hand(index, this.#bot);
      const due = this.#limitOf(index, person.awaySince);
      // A connection that stalls for a moment is not worth a warning to everyone.
      const shown = person.present ? this.#limitOf(index, undefined) : due;
      person.deadline = shown < Infinity ? shown : undefined;
      if (due < Infinity) wakeAt = earliest(wakeAt, due);
      // In real time each key puts a deadline off, and screens are drawn often enough to see that.
      news ||= person.standIn !== standIn || (!this.#realTime && person.deadline !== deadline);
    }
    this.#alarm.set(wakeAt);
    if (news) this.#onChange();
  }

  stop(): void {
    this.#alarm.set(undefined);
    this.#match.watchers.delete(this);
    for (const person of this.#people) person.standIn = person.deadline = undefined;
  }

  *#takeIn(): Work<void> {
    const { machine, inTurn, game: { features } } = this.#match.run;
    const realTime = this.#match.inRealTime;
    const together = !realTime && inTurn.length > 1;
    for (const [index, seat] of this.#seats.entries()) {
      const awaited = inTurn.includes(index) &&
        !(together && features.moves && (yield* wait(machine.moves(index))).length === 0);
      // A game that lists no moves does not say whom it waits for, so any move gives everyone more time.
      if (realTime !== this.#realTime || (together && !features.moves)) seat.since = undefined;
      this.#changed ||= !realTime || seat.since === undefined;
      seat.awaited = awaited;
      seat.owesMove = false;
    }
    this.#realTime = realTime;
  }

  /** A turn has a limit only while it keeps another person waiting. */
  #isTimed(index: number): boolean {
    const people = this.#people;
    const { paused, savingNotice } = this.#match;
    if (paused || savingNotice || !this.#seats[index].awaited || people[index].standIn) return false;
    return this.#realTime || people.some((person, at) => at !== index && person.present && !person.standIn);
  }

  #limitOf(index: number, awaySince = Infinity): number {
    const { since = Infinity } = this.#seats[index];
    const away = Math.max(since, awaySince);
    if (this.#realTime) return Math.min(since + REAL_TIME_IDLE, away + REAL_TIME_AWAY);
    return Math.min(
      since + this.#turnTime,
      this.#people[index].present ? Infinity : away + this.#turnTime / 2,
    );
  }

  #hand(index: number, bot: string | undefined): void {
    const person = this.#people[index];
    const owesMove = bot !== undefined && !this.#realTime;
    Object.assign(this.#seats[index], { since: undefined, wantsBack: false, owesMove });
    person.standIn = bot;
    this.#match.setStandIn(index, bot);
  }
}
