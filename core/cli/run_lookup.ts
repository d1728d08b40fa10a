import { Failure, UsageError } from "../base/errors.ts";
import { nearest } from "../base/suggest.ts";
import type { Player } from "../arcade/player.ts";
import { attempt } from "../base/files.ts";
import { isRunId, runPath } from "../store/files/run_files.ts";
import { listRuns, type RunSummary } from "../store/files/run_index.ts";
import { warn } from "./output.ts";

function exists(path: string): boolean {
  return attempt(() => Deno.statSync(path)) !== undefined;
}

/** The stored runs, of one game if it is named. Files that cannot be read are reported. */
export async function storedRuns(player: Player, typedGame?: string): Promise<RunSummary[]> {
  const { runs, problems } = await listRuns(player.data);
  // A removed plugin is no longer in the catalog, but its runs are still here.
  const word = typedGame?.toLowerCase();
  const game = word === undefined || runs.some((run) => run.game === word)
    ? word
    : player.arcade.catalog.find(word).manifest.id;
  problems.forEach(warn);
  return game === undefined ? runs : runs.filter((run) => run.game === game);
}

/** The id of a stored run, if that is what was typed. */
export function storedId(player: Player, typed: string): string | undefined {
  return [typed, typed.toLowerCase()].find((id) => isRunId(id) && exists(runPath(player.data, id)));
}

/** The file of a run that is named by its id, by "last", or by its path. */
export async function findRunFile(player: Player, typed: string): Promise<string> {
  if (typed.toLowerCase() === "last") {
    const [latest] = await storedRuns(player);
    if (!latest) throw new Failure("There are no runs yet: play a game first.");
    return latest.path;
  }
  const id = storedId(player, typed);
  if (id !== undefined) return runPath(player.data, id);
  if (exists(typed) || /[./\\]/.test(typed)) return typed;
  const match = nearest(typed, (await listRuns(player.data)).runs.slice(0, 200).map((run) => run.id));
  throw new UsageError(
    `There is no run or file "${typed}": ${match ? `did you mean ${match}?` : 'see "ttycade runs".'}`,
  );
}

/** A run as `--json` shows it. These fields are a public interface. */
export function runJson(
  { id, game, date, player, ranking, daily, marks, time, moves, result, path }: RunSummary,
): object {
  return {
    id,
    game,
    date,
    player,
    table: ranking.table,
    daily: daily ?? null,
    marks,
    finished: result !== undefined,
    outcome: result?.outcome ?? null,
    score: result?.score ?? null,
    stats: result?.stats ?? {},
    time,
    moves,
    path,
  };
}
