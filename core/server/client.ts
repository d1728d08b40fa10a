import { loadPlayerSettings, type Player, type PlayerAccount } from "../arcade/player.ts";
import { Failure } from "../base/errors.ts";
import { secretText } from "../base/random_text.ts";
import type { Clock } from "../base/time/clock.ts";
import type { Background } from "../base/work/background.ts";
import { type Account, LINK_CODE_MINUTES } from "../store/sql/host_store.ts";
import type { OpenRuns } from "./open_runs.ts";
import { LimitedConnection } from "./limits/limited_connection.ts";
import { type LobbyContext, VisitorLobby } from "./lobby/visitor_lobby.ts";
import type { Visit } from "./visit.ts";

export const BANNED = "You are banned from this arcade: ask its operator.";

export interface ClientContext extends LobbyContext {
  name: string;
  openRuns: OpenRuns;
}

/** One visit at one node, and the player that it is once it has been let in. */
export class HostClient {
  readonly id: string;
  readonly visit: Visit;
  readonly connection: LimitedConnection;
  account?: Account;
  words: string[] = [];
  player?: Player;
  lobby?: VisitorLobby;
  /** The thinking time that it uses: the account's, or for a guest the address's. */
  share?: { owner: string; background: Background };
  readonly #ended = Promise.withResolvers<void>();

  constructor(visit: Visit, clock: Clock) {
    this.id = visit.relayed?.visit ?? secretText(16);
    this.visit = visit;
    this.connection = new LimitedConnection(visit.connection, visit.hasPty, clock);
  }

  get ended(): Promise<void> {
    return this.#ended.promise;
  }

  /** Makes the player, once `account` and `share` are set. */
  async openPlayer(host: ClientContext): Promise<Player> {
    const { store } = host;
    const { id, guest } = this.account!;
    const current = (): Pick<Account, "name" | "watchable"> => ({
      name: this.player?.settings.name ?? this.account!.name,
      watchable: this.account!.watchable,
    });
    this.lobby = new VisitorLobby(host, {
      id,
      guest,
      visit: this.id,
      get name(): string {
        return current().name;
      },
      get watchable(): boolean {
        return current().watchable;
      },
    });
    this.lobby.destination = this.visit.relayed?.destination;
    const arcade = { ...host.arcade, background: this.share!.background };
    const settingsStore = store.settingsOf(id);
    const evict = (): void => this.sendAway("This game was resumed in another window: go on there.");
    return this.player = {
      arcade,
      account: this.#playerAccount(host, id, guest),
      lobby: this.lobby,
      runs: host.openRuns.storeFor(id, evict, this.ended),
      settingsStore,
      lastChoices: store.lastChoicesOf(id),
      ...await loadPlayerSettings(arcade, settingsStore),
    };
  }

  /** Takes in what has become of its account. */
  update(account: Account | undefined): void {
    if (!account) return this.sendAway("Your account was removed or merged: connect again.");
    if (account.banned) return this.sendAway(BANNED);
    this.account = account;
    if (this.player) this.player.settings = { ...this.player.settings, name: account.name };
  }

  sendAway(reason: string): void {
    this.connection.end({ code: 1, reason });
  }

  async close(): Promise<void> {
    await this.lobby?.close();
    this.visit.connection.close(false);
    this.#ended.resolve();
  }

  #playerAccount(
    { store: { credentials }, name, checkAccounts }: ClientContext,
    id: string,
    guest: boolean,
  ): PlayerAccount {
    const { credential } = this.visit;
    return {
      guest,
      hostName: name,
      newLinkCode: async () => ({ code: await credentials.newLinkCode(id), minutes: LINK_CODE_MINUTES }),
      link: async (code) => {
        if (!credential) throw new Failure("A guest has no key to link: make one with ssh-keygen.");
        const linked = this.account = await credentials.link(code, credential);
        await checkAccounts();
        return linked.name;
      },
    };
  }
}
