import type { Arcade } from "../../arcade/arcade.ts";
import { SYSTEM_CLOCK } from "../../base/time/system_clock.ts";
import { Background } from "../../base/work/background.ts";
import { shippedGames } from "../../catalog/builtins.ts";
import { Catalog } from "../../catalog/catalog.ts";
import type { SandboxPool } from "../../sandbox/process/pool.ts";
import { pluginsFolder } from "../../store/paths.ts";

/** What is wrong with a plugin names the host's files, so players are told only that something is. */
class HostCatalog extends Catalog {
  override get problems(): string[] {
    return [];
  }

  override problemWith(id: string): string | undefined {
    const damaged = super.problems.some((text) => text.startsWith(`The plugin ${id.toLowerCase()} `));
    return damaged ? `The game ${id} cannot be played here: tell the operator.` : undefined;
  }
}

export function hostArcade(pool: SandboxPool, folder = pluginsFolder()): Arcade {
  return {
    catalog: new HostCatalog(folder, shippedGames(), pool),
    background: new Background(SYSTEM_CLOCK),
  };
}
