import type { Player } from "../arcade/player.ts";
import type { Credential, SeatedAccount } from "../store/sql/host_store.ts";
import type { Connection } from "../terminal/connection.ts";
import type { LimitedConnection } from "./limits/limited_connection.ts";
import type { Destination } from "./tables/errors.ts";

/** One command of one remote player, over SSH or from a browser. */
export interface Visit {
  /** A guest has none. A key must have signed. */
  credential?: Credential;
  /** The name that a new account starts with. */
  wishedName: string;
  address: string;
  /** As typed, or already split into words. Without any, it is the launcher. */
  command: string | string[];
  /**
   * The host opens it at once, for line mode too, and it must report "ended" when the player has gone. The host
   * limits its size and its rate of input; what it holds unread or unsent, it must bound itself.
   */
  connection: Connection;
  /** Whether a terminal is at the other end, rather than a pipe. */
  hasPty: boolean;
  /** Standard error. Without it, errors go to the connection. */
  writeError?(bytes: Uint8Array): Promise<void>;
  inBrowser?: boolean;
  /** Present if another node has let the player in, and relays them. */
  relayed?: Relayed;
}

export interface Relayed {
  /** The id that the visit has there. */
  visit: string;
  account: string;
  destination: Destination;
  /** Tells that node where the player has to go next. */
  sendOn(destination: Destination): void;
}

/** Whoever is at the other end of one connection. */
export interface Visitor extends SeatedAccount {
  /** Tells this connection from the account's others, at every node. */
  readonly visit?: string;
}

/** A visit as a command line sees it. */
export interface RemoteCall extends Omit<Visit, "credential" | "wishedName" | "command" | "relayed"> {
  connection: LimitedConnection;
  /** What this player would type to run a command, for hints. */
  spell(command: string): string;
  /** Checks that the visitor may come in, and rejects with a `Failure` if not. Once they are cut off, it gives nothing. */
  admit(): Promise<{ player: Player; words: string[] } | undefined>;
  /** Logs a fault of ours, whose details are not for the player. */
  crashed(error: unknown): void;
}

/** Runs a visitor's command, tells them of any failure, and gives the exit code. It lets `TableMoved` through. */
export type RemoteCommandLine = (remote: RemoteCall) => Promise<number>;
