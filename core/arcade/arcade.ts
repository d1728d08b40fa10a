import type { Background } from "../base/work/background.ts";
import type { Catalog } from "../catalog/catalog.ts";

/** What all players in a process share. Nothing about any one of them is kept here. */
export interface Arcade {
  readonly catalog: Catalog;
  /** All bots, hints and other long work share its time. */
  readonly background: Background;
}
