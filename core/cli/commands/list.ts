import type { Call } from "../command.ts";
import { print, printJson, table, warn } from "../output.ts";

export function list({ player: { arcade: { catalog } }, flags }: Call): void {
  catalog.problems.forEach(warn);
  if (!flags.json) {
    return print(
      ...table(catalog.games.map(({ manifest }) => [manifest.id, manifest.name, manifest.description])),
    );
  }
  printJson(
    catalog.games.map((
      { manifest: { id, name, description, version, bots = {}, options = {} }, builtin },
    ) => (
      { id, name, description, version, builtin, bots: Object.keys(bots), options: Object.keys(options) }
    )),
  );
}
