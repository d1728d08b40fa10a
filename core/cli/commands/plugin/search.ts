import { sourceText } from "../../../catalog/packages/source.ts";
import { readIndexes } from "../../../catalog/publishing/indexes.ts";
import { qualifiedId } from "../../../engine/game/game_id.ts";
import { pluginsFolder } from "../../../store/paths.ts";
import type { Call } from "../../command.ts";
import { table } from "../../output.ts";

export async function pluginSearch({ player, io, args, flags }: Call): Promise<number> {
  const { settings: { indexes }, arcade: { catalog } } = player;
  if (indexes.length === 0) io.warn('No index is set: name one with "ttycade config indexes GIT-URL|DIR".');
  const { games, problems } = await readIndexes(pluginsFolder(), indexes);
  const words = args.join(" ").toLowerCase().split(/\s+/);
  const found = games.filter(({ id, name, description, author = "" }) =>
    words.every((word) => [id, name, description, author].join(" ").toLowerCase().includes(word))
  ).map(({ id, name, description, author = null, source, index }) => (
    {
      id,
      name,
      description,
      author,
      source: sourceText(source),
      index,
      installed: catalog.get(qualifiedId(id, false)) !== undefined,
    }
  ));
  if (flags.json) io.printJson(found);
  else if (found.length > 0) {
    const rows = found.map((
      { id, name, description, installed },
    ) => [id, name, description + (installed ? " (installed)" : "")]);
    io.print(
      ...table(rows),
      "",
      'See one with "ttycade plugin info ID", and install it with "ttycade plugin add ID".',
    );
  } else if (indexes.length > 0) io.print("No game matches.");
  problems.forEach((problem) => io.warn(problem));
  return problems.length > 0 ? 1 : 0;
}
