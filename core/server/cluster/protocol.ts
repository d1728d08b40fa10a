// The link between two nodes is SSH, with one key from the database as both the host's and the client's. Each
// relayed player has a connection with one session, whose command is a `Hello`. Its standard input and output are
// the player's, and its standard error carries lines of `Message`.
import type { Credential } from "../../store/sql/host_store.ts";
import type { Scene } from "../../terminal/scene.ts";
import { ALGORITHMS } from "../ssh/library.ts";
import type { Destination } from "../tables/errors.ts";

/**
 * Nodes of two releases meet in a rolling upgrade. A field may be added without raising this, since unknown ones
 * are ignored. In every version, a node refuses a hello that it cannot serve with an `error` and exit code 1.
 */
export const LINK_VERSION = 1;

export interface Hello {
  version: number;
  /** The node that relays. */
  node: string;
  visit: string;
  account: string;
  credential?: Credential;
  address: string;
  inBrowser?: boolean;
  words: string[];
  destination: Destination;
}

export interface Message {
  /** What the player's own standard error gets. */
  error?: string;
  scene?: Scene;
  /** The command has ended, and must be run again where this table is. */
  moved?: Destination;
}

/** The signals by which the relaying node says that its player has stopped reading, and reads again. */
export const STALLED = "USR1";
export const FLOWING = "USR2";

/** The library would choose AES-GCM, which Deno 2.4 lacks. */
export const LINK_ALGORITHMS = {
  ...ALGORITHMS,
  cipher: ["aes128-ctr"],
  hmac: ["hmac-sha2-256-etm@openssh.com"],
};

/** Milliseconds for connecting and logging in. */
export const LOGIN_TIME = 5000;
