import type { Size } from "../sdk/grid.ts";
import type { Scene } from "./scene.ts";

// By convention a process that a signal ends exits with 128 plus the signal's number.
export const HANGUP_CODE = 129;
export const INTERRUPT_CODE = 130;

const MAX_SIDE = 1000;

export type Environment = (name: string) => string | undefined;

/** Bytes in and bytes out. */
export interface ByteStream {
  /** The next input, or `undefined` at its end. One read is pending at most, and its bytes last until the next. */
  read(): Promise<Uint8Array | undefined>;
  /**
   * Sends bytes after all earlier ones. It settles once the other side has room for more, or has gone; until
   * then the caller leaves the bytes alone, and afterwards it may reuse them.
   */
  write(bytes: Uint8Array): Promise<void>;
  /** Present only where the client has a use for it. It is called with every frame, changed or not. */
  setScene?(scene: Scene): void;
}

export type ConnectionEvent =
  | { type: "resized" }
  /** Something other than the keyboard asks to suspend. If it is `urgent`, the shell may be reading already. */
  | { type: "suspending"; urgent: boolean }
  /** It was suspended or stopped, and goes on. Others may have used the terminal meanwhile. */
  | { type: "continued" }
  /** It is broken, or a signal asks to leave with this exit code. */
  | { type: "ended"; code: number };

/** The way to one player's terminal: the local one, or one across a network. */
export interface Connection extends ByteStream {
  /** As the terminal reports it, which may be 0×0 or absurd. */
  readonly size: Size;
  /** The player's environment variables, such as TERM and LANG. */
  readonly env: Environment;
  /** Nothing else in this process can write to it. */
  readonly isRemote?: boolean;
  /** Begins full-screen use: keys arrive as they are typed, unechoed, and events go to the listener. */
  open(listener: (event: ConnectionEvent) => void): void;
  /** Ends full-screen use. `stalled` means that the last write has not settled. */
  close(stalled: boolean): void;
  /** Present only where the player has a shell to step out to. */
  readonly jobControl?: {
    isAvailable(): boolean;
    /** Hands the terminal to the shell, if need be without its waiting input. "continued" follows on return. */
    suspend(dropInput: boolean): void;
  };
}

/** A reported size within bounds. Serial lines and some containers report none, and are taken to be 80×24. */
export function usableSize({ width, height }: Size): Size {
  return width >= 1 && height >= 1
    ? { width: Math.min(Math.floor(width), MAX_SIDE), height: Math.min(Math.floor(height), MAX_SIDE) }
    : { width: 80, height: 24 };
}
