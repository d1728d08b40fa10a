// The limits of a host. docs/hosting.md explains each.

/** Those that an operator can set. 0 is no limit. */
export interface Limits {
  /** Commands and screens that are open at once. */
  players: number;
  /** Connections from one address. */
  perAddress: number;
  idleSeconds: number;
  /** From connecting to the start of a command. */
  loginSeconds: number;
  /** Unfinished tables at which one account has a seat. */
  tables: number;
  /** At one table or solo game. */
  spectators: number;
  /** How long a turn may keep others waiting before a bot makes the move. */
  turnSeconds: number;
}

export const DEFAULT_LIMITS: Limits = {
  players: 1000,
  perAddress: 64,
  idleSeconds: 1800,
  loginSeconds: 60,
  tables: 16,
  spectators: 500,
  turnSeconds: 60,
};

/** A larger window is drawn in its top left corner. */
export const MAX_WINDOW = { width: 400, height: 120 };
/** A tick and a bot's thinking cost more on a larger board. */
export const LARGEST_BOARD = { cells: 10_000, window: { width: 256, height: 80 } };
/** The least milliseconds between two resizes. Of those in between, only the last counts. */
export const RESIZE_INTERVAL = 100;

/** Faster input waits its turn. */
export const KEYS_PER_SECOND = 300;
/** A terminal with more bytes of input waiting is disconnected. */
export const MAX_WAITING_INPUT = 8192;

export const MAX_COMMAND_LENGTH = 2048;

/** An address may connect this often at once, or twice for each connection that it may have. */
export const CONNECTION_BURST = 120;
export const CONNECTIONS_PER_SECOND = 2;
