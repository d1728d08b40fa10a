import type { ThemeName } from "../base/appearance.ts";
import type { CellBuffer } from "../sdk/cells.ts";
import type { Size } from "../sdk/grid.ts";
import type { TerminalEvent } from "./events.ts";

export interface Appearance {
  theme: ThemeName;
  colors: number;
  ascii: boolean;
}

/** All that the screens know of a terminal, so that tests can give them another. */
export interface Terminal {
  readonly size: Size;
  /** Whether key releases arrive, after `askForReleases`. */
  readonly reportsReleases: boolean;
  /** Takes over the terminal. The listener gets the events of one read at a time. */
  open(listener: (events: TerminalEvent[]) => void): void;
  /** Gives the terminal back as it was found. */
  close(): Promise<void>;
  /**
   * Shows a frame. If that takes a write, no other may be shown until the promise settles. `parkCursor` leaves
   * the cursor on the last row, for when Deno may load a module: it then erases from the cursor down.
   */
  show(cells: CellBuffer, parkCursor: boolean): Promise<void> | undefined;
  setAppearance(appearance: Appearance): void;
  /** Makes the next frame a whole one. */
  invalidate(): void;
  askForReleases(wanted: boolean): void;
  /** Stops the process for the shell, if there is one to start it again. */
  suspend(): void;
}
