import { formatCount } from "../../sdk/words.ts";
import { requireAffordableBoard } from "../../arcade/board_limit.ts";
import type { Place, TableRequest } from "../../arcade/lobby.ts";
import { Failure } from "../../base/errors.ts";
import { secretText } from "../../base/random_text.ts";
import type { Listing } from "../../catalog/listing.ts";
import type { StoredTable } from "../../store/sql/host_store.ts";
import { newCode } from "../lobby/codes.ts";
import type { TableContext } from "./context.ts";
import { TableLease } from "./lease.ts";
import { TableFull, TableMoved } from "./errors.ts";
import { stateOf, toRecord } from "./record.ts";
import type { Visitor } from "../visit.ts";
import { Table } from "./table.ts";
import { requireTables, setupOf } from "./setup.ts";

const HOLDER_LENGTH = 16;

export interface TablesOptions extends TableContext {
  /** Whether a code is known to be in use. */
  isTaken(code: string): boolean;
  /** A table has been closed at this node with its match unfinished. */
  onLeftUnfinished(): void;
}

/** Runs the jobs that share a key one after another. */
class Queues {
  readonly #last = new Map<string, Promise<unknown>>();

  has(key: string): boolean {
    return this.#last.has(key);
  }

  run<Result>(key: string, job: () => Promise<Result>): Promise<Result> {
    const done = Promise.resolve(this.#last.get(key)).then(job);
    const last: Promise<unknown> = done.catch(() => {}).then(() =>
      this.#last.get(key) === last && this.#last.delete(key)
    );
    this.#last.set(key, last);
    return done;
  }
}

/** The tables that are in play at this node. For one that is at another, each method throws `TableMoved`. */
export class Tables {
  readonly #options: TablesOptions;
  readonly #here = new Map<string, Table>();
  /** By code: tables that are on their way from the database. */
  readonly #arrivals = new Queues();
  /** By account, so that several connections at once cannot pass its limit. */
  readonly #seatings = new Queues();
  #frozen = false;

  constructor(options: TablesOptions) {
    this.#options = options;
  }

  get count(): number {
    return this.#here.size;
  }

  async open(visitor: Visitor, listing: Listing, request: TableRequest): Promise<Place> {
    return (await this.#open(visitor, listing, request))!;
  }

  async quickGame(visitor: Visitor, listing: Listing): Promise<Place> {
    // The table at which the same person waits in another window is no use to them.
    const isSuitable = ({ seats }: StoredTable): boolean => !seats.includes(visitor.id);
    for (;;) {
      const table = (await this.#options.store.tables.inviting(listing.manifest.id)).find(isSuitable);
      const entering = table ? this.join(visitor, table.code) : this.#open(visitor, listing, {}, isSuitable);
      // Someone else may have been quicker to its last seat.
      const place = await entering.catch((error) =>
        error instanceof TableFull ? undefined : Promise.reject(error)
      );
      if (place) return place;
    }
  }

  /** Gives nothing if there is no such table. For `again`, see `Destination`. */
  async join(visitor: Visitor, code: string, again = false): Promise<Place | undefined> {
    const enter = (): Promise<Place | undefined> => this.#enter(code, (table) => table.join(visitor, again));
    const stored = await this.#options.store.tables.get(code);
    if (!stored) return undefined;
    if (stored.seats.includes(visitor.id)) return enter();
    return this.#seatings.run(visitor.id, () => this.#checkLimits(visitor).then(enter));
  }

  watch(code: string): Promise<Place | undefined> {
    return this.#enter(code, (table) => table.enterToWatch());
  }

  /** After a change to accounts: those who are away may have been renamed, merged or removed. */
  async updatePeople(): Promise<void> {
    for (const { code, people } of this.#here.size > 0 ? await this.#options.store.tables.list() : []) {
      const table = this.#here.get(code);
      if (table?.roster.differFrom(people)) table.updatePeople();
      table?.checkWatchable();
    }
  }

  /** Compares the tables here with the database, which has the last word. */
  async checkLeases(): Promise<void> {
    const { store, onChange } = this.#options;
    const before = [...this.#here.values()];
    const holders = await store.tables.holders();
    for (const table of before) if (holders.get(table.code) !== table.lease.holder) table.checkLease();
    for (const [code, holder] of holders) {
      if (this.#here.has(code) || this.#arrivals.has(code)) continue;
      await store.tables.release(code, holder);
      onChange("tables");
    }
  }

  /** For a node that is stopping: each table stays as it is while its people are sent away. */
  freeze(): void {
    this.#frozen = true;
    for (const table of this.#here.values()) table.freeze();
  }

  async handOver(): Promise<void> {
    await Promise.all([...this.#here.values()].map((table) => table.handOver()));
  }

  /** Gives nothing if a table that `willDo` has been opened meanwhile, at any node. */
  #open(
    visitor: Visitor,
    listing: Listing,
    request: TableRequest,
    isSuitable?: (table: StoredTable) => boolean,
  ): Promise<Place | undefined> {
    const { arcade, store, isTaken } = this.#options;
    const { id, name } = listing.manifest;
    return this.#seatings.run(visitor.id, async () => {
      requireTables(listing.manifest);
      await this.#checkLimits(visitor);
      const game = await listing.load();
      let table: Table | undefined;
      try {
        const setup = await setupOf(game, request);
        requireAffordableBoard(arcade, game.manifest, setup.options);
        do {
          const isPrivate = request.private ?? false;
          const state = {
            code: newCode(isPrivate, isTaken),
            game: id,
            gameName: name,
            private: isPrivate,
            setup,
          };
          const record = toRecord(state, [visitor], { empty: false, spectators: 0 });
          const lease = new TableLease(this.#options, record, secretText(HOLDER_LENGTH));
          table = await this.#arrivals.run(state.code, async () => {
            if (!await store.tables.add(record, lease.holder, isSuitable)) return undefined;
            return this.#add(new Table(this.#options, state, [visitor], lease, game));
          });
        } while (!table && !isSuitable);
      } finally {
        if (!table) game.unload();
      }
      return table && this.#enter(table.code, (table) => table.join(visitor, false));
    });
  }

  async #enter(
    code: string,
    enter: (table: Table) => Promise<Place | undefined>,
  ): Promise<Place | undefined> {
    for (;;) {
      if (this.#frozen) throw new TableMoved(code);
      const table = this.#here.get(code) ?? await this.#arrivals.run(code, () => this.#take(code));
      if (!table) return undefined;
      const place = await enter(table);
      if (place) return place;
    }
  }

  async #take(code: string): Promise<Table | undefined> {
    if (this.#here.has(code)) return this.#here.get(code);
    const { tables } = this.#options.store;
    const holder = secretText(HOLDER_LENGTH);
    const stored = await tables.take(code, holder);
    if (!stored && await tables.get(code)) throw new TableMoved(code);
    if (!stored) return undefined;
    const lease = new TableLease(this.#options, stored, holder);
    return this.#add(new Table(this.#options, stateOf(stored), stored.people, lease));
  }

  #add(table: Table): Table {
    this.#here.set(table.code, table);
    if (this.#frozen) table.freeze();
    table.onClosed = () => {
      if (this.#here.get(table.code) === table) this.#here.delete(table.code);
      if (table.summary.started && !table.finished) this.#options.onLeftUnfinished();
    };
    return table;
  }

  /** At the limit, the oldest table at which nobody else has a seat, and nobody is, makes way. */
  async #checkLimits(visitor: Visitor): Promise<void> {
    const { store, limits, onChange } = this.#options;
    await store.accounts.requireRoom(visitor.id);
    if (limits.tables === 0) return;
    const own = (await store.tables.of(visitor.id)).filter(({ finished }) => !finished);
    if (own.length < limits.tables) return;
    const spare = own.find((table) => !table.node && table.seats.length === 1 && !table.run);
    if (spare) return store.tables.removeUnused(spare).then(() => onChange("tables"));
    const amount = formatCount(own.length, "table");
    const codes = own.map(({ code }) => code).join(", ");
    throw new Failure(`You have a seat at ${amount} (${codes}), which is the limit: finish a game first.`);
  }
}
