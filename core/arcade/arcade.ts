import type { Catalog } from "../catalog/catalog.ts";

/** What all players in a process share. Nothing about any one of them is kept here. */
export interface Arcade {
  readonly catalog: Catalog;
}
