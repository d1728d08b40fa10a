import type { Arcade } from "../../arcade/arcade.ts";
import type {
  Invitation,
  InvitationVerb,
  Lobby,
  Overview,
  Place,
  Rating,
  TableRequest,
  TableSummary,
} from "../../arcade/lobby.ts";
import { Failure, UsageError } from "../../base/errors.ts";
import type { Listing } from "../../catalog/listing.ts";
import type { Match } from "../../engine/match/match.ts";
import { cleanText, truncate } from "../../sdk/text.ts";
import { isOutage } from "../../store/sql/database.ts";
import type { HostStore } from "../../store/sql/host_store.ts";
import type { PublicAddresses } from "../public_addresses.ts";
import type { Limits } from "../limits/limits.ts";
import { normalizeCode } from "./codes.ts";
import { type Destination, TableFull, TableMoved } from "../tables/errors.ts";
import { ratingKey, ratingOf } from "../tables/ratings.ts";
import type { Visitor } from "../visit.ts";
import type { Tables } from "../tables/tables.ts";
import type { LobbyState } from "./lobby_state.ts";
import type { SoloGame } from "./solo_game.ts";

const RATINGS_SHOWN = 100;

/** What all of a host's lobbies share. */
export interface LobbyContext {
  arcade: Arcade;
  store: HostStore;
  tables: Tables;
  lobbyState: LobbyState;
  addresses: PublicAddresses;
  limits: Limits;
  /** Settles once all at this node have taken in the changes to accounts. */
  checkAccounts(): Promise<void>;
}

/** One connection's lobby. Close it when the connection has gone. */
export class VisitorLobby implements Lobby {
  /** Where `followTable` goes. */
  destination?: Destination;
  readonly #host: LobbyContext;
  readonly #visitor: Visitor;
  readonly #depart: () => void;
  /** A connection is at one table at a time. */
  #place?: Place;
  #verb: Destination["verb"] = "join";
  #solo?: SoloGame;
  #closed = false;

  constructor(host: LobbyContext, visitor: Visitor) {
    this.#host = host;
    this.#visitor = visitor;
    this.#depart = host.lobbyState.arrive(visitor);
  }

  get overview(): Overview {
    return this.#host.lobbyState.overview;
  }

  get ownTables(): TableSummary[] {
    return this.#host.lobbyState.tablesOf(this.#visitor.id);
  }

  get watchable(): boolean {
    return this.#visitor.watchable;
  }

  /** It applies at once, on all of the account's connections. */
  async setWatchable(watchable: boolean): Promise<void> {
    await this.#host.store.accounts.setWatchable(this.#visitor.id, watchable);
    await this.#host.checkAccounts();
  }

  refresh(): Promise<void> {
    return this.#host.lobbyState.refresh();
  }

  subscribe(listener: () => void): () => void {
    return this.#host.lobbyState.subscribe(listener);
  }

  open(game: Listing, request: TableRequest): Promise<Place> {
    return this.#take({ verb: "join", again: false }, this.#host.tables.open(this.#visitor, game, request));
  }

  quickGame(game: Listing): Promise<Place> {
    const purpose = { verb: "join", again: false, quickGame: game.manifest.id } as const;
    return this.#take(purpose, this.#host.tables.quickGame(this.#visitor, game));
  }

  join(code: string): Promise<Place> {
    return this.#goTo({ code, verb: "join", again: false });
  }

  watch(code: string): Promise<Place> {
    return this.#goTo({ code, verb: "watch", again: false });
  }

  followTable(): Promise<Place> | undefined {
    const { destination } = this;
    this.destination = undefined;
    return destination && this.#goTo(destination).catch((error) => {
      const { code, quickGame } = destination;
      if (error instanceof TableFull && quickGame) {
        return this.quickGame(this.#host.arcade.catalog.find(quickGame));
      }
      // Someone who was in the middle of a game waits for the database, as they would have at the table.
      throw isOutage(error) ? new TableMoved(code, destination) : error;
    });
  }

  /** Where this visitor must go, now that a table has turned out not to be here. */
  destinationOf({ code, destination }: TableMoved): Destination {
    return destination ?? { code, verb: this.#verb, again: true };
  }

  async tableOf(run: string): Promise<string | undefined> {
    return (await this.#host.store.tables.of(this.#visitor.id)).find((table) => table.run === run)?.code;
  }

  invitation(verb: InvitationVerb, code: string): Invitation {
    return this.#host.addresses.invitation(verb, code);
  }

  async ratings({ manifest, builtin }: Listing): Promise<Rating[]> {
    const top = await this.#host.store.ratings.top(ratingKey(manifest.id, builtin), RATINGS_SHOWN);
    return top.map(({ name, games, ...skill }) => ({ name, rating: ratingOf(skill), games }));
  }

  share(match: Match): void {
    if (!this.#closed) this.#solo = this.#host.lobbyState.share(this.#visitor, match, this.#solo);
  }

  /** Also closes a solo game that no screen has closed, so that none outlives its player. */
  async close(): Promise<void> {
    this.#closed = true;
    this.#place?.leave();
    this.#depart();
    await this.#solo?.match.close();
    this.#solo?.game.unload();
  }

  #goTo(destination: Destination): Promise<Place> {
    return this.#take(destination, this.#find(destination));
  }

  async #find({ code: typed, verb, again }: Destination): Promise<Place> {
    const { tables, lobbyState, limits } = this.#host;
    const code = normalizeCode(typed);
    const place = await (verb === "join" ? tables.join(this.#visitor, code, again) : tables.watch(code));
    if (place) return place;
    await lobbyState.refresh();
    const solo = lobbyState.soloGame(code);
    if (!solo && lobbyState.nodeOfSoloGame(code) === undefined) {
      throw new UsageError(
        `There is no table "${truncate(cleanText(typed), 20)}": check the code, or see "ttycade tables".`,
      );
    }
    if (verb === "join") {
      throw new Failure(`${code} is someone's solo game: you can watch it with "ttycade watch ${code}".`);
    }
    if (!solo) throw new TableMoved(code);
    return solo.watch(limits.spectators);
  }

  async #take(purpose: Omit<Destination, "code">, entering: Promise<Place>): Promise<Place> {
    const place = await entering.catch((error) => {
      throw error instanceof TableMoved
        ? new TableMoved(error.code, { ...purpose, code: error.code })
        : error;
    });
    this.#place?.leave();
    [this.#place, this.#verb] = [place, purpose.verb];
    if (this.#closed) place.leave();
    return place;
  }
}
