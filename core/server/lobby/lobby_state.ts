import type { Arcade } from "../../arcade/arcade.ts";
import type { BestScore, Overview, TableSummary } from "../../arcade/lobby.ts";
import { DAY, dayNumberOf } from "../../base/time/days.ts";
import { Serial } from "../../base/work/serial.ts";
import type { Match } from "../../engine/match/match.ts";
import type { HostStore, StoredTable } from "../../store/sql/host_store.ts";
import { newCode } from "./codes.ts";
import { isObsolete, storedSummary } from "../tables/record.ts";
import type { Visitor } from "../visit.ts";
import { ChangeNotifier } from "./change_notifier.ts";
import { SoloGame } from "./solo_game.ts";

export type LobbyTopic = "tables" | "presence" | "scores";

/** Who is at one node, and what they play by themselves. */
export interface Presence {
  online: string[];
  solo: TableSummary[];
}

interface Listings {
  overview: Overview;
  byAccount: Map<string, TableSummary[]>;
}

function listOrder({ solo, started }: TableSummary): number {
  return Number(solo) + Number(started);
}

/** What is going on in the whole arcade: this node's visitors and solo games, and a copy of the rest. */
export class LobbyState {
  /** Is told of each change that was made at this node. */
  onChange?: (topic: LobbyTopic) => void;
  readonly #arcade: Arcade;
  readonly #store: HostStore;
  readonly #notifier: ChangeNotifier;
  readonly #visitors = new Set<Visitor>();
  readonly #solo = new Map<string, SoloGame>();
  /** The copies that have to be read again. */
  readonly #stale = new Set<LobbyTopic>(["tables", "presence", "scores"]);
  #tables: StoredTable[] = [];
  #elsewhere = new Map<string, Presence>();
  #best: { scores: BestScore[]; day?: number } = { scores: [] };
  #listings?: Listings;
  /** The listings that listeners were last told of, as JSON, so that a look which finds nothing draws nothing. */
  #told = "";
  readonly #reads = new Serial();

  constructor(arcade: Arcade, store: HostStore) {
    this.#arcade = arcade;
    this.#store = store;
    this.#notifier = new ChangeNotifier(arcade.background, async () => {
      // While the database is down, the lobby shows what it last knew.
      await this.#read().catch(() => this.#notifier.changed());
      const before = this.#told;
      this.#told = JSON.stringify([this.overview, [...this.#listed.byAccount]]);
      return this.#told !== before;
    });
  }

  get overview(): Overview {
    return this.#listed.overview;
  }

  get presence(): Presence {
    return {
      online: [...new Set([...this.#visitors].map(({ name }) => name))],
      solo: [...this.#solo.values()].map(({ summary }) => summary),
    };
  }

  tablesOf(account: string): TableSummary[] {
    return this.#listed.byAccount.get(account) ?? [];
  }

  subscribe(listener: () => void): () => void {
    const unsubscribe = this.#notifier.subscribe(listener);
    // It may have seen listings that the others were never told of.
    this.#told = "";
    if (this.#stale.size > 0) this.#notifier.changed();
    return unsubscribe;
  }

  /** Notes a change that was made at this node. */
  changed(topic: LobbyTopic): void {
    if (topic !== "presence") this.#stale.add(topic);
    [this.#listings, this.#told] = [undefined, ""];
    this.#notifier.changed();
    this.onChange?.(topic);
  }

  /** Notes that another process may have made a change. */
  markStale(topic: LobbyTopic): void {
    this.#stale.add(topic);
    this.#notifier.changed();
  }

  /** Reads all that has been committed so far, without relying on having been woken for it. */
  refresh(): Promise<void> {
    if (this.#store.nodes) this.#stale.add("tables").add("presence");
    return this.#read();
  }

  /** Gives the function to call when the connection has gone. */
  arrive(visitor: Visitor): () => void {
    this.#visitors.add(visitor);
    this.changed("presence");
    return () => this.#visitors.delete(visitor) && this.changed("presence");
  }

  /** Takes in changes to the accounts of those who are here. */
  accountsChanged(): void {
    for (const solo of [...this.#solo.values()]) solo.checkWatchable();
    this.markStale("tables");
    this.markStale("scores");
    this.changed("presence");
  }

  /** Shows a match in the solo game that a connection has, or else in a new one. */
  share(visitor: Visitor, match: Match, current?: SoloGame): SoloGame {
    const onChange = (): void => {
      if (solo.closed && this.#solo.get(solo.code) === solo) this.#solo.delete(solo.code);
      this.changed("presence");
    };
    const solo: SoloGame = current && !current.closed
      ? current
      : new SoloGame(newCode(false, (code) => this.isTaken(code)), visitor, onChange, () =>
        this.changed("scores"));
    this.#solo.set(solo.code, solo);
    solo.show(match);
    return solo;
  }

  soloGame(code: string): SoloGame | undefined {
    return this.#solo.get(code);
  }

  /** The other node at which a solo game was last known to be. */
  nodeOfSoloGame(code: string): string | undefined {
    return [...this.#elsewhere].find(([, { solo }]) => solo.some((game) => game.code === code))?.[0];
  }

  /** As far as is known here. Should a table and a solo game still share a code, it leads to the table. */
  isTaken(code: string): boolean {
    return this.#solo.has(code) || this.#tables.some((table) => table.code === code) ||
      this.nodeOfSoloGame(code) !== undefined;
  }

  stop(): void {
    this.#notifier.stop();
  }

  /** One read at a time, which serves all who asked while the last was under way. */
  #read(): Promise<void> {
    return this.#reads.run(async () => {
      if (this.#best.day !== dayNumberOf(Date.now())) this.#stale.add("scores");
      for (const topic of [...this.#stale]) {
        this.#stale.delete(topic);
        await this.#load(topic).catch((error) => {
          this.#stale.add(topic);
          throw error;
        });
        this.#listings = undefined;
      }
    });
  }

  async #load(topic: LobbyTopic): Promise<void> {
    const { tables, nodes, lobby } = this.#store;
    if (topic === "tables") this.#tables = await tables.list();
    else if (topic === "presence") this.#elsewhere = await nodes?.presences<Presence>() ?? new Map();
    else {
      const day = dayNumberOf(Date.now());
      const scores = (await lobby.bestSince(day * DAY)).map((best) => {
        const { player, score, ranking: { label, unit } } = best;
        return { gameName: this.#arcade.catalog.nameOf(best), player, score, label, unit };
      });
      this.#best = { scores, day };
    }
  }

  get #listed(): Listings {
    if (this.#listings) return this.#listings;
    const presences = [this.presence, ...this.#elsewhere.values()];
    const tables: TableSummary[] = [];
    const byAccount = new Map<string, TableSummary[]>();
    for (const table of this.#tables.filter((table) => !isObsolete(table))) {
      const summary = storedSummary(table);
      if (!summary.private && (summary.started || !summary.empty)) tables.push(summary);
      for (const id of table.finished ? [] : table.seats) {
        byAccount.set(id, [...byAccount.get(id) ?? [], summary]);
      }
    }
    const overview = {
      online: [...new Set(presences.flatMap(({ online }) => online))],
      tables: [...tables, ...presences.flatMap(({ solo }) => solo)].sort((a, b) =>
        listOrder(a) - listOrder(b)
      ),
      best: this.#best.scores,
    };
    return this.#listings = { overview, byAccount };
  }
}
