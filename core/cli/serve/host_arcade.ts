import type { Arcade } from "../../arcade/arcade.ts";
import { SYSTEM_CLOCK } from "../../base/time/system_clock.ts";
import { Background } from "../../base/work/background.ts";
import { shippedGames } from "../../catalog/builtins.ts";
import { Catalog } from "../../catalog/catalog.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import type { RunHeader } from "../../engine/run/log.ts";
import type { SandboxPool } from "../../sandbox/process/pool.ts";
import { BatchingClock } from "../../server/batching_clock.ts";

/** What is wrong with a plugin names the host's files, so players are told only that something is. */
export class HostCatalog extends Catalog {
  readonly #fetch?: (hash: string) => Promise<void>;

  /** `fetch` puts a package into the folder, where that is only a copy. */
  constructor(pool: SandboxPool, folder: string, fetch?: (hash: string) => Promise<void>) {
    super(folder, shippedGames(), pool);
    this.#fetch = fetch;
    // The records are read now, before the next change to them is under way.
    void this.games;
  }

  override async loadFor(header: RunHeader): Promise<LoadedGame> {
    if (header.package !== undefined) await this.#fetch?.(header.package);
    return super.loadFor(header);
  }

  override get problems(): string[] {
    return [];
  }

  override problemWith(id: string): string | undefined {
    const damaged = super.problems.some((text) => text.startsWith(`The plugin ${id.toLowerCase()} `));
    return damaged ? `The game ${id} cannot be played here: tell the operator.` : undefined;
  }
}

export function hostArcade(catalog: Catalog): Arcade {
  return { catalog, background: new Background(new BatchingClock(SYSTEM_CLOCK)) };
}
