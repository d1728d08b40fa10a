import type { Place, TableSummary } from "../../arcade/lobby.ts";
import { Failure, GameFault } from "../../base/errors.ts";
import { Alarm, type Clock, earliest } from "../../base/time/clock.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import type { Match } from "../../engine/match/match.ts";
import { SAVING_WAITS } from "../../engine/match/saving.ts";
import { SandboxEnded } from "../../sandbox/host/sandbox_ended.ts";
import type { SeatedAccount } from "../../store/sql/host_store.ts";
import { Roster, type SeatedPerson } from "./roster.ts";
import type { TableContext } from "./context.ts";
import type { TableLease } from "./lease.ts";
import { TableFull, TableMoved } from "./errors.ts";
import { type Attendance, summaryOf, type TableState, toRecord } from "./record.ts";
import type { Visitor } from "../visit.ts";
import { WatchableGame } from "../lobby/watchable_game.ts";
import { PlayerPlace, type PlayersTable } from "./player_place.ts";
import { TableGame } from "./table_game.ts";
import type { TableMatch } from "./table_match.ts";
import { usualBot } from "./setup.ts";

/**
 * People who play together: a waiting room, a match, its results, and perhaps a rematch. It exists, at one node,
 * only while someone is there. Otherwise there is just its record.
 */
export class Table extends WatchableGame implements PlayersTable {
  readonly roster: Roster;
  readonly lease: TableLease;
  readonly clock: Clock;
  /** Is called once it has been closed at this node. */
  onClosed = (): void => {};
  readonly #state: TableState;
  readonly #context: TableContext;
  readonly #alarm: Alarm;
  readonly #game: TableGame;
  /** Whether any of its people has been here since this node took it. */
  #attended = false;
  #frozen = false;
  #closed = false;
  #steps: Promise<unknown> = Promise.resolve();

  constructor(
    context: TableContext,
    state: TableState,
    people: SeatedAccount[],
    lease: TableLease,
    game?: LoadedGame,
  ) {
    super(state.code);
    this.#state = state;
    this.#context = context;
    this.lease = lease;
    this.clock = context.arcade.background.clock;
    this.roster = new Roster(people, this.clock.now());
    const onChange = lease.onChange = () => this.#tell();
    const onEnd = (match: Match): void =>
      void this.#later(() => this.match === match ? this.#finish() : undefined);
    this.#game = new TableGame(
      { ...context, state, lease, roster: this.roster, onNews: onChange, onEnd },
      game,
    );
    this.#alarm = new Alarm(this.clock, () => this.change());
  }

  get summary(): TableSummary {
    return summaryOf(this.#state, this.roster.accounts, this.#attendance);
  }

  get people(): SeatedPerson[] {
    return this.roster.all;
  }

  get game(): LoadedGame {
    return this.#game.loaded!;
  }

  get bots(): string[] {
    return this.#state.setup.bots;
  }

  get hasBot(): boolean {
    return usualBot(this.game) !== undefined;
  }

  get playing(): TableMatch | undefined {
    return this.#game.playing;
  }

  get match(): Match | undefined {
    return this.playing?.match;
  }

  get startsAt(): number | undefined {
    return this.playing?.startsAt;
  }

  get finished(): boolean {
    return this.#game.finished;
  }

  get problem(): string | undefined {
    return this.lease.retrying ? SAVING_WAITS : this.playing?.problem;
  }

  /** Like `enterToWatch`, it gives nothing if the table has been closed at this node meanwhile. */
  join(visitor: Visitor, again: boolean): Promise<Place | undefined> {
    const replaced = `You have joined table ${this.code} from another connection.`;
    return this.#enter(async () => {
      const kept = this.roster.of(visitor);
      if (again && kept?.present && kept.visitor.visit !== visitor.visit) throw new Failure(replaced);
      if (!kept && this.summary.free === 0) {
        throw new TableFull(this.code);
      }
      await this.#game.load();
      const person = this.roster.seat(visitor, this.clock.now());
      person.place?.end(replaced);
      const place = new PlayerPlace(this, person);
      Object.assign(person, { visitor, place, awaySince: undefined });
      this.#attended = true;
      place.touch();
      return place;
    });
  }

  enterToWatch(): Promise<Place | undefined> {
    return this.#enter(async () => {
      await this.#game.load();
      return this.watch(this.#context.limits.spectators);
    });
  }

  spectatorsChanged(): void {
    this.#later(() => this.roster.present.length > 0 ? this.#save() : this.#review());
  }

  change(step?: () => Promise<void> | void): void {
    this.#later(async () => {
      await step?.();
      await this.#review();
    });
  }

  fillWithBots(): void {
    this.change(() => this.#state.run === undefined && this.hasBot ? this.#start() : undefined);
  }

  /** Takes in what has become of its people's accounts. */
  updatePeople(): void {
    this.change(async () => {
      await this.#save();
      const stored = await this.lease.retry(() => this.#context.store.tables.get(this.code));
      if (stored?.people.length === this.people.length) this.roster.update(stored.people);
    });
  }

  /** Finds out whether another node has taken it, and then sends everyone there. */
  checkLease(): void {
    this.lease.forgetSaved();
    this.#later(() => this.#save());
  }

  /** For a node that is stopping: the table stays as it is, whoever leaves. */
  freeze(): void {
    this.#frozen = true;
    this.lease.stopRetrying();
    this.playing?.setRunning(false);
  }

  /** Leaves a frozen table for the next node. */
  handOver(): Promise<unknown> {
    return this.#steps = this.#steps.then(() => this.#close("The arcade is closing.")).catch(
      this.#context.onError,
    );
  }

  get #attendance(): Attendance {
    return { empty: this.roster.present.length === 0, spectators: this.spectators.size };
  }

  /** Does a step once those before it are done, since most of them wait for the store. */
  #later(step: () => Promise<void> | void): Promise<unknown> {
    return this.#steps = this.#steps.then(() => this.#closed || this.#frozen ? undefined : step())
      .catch((error) => this.#fail(error)).catch(this.#context.onError);
  }

  /** Only a mistake in the game's own code ends the table. After any other failure, its people can join it again. */
  #fail(error: unknown): Promise<void> {
    if (error instanceof TableMoved) return this.#close(error);
    this.#context.onError(error, this.#state);
    if (error instanceof Failure) {
      return this.#close(error, error instanceof GameFault && !(error instanceof SandboxEnded));
    }
    return this.#close(new Failure(`The table has crashed: go on with "ttycade join ${this.code}".`));
  }

  /** A refusal goes to the one who asked, and the table goes on. */
  async #enter(admit: () => Promise<Place>): Promise<Place | undefined> {
    let entering: Promise<Place> | undefined;
    await this.#later(async () => {
      const place = await (entering = admit()).catch(() => undefined);
      if (place?.seat !== undefined || this.roster.present.length === 0) await this.#review();
    });
    const place = await entering;
    if (place?.ended instanceof Error) throw place.ended;
    return place;
  }

  /** Moves on to whatever follows from who is there, stores that, and then shows it. */
  async #review(): Promise<void> {
    const { roster } = this;
    if (this.#frozen) return;
    if (this.finished && roster.allWantRematch) {
      const staying = roster.present;
      await this.#game.reset();
      if (roster.rotate(staying)) await this.#start();
    }
    if (this.#state.run === undefined) {
      roster.dropLate(this.clock.now());
      this.#alarm.set(earliest(...this.people.map(({ deadline }) => deadline)));
      if (roster.present.length > 0 && this.summary.free === 0) await this.#start();
    }
    const { empty } = this.#attendance;
    if (empty && this.#attended && (this.finished || roster.accounts.every(({ guest }) => guest))) {
      return this.#close("Everyone has left the table.", true);
    }
    this.playing?.setRunning(!empty);
    await this.#save();
    // A match that has just ended has yet to be rated, and one that has failed closes the table.
    if (this.#attendance.empty && this.spectators.size === 0 && !await this.#game.isEnding()) {
      return this.#close("");
    }
    this.checkWatchable();
    this.#tell();
  }

  async #start(): Promise<void> {
    this.#alarm.set(undefined);
    for (const person of this.people) person.deadline = undefined;
    // The run's first commit makes it the table's, so the record must have its seats by then.
    await this.#save();
    await this.#game.start();
  }

  async #finish(): Promise<void> {
    await this.#game.finish();
    this.#context.onChange("scores");
    this.#context.onChange("tables");
    await this.#review();
  }

  #save(): Promise<void> {
    return this.lease.save(toRecord(this.#state, this.roster.accounts, this.#attendance));
  }

  #tell(): void {
    for (const place of [...this.people.map((person) => person.place), ...this.spectators]) {
      place?.onChange?.();
    }
  }

  /** Sends everyone away. Unless that is `forGood`, any node can take the table up again. */
  async #close(reason: string | Error, forGood = false): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    this.#alarm.set(undefined);
    for (const { place } of this.people) place?.end(reason);
    this.dismissSpectators(reason);
    try {
      await this.#game.unload();
      await (forGood ? this.lease.remove() : this.lease.release());
    } finally {
      this.onClosed();
    }
  }
}
