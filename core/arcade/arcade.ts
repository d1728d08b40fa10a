import type { Background } from "../base/work/background.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Size } from "../sdk/grid.ts";

export interface Seeds {
  next(): string;
  /** For a UTC date such as "2030-01-31". */
  daily(day: string): string;
}

/** What all players in a process share. Nothing about any one of them is kept here. */
export interface Arcade {
  readonly catalog: Catalog;
  /** All bots, hints and other long work share its time. */
  readonly background: Background;
  /** A host's seeds, which nobody can guess. */
  readonly seeds?: Seeds;
  /** On a host, the largest window that a board is fitted to, and the cells that any board may have. */
  readonly largestBoard?: { cells: number; window: Size };
}
