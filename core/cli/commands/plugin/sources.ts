// From what was typed after `plugin add` or `plugin info` to the games that it means.
import { Failure, UsageError } from "../../../base/errors.ts";
import { attempt } from "../../../base/files.ts";
import { didYouMean } from "../../../base/suggest.ts";
import { withoutGitCredentials } from "../../../catalog/packages/git_url.ts";
import type { Source } from "../../../catalog/packages/install_record.ts";
import { parseSource } from "../../../catalog/packages/source.ts";
import { isPluginId } from "../../../catalog/plugin_names.ts";
import type { Collection } from "../../../catalog/publishing/collection.ts";
import { readIndexes } from "../../../catalog/publishing/indexes.ts";
import { quote } from "../../../catalog/wording.ts";
import { pluginsFolder } from "../../../store/paths.ts";
import type { Call, Io } from "../../command.ts";
import { table } from "../../output.ts";

/** Whether it is a game's id, and no file or folder here. */
export function isGameName(typed: string): boolean {
  return isPluginId(typed.toLowerCase()) && !attempt(() => Deno.statSync(typed));
}

/** A source, and the ids that are wanted of it. A name is looked up in the indexes, where the first wins. */
export async function findSource({ player, io, args }: Call): Promise<{ source: Source; ids: string[] }> {
  const [typed, ...ids] = args.filter((word) => word !== undefined);
  const { indexes } = player.settings;
  if (ids.length > 0 && isGameName(typed)) {
    throw new UsageError(`${quote(typed)} is no folder or repository: name one game at a time.`);
  }
  const stray = ids.find((id) => !isPluginId(id.toLowerCase()));
  if (stray !== undefined) {
    throw new UsageError(
      `${quote(withoutGitCredentials(stray))} is no game's id: name one source at a time.`,
    );
  }
  if (!isGameName(typed) || indexes.length === 0) return { source: parseSource(typed), ids };
  const { games, problems } = await readIndexes(pluginsFolder(), indexes);
  problems.forEach((problem) => io.warn(problem));
  const game = games.find(({ id }) => id === typed.toLowerCase());
  if (game) return { source: game.source, ids: [game.id] };
  const advice = didYouMean(typed, games.map(({ id }) => id)) || 'see "ttycade plugin search".';
  throw new Failure(`There is no folder or file ${quote(typed)}, and no such game in an index: ${advice}`);
}

/** Where a source holds one game, that is read whatever was asked for, and must be the one. */
export function requireId(found: string, wanted: string | undefined): void {
  if (wanted === undefined || found === wanted.toLowerCase()) return;
  throw new UsageError(`That source holds the game "${found}", and not ${quote(wanted)}.`);
}

export function printCollection(io: Io, { games, problems }: Collection): void {
  io.print(...table(games.map(({ manifest: { id, version, description } }) => [id, version, description])));
  problems.forEach((problem) => io.warn(problem));
}
