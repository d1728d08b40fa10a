import type { Json, Seat, Status } from "../../sdk/values.ts";
import { canonicalJson } from "../game/checksum.ts";
import { Failure, UsageError } from "../../base/errors.ts";
import { type Entry, MAX_GAME_TIME, type Result, type RunHeader } from "./log.ts";
import type { LoadedGame, Machine, Standing } from "../game/machine.ts";
import { seatsOf } from "../game/seats.ts";

// While ticks are due, game time is logged whenever it is this far ahead of the log.
const HEARTBEAT_INTERVAL = 500;
const ENTRIES_PER_CHECKSUM = 64;
// Bounds one call to the machine, so that the sandbox's deadline never cuts honest work short.
const TICKS_PER_CALL = 200;

/** A position to go back to. The lists share their tails, so a bookmark of the whole history is cheap. */
interface Step {
  readonly snapshot: string;
  readonly now: number;
  readonly rest?: Step;
}

/** Everything that `Run.jump` needs to return to a moment. */
export interface Bookmark extends Step {
  readonly elapsed: number;
  readonly undos?: Step;
  readonly redos?: Step;
}

/** A recorded entry does not follow from the ones before it. */
export class Mismatch extends Failure {}

/** One game from its seed on: game time, the log, undo and redo. */
export class Run {
  readonly game: LoadedGame;
  readonly header: RunHeader;
  readonly machine: Machine;
  readonly seats?: readonly Seat[];
  status!: Status;
  due?: number;
  now = 0;
  /** All game time so far, including what was undone. */
  elapsed = 0;
  ticks = 0;
  moves = 0;
  /** Receives each entry as it is made. Without it nothing is logged and no checksum is computed. */
  log?: (entry: Entry) => void;
  /** The seats, or the player's one in a game without any. */
  readonly #places: readonly Seat[];
  #undos?: Step;
  #redos?: Step;
  #loggedAt = 0;
  #sinceChecksum = 0;
  /** The rules failed halfway through a change, so the state no longer follows from the log. */
  #spoilt = false;

  constructor(game: LoadedGame, header: RunHeader) {
    this.game = game;
    this.header = header;
    this.seats = seatsOf(game.manifest, header.options);
    this.#places = this.seats ?? [{ name: header.player, bot: header.bot }];
    this.machine = game.createMachine();
    const started = this.machine.start({
      options: header.options,
      seed: header.seed,
      revision: header.revision,
    });
    if ("refused" in started) {
      this.machine.dispose();
      throw new UsageError(started.refused || `${game.manifest.name} cannot start with these options.`);
    }
    this.#stand(started);
  }

  get over(): boolean {
    return this.status.outcome !== undefined;
  }

  /** The first bot that may move now. */
  get bot(): string | undefined {
    return this.#inTurn.find((seat) => seat.bot)?.bot;
  }

  /** Each bot that may move now, with the index of its seat. */
  get bots(): { name: string; seat: number }[] {
    return this.#inTurn.filter((seat) => seat.bot).map((seat) => ({
      name: seat.bot!,
      seat: this.#places.indexOf(seat),
    }));
  }

  get personInTurn(): boolean {
    return this.#inTurn.some((seat) => !seat.bot);
  }

  /** Whether no person has a seat. */
  get unattended(): boolean {
    return this.#places.every((seat) => seat.bot);
  }

  get canUndo(): boolean {
    return this.#undos !== undefined;
  }

  /** The game time at which `advance` will next log a heartbeat, while ticks are due. */
  get heartbeatDue(): number {
    return this.#loggedAt + HEARTBEAT_INTERVAL;
  }

  /** Lets game time pass, running the ticks that fall due. It stops where the game ends. */
  advance(until: number): void {
    if (this.over || until < this.now) return;
    if (this.elapsed + until - this.now > MAX_GAME_TIME) {
      throw new Failure(`The run has reached the limit of ${MAX_GAME_TIME / 3_600_000} hours of game time.`);
    }
    const from = this.now;
    while (this.due !== undefined && this.due <= until) {
      const advance = this.#change(() => this.machine.advance(until, TICKS_PER_CALL));
      this.#stand(advance);
      this.ticks += advance.ticks;
      this.now = advance.now;
    }
    if (!this.over) this.now = until;
    this.elapsed += this.now - from;
    if (this.over) this.logResult();
    else if (this.due !== undefined && this.now >= this.heartbeatDue) this.#record({ t: this.now });
  }

  /** Makes a move now. Returns the reason, possibly empty, if the game refuses it. */
  move(move: Json, by?: "bot"): string | undefined {
    this.#catchUp();
    const before = this.game.manifest.undo && !by ? this.#step(this.#undos) : undefined;
    const applied = this.#change(() => this.machine.apply(move, this.now));
    if ("refused" in applied) return applied.refused;
    this.#stand(applied);
    this.moves++;
    this.#undos = before ?? this.#undos;
    this.#redos = undefined;
    this.#record(by ? { t: this.now, move, by } : { t: this.now, move });
    if (this.over) this.logResult();
    return undefined;
  }

  /** Goes back to before the person's last move. Returns whether there was one. */
  undo(): boolean {
    this.#catchUp();
    const step = this.#undos;
    if (!step) return false;
    this.log?.({ t: this.now, do: "undo" });
    this.#redos = this.#step(this.#redos);
    this.#undos = step.rest;
    this.#restore(step);
    return true;
  }

  redo(): boolean {
    this.#catchUp();
    const step = this.#redos;
    if (!step) return false;
    this.log?.({ t: this.now, do: "redo" });
    this.#undos = this.#step(this.#undos);
    this.#redos = step.rest;
    this.#restore(step);
    if (this.over) this.logResult();
    return true;
  }

  /** The positions that undo would reach, nearest first, as snapshots. */
  *history(): Generator<string> {
    for (let step = this.#undos; step; step = step.rest) yield step.snapshot;
  }

  noteHint(): void {
    this.#catchUp();
    this.#record({ t: this.now, do: "hint" });
  }

  /** Logs game time and a checksum, if anything has happened since the last: for when play stops for a while. */
  seal(): void {
    if (this.#spoilt) return;
    this.#catchUp();
    if (this.over || (this.now === this.#loggedAt && this.#sinceChecksum === 0)) return;
    this.#sinceChecksum = ENTRIES_PER_CHECKSUM;
    this.#record({ t: this.now });
  }

  logResult(): void {
    this.log?.({ t: this.now, sum: this.machine.checksum(), result: this.result });
  }

  /** Does again what an entry records, and throws `Mismatch` unless the same comes of it. */
  replay(entry: Entry): void {
    if (entry.t < this.now) throw new Mismatch(`its time ${entry.t} is before ${this.now}`);
    this.advance(entry.t);
    if (this.now !== entry.t) throw new Mismatch(`the game was over at time ${this.now}, before ${entry.t}`);
    this.#loggedAt = entry.t;
    if (entry.move !== undefined) {
      const refusal = this.move(entry.move, entry.by);
      if (refusal !== undefined) throw new Mismatch(`the rules refuse its move${refusal && ` (${refusal})`}`);
    }
    if ((entry.do === "undo" && !this.undo()) || (entry.do === "redo" && !this.redo())) {
      throw new Mismatch(`there is nothing to ${entry.do}`);
    }
    if (entry.sum !== undefined && entry.sum !== this.machine.checksum()) {
      throw new Mismatch("its checksum does not follow from the moves before it");
    }
    if (entry.result && canonicalJson(entry.result) !== canonicalJson(this.result)) {
      throw new Mismatch("its result does not follow from the moves before it");
    }
  }

  /** The status of a finished game, as a run records it. */
  get result(): Result | undefined {
    const { outcome, score, winners, headline, stats } = this.status;
    return outcome && { outcome, score, winners, headline, stats };
  }

  bookmark(): Bookmark {
    return { ...this.#step(undefined), elapsed: this.elapsed, undos: this.#undos, redos: this.#redos };
  }

  jump(bookmark: Bookmark): void {
    this.elapsed = bookmark.elapsed;
    this.#undos = bookmark.undos;
    this.#redos = bookmark.redos;
    this.#restore(bookmark);
  }

  get #inTurn(): readonly Seat[] {
    const { turn, outcome } = this.status;
    if (outcome) return [];
    return this.seats && turn !== undefined ? this.seats.slice(turn, turn + 1) : this.#places;
  }

  /** A move can make a tick due at once. A replay runs it before the next entry, so play must too. */
  #catchUp(): void {
    if (this.due !== undefined && this.due <= this.now) this.advance(this.now);
  }

  #change<Answer>(rules: () => Answer): Answer {
    try {
      return rules();
    } catch (error) {
      this.#spoilt = true;
      throw error;
    }
  }

  #stand({ status, due }: Standing): void {
    this.status = status;
    this.due = due;
  }

  #step(rest: Step | undefined): Step {
    return { snapshot: this.machine.snapshot(), now: this.now, rest };
  }

  #restore(step: Step): void {
    this.#stand(this.machine.restore(step.snapshot));
    this.now = this.#loggedAt = step.now;
  }

  #record(entry: Entry): void {
    this.#loggedAt = entry.t;
    if (!this.log) return;
    if (++this.#sinceChecksum >= ENTRIES_PER_CHECKSUM) {
      this.#sinceChecksum = 0;
      entry.sum = this.machine.checksum();
    }
    this.log(entry);
  }
}
