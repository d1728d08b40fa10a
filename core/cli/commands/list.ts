import type { Player } from "../../arcade/player.ts";
import type { Call } from "../command.ts";
import { table } from "../output.ts";

export function list({ player: { arcade: { catalog } }, flags, io }: Call<Player>): void {
  catalog.problems.forEach((problem) => io.warn(problem));
  if (!flags.json) {
    return io.print(
      ...table(catalog.games.map(({ manifest }) => [manifest.id, manifest.name, manifest.description])),
    );
  }
  io.printJson(
    catalog.games.map((
      { manifest: { id, name, description, version, bots = {}, options = {} }, builtin },
    ) => (
      { id, name, description, version, builtin, bots: Object.keys(bots), options: Object.keys(options) }
    )),
  );
}
