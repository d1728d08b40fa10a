import type { Arcade } from "../../arcade/arcade.ts";
import type { Place, TableSummary } from "../../arcade/lobby.ts";
import { Failure } from "../../base/errors.ts";
import { Alarm, earliest } from "../../base/time/clock.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import type { Match } from "../../engine/match/match.ts";
import type { HostStore } from "../../store/sql/host_store.ts";
import { Chair, SeatedPlace, type Seating } from "./chair.ts";
import { rateRun } from "./ratings.ts";
import { ratedAccounts, type TableState, toRecord } from "./record.ts";
import { Room, type Visitor } from "./room.ts";
import { TableGame } from "./table_game.ts";
import { type StoredRun, TableMatch } from "./table_match.ts";
import { usualBot } from "./terms.ts";

// How long the waiting room keeps the seat of someone whose connection has dropped, while others wait.
const SEAT_KEPT = 30_000;

export interface TableContext {
  arcade: Arcade;
  store: HostStore;
  /** In milliseconds; 0 for no limit. */
  turnTime: number;
  /** Something that lists show has changed. */
  onChange(): void;
  onResult(): void;
  onClosed(table: Table): void;
  onError(error: unknown, at?: TableState): void;
}

/**
 * People who play together: a waiting room, a match, its results, and perhaps a rematch. While nobody is
 * there it holds no game and no match, only what is in its record.
 */
export class Table extends Room implements Seating {
  readonly state: TableState;
  people: Chair[];
  finished = false;
  readonly #context: TableContext;
  readonly #alarm: Alarm;
  readonly #game: TableGame;
  #playing?: TableMatch;
  #closed = false;
  #steps: Promise<unknown> = Promise.resolve();

  constructor(context: TableContext, state: TableState, visitors: Visitor[], game?: LoadedGame) {
    super(state.code);
    this.state = state;
    this.#context = context;
    this.#game = new TableGame(context, state, game);
    this.people = visitors.map((visitor) => new Chair(visitor, this.#now));
    this.#alarm = new Alarm(context.arcade.background.clock, () => this.#later(() => this.#review()));
  }

  get summary(): TableSummary {
    const { code, game, gameName, terms, run } = this.state;
    return {
      code,
      game,
      gameName,
      people: this.people.map(({ name }) => name),
      free: run === undefined ? terms.size - this.people.length : 0,
      started: run !== undefined,
      private: this.state.private,
      solo: false,
      watchable: this.people.every(({ visitor }) => visitor.watchable),
      spectators: this.spectators.size,
      empty: this.#present.length === 0,
    };
  }

  get game(): LoadedGame {
    return this.#game.loaded!;
  }

  get bots(): string[] {
    return this.state.terms.bots;
  }

  get hasBot(): boolean {
    return usualBot(this.game) !== undefined;
  }

  get match(): Match | undefined {
    return this.#playing?.match;
  }

  get startsAt(): number | undefined {
    return this.#playing?.startsAt;
  }

  get problem(): string | undefined {
    return this.#playing?.problem;
  }

  chairOf({ id }: Visitor): Chair | undefined {
    return this.people.find(({ visitor }) => visitor.id === id);
  }

  join(visitor: Visitor): Promise<Place> {
    return this.#enter(async () => {
      if (!this.chairOf(visitor) && this.summary.free === 0) {
        throw new Failure(
          `Table ${this.code} has no free seat: you can watch it with "ttycade watch ${this.code}".`,
        );
      }
      await this.#wake();
      if (!this.chairOf(visitor)) this.people.push(new Chair(visitor, this.#now));
      const chair = this.chairOf(visitor)!;
      chair.place?.end(`You have joined table ${this.code} from another connection.`);
      const place = new SeatedPlace(this, chair);
      Object.assign(chair, { visitor, place, awaySince: undefined });
      this.touch(chair);
      return place;
    });
  }

  override watch(limit: number): Promise<Place> {
    return this.#enter(async () => {
      await this.#wake();
      return super.watch(limit);
    });
  }

  spectatorsChanged(): void {
    this.#context.onChange();
    if (this.spectators.size === 0 && this.#present.length === 0) this.#later(() => this.#review());
  }

  touch(chair: Chair): void {
    this.#playing?.standIns?.touch(chair);
  }

  setAway(chair: Chair, away: boolean): void {
    if (away === (chair.awaySince !== undefined)) return;
    chair.awaySince = away ? this.#now : undefined;
    if (away) this.#playing?.standIns?.review();
    else if (this.match?.inRealTime) this.touch(chair);
  }

  fillWithBots(): void {
    this.#later(async () => {
      if (this.state.run === undefined && this.#game.loaded && this.hasBot) await this.#start();
      await this.#review();
    });
  }

  askForRematch(chair: Chair): void {
    chair.wantsRematch = this.match?.run.over === true;
    this.#later(() => this.#review());
  }

  leave(chair: Chair, giveUp: boolean): void {
    this.state.usedAt = Date.now();
    Object.assign(chair, { place: undefined, awaySince: this.#now, wantsRematch: false });
    this.#later(() => {
      // A guest cannot come back as the same person.
      if ((giveUp || chair.visitor.guest) && this.state.run === undefined && !chair.present) {
        this.people = this.people.filter((other) => other !== chair);
      }
      return this.#review();
    });
  }

  /** The seat of an account goes on under another name, or passes to an account that has none here. */
  reseat(chair: Chair, { id, name, guest }: Omit<Visitor, "watchable">): void {
    if (this.people.some((other) => other !== chair && other.visitor.id === id)) return;
    chair.visitor = { ...chair.visitor, id, name, guest };
    this.#later(() => this.#review());
  }

  /** Ends it for good. */
  close(reason: string): void {
    this.#later(() => this.#close(reason));
  }

  /** Sends everyone away and stores all, for a host that is stopping. */
  stop(reason: string): Promise<void> {
    return this.#later(() => this.#shut(reason));
  }

  get #now(): number {
    return this.#context.arcade.background.clock.now();
  }

  get #present(): Chair[] {
    return this.people.filter((chair) => chair.present);
  }

  get #visitors(): Visitor[] {
    return this.people.map(({ visitor }) => visitor);
  }

  /** Does a step once those before it are done, since most of them wait for the store. A failure ends the table. */
  #later(step: () => Promise<void> | void): Promise<void> {
    return this.#steps = this.#steps.then(() => this.#closed ? undefined : step()).catch((error) => {
      this.#context.onError(error, this.state);
      return this.#close(
        error instanceof Failure ? error : new Failure("The table has failed: open another."),
      );
    }).catch(this.#context.onError);
  }

  /** A refusal goes to the one who asked, and the table goes on. */
  async #enter(admit: () => Promise<Place>): Promise<Place> {
    let entering: Promise<Place> | undefined;
    await this.#later(async () => {
      const place = await (entering = admit()).catch(() => undefined);
      if (place?.seat !== undefined || this.#present.length === 0) await this.#review();
    });
    const place = await entering;
    if (place?.ended instanceof Failure) throw place.ended;
    if (!place) throw new Failure(`Table ${this.code} has closed.`);
    return place;
  }

  /** Moves on to whatever follows from who is there, stores that, and then shows it. */
  async #review(): Promise<void> {
    const present = this.#present;
    if (this.finished && present.length > 0 && present.every((chair) => chair.wantsRematch)) {
      // The seats go round, so that the same person does not always begin.
      const people = [...present.slice(1), present[0]];
      const again = people.length === this.people.length;
      for (const chair of people) Object.assign(chair, { wantsRematch: false, rating: undefined });
      await this.#putMatchAway();
      [this.people, this.finished, this.state.run] = [people, false, undefined];
      if (again) await this.#start();
    }
    if (this.state.run === undefined) await this.#reviewWaitingRoom();
    const empty = this.#present.length === 0;
    if (empty && (this.finished || this.#visitors.every(({ guest }) => guest))) {
      return this.#close("Everyone has left the table.");
    }
    this.#playing?.setRunning(!empty);
    if (present.length > 0) this.state.usedAt = Date.now();
    await this.#save();
    if (this.#present.length === 0 && this.spectators.size === 0) await this.#sleep();
    this.checkWatchable();
    this.#tell();
    this.#context.onChange();
  }

  async #reviewWaitingRoom(): Promise<void> {
    const othersWait = this.#present.length > 0;
    for (const chair of this.people) {
      chair.deadline = chair.present || !othersWait ? undefined : chair.deadline ?? this.#now + SEAT_KEPT;
    }
    this.people = this.people.filter(({ deadline = Infinity }) => deadline > this.#now);
    this.#alarm.set(earliest(...this.people.map(({ deadline }) => deadline)));
    if (othersWait && this.summary.free === 0) await this.#start();
  }

  async #start(): Promise<void> {
    const stored = await this.#game.beginRun(this.#visitors);
    this.#alarm.set(undefined);
    for (const chair of this.people) chair.deadline = undefined;
    await this.#save(stored.id);
    this.#play(stored);
  }

  #play(stored: StoredRun): void {
    const { arcade, turnTime } = this.#context;
    const onEnd = (): void => void this.#later(() => this.#playing === playing ? this.#finish() : undefined);
    const playing = new TableMatch(stored, {
      arcade,
      turnTime,
      chairs: this.people,
      onChange: () => this.#tell(),
      onEnd,
    });
    this.state.run = stored.id;
    this.#playing = playing;
    playing.match.act();
  }

  async #finish(): Promise<void> {
    const { failure } = this.match!;
    if (failure) throw failure.error;
    const changes = await rateRun(this.#context.store, this.state.run!, ratedAccounts(this.#visitors))
      .catch(this.#context.onError);
    this.people.forEach((chair, seat) => chair.rating = changes?.get(seat));
    this.finished = true;
    this.#context.onResult();
    await this.#review();
  }

  /** The game goes on if the store fails, as any match does. */
  #save(run = this.state.run): Promise<void> {
    const { store, onError } = this.#context;
    return store.tables.save(toRecord({ ...this.state, run }, this.#visitors)).catch(onError);
  }

  #tell(): void {
    for (const place of [...this.people.map((chair) => chair.place), ...this.spectators]) place?.onChange?.();
  }

  async #wake(): Promise<void> {
    const stored = this.#game.loaded ? undefined : await this.#game.load();
    if (stored) this.#play(stored);
  }

  async #putMatchAway(): Promise<void> {
    await this.#playing?.close();
    this.#playing = undefined;
  }

  async #sleep(): Promise<void> {
    this.#alarm.set(undefined);
    const { match } = this;
    await match?.stored();
    // A match that has just ended has yet to be rated, and one that has failed closes the table.
    if ((match?.run.over || match?.failure) && !this.finished && !this.#closed) return;
    await this.#putMatchAway();
    this.#game.unload();
  }

  #shut(reason: string | Failure): Promise<void> {
    this.#closed = true;
    for (const { place } of this.people) place?.end(reason);
    this.dismissSpectators(reason);
    this.#context.onClosed(this);
    return this.#sleep();
  }

  async #close(reason: string | Failure): Promise<void> {
    await this.#shut(reason);
    await this.#context.store.tables.remove(this.code);
  }
}
