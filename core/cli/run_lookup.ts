import { Failure, UsageError } from "../base/errors.ts";
import { nearest } from "../base/suggest.ts";
import type { Player } from "../arcade/player.ts";
import { attempt } from "../base/files.ts";
import type { RunSummary } from "../store/run_summary.ts";
import type { LocalPlayer } from "./local_player.ts";
import { warn } from "./output.ts";

/** The id of a game whose runs are asked for. Stored runs that cannot be read are reported. */
export async function gameOfRuns({ runs, arcade }: Player, typed?: string): Promise<string | undefined> {
  const word = typed?.toLowerCase();
  // A removed plugin is no longer in the catalog, but its runs are still here.
  const game = word === undefined || (await runs.list({ game: word, limit: 1 })).length > 0
    ? word
    : arcade.catalog.find(word).manifest.id;
  (await runs.problems()).forEach(warn);
  return game;
}

/** The id of a stored run, if that is what was typed. */
export function storedId({ runs }: LocalPlayer, typed: string): string | undefined {
  return [typed, typed.toLowerCase()].find((id) => runs.has(id));
}

/** The file of a run that is named by its id, by "last", or by its path. */
export async function findRunFile(player: LocalPlayer, typed: string): Promise<string> {
  const { runs } = player;
  if (typed.toLowerCase() === "last") {
    (await runs.problems()).forEach(warn);
    const [latest] = await runs.list({ limit: 1 });
    if (!latest) throw new Failure("There are no runs yet: play a game first.");
    return runs.folder.runFile(latest.id);
  }
  const id = storedId(player, typed);
  if (id !== undefined) return runs.folder.runFile(id);
  if (attempt(() => Deno.statSync(typed)) || /[./\\]/.test(typed)) return typed;
  const match = nearest(typed, (await runs.list({ limit: 200 })).map((run) => run.id));
  throw new UsageError(
    `There is no run or file "${typed}": ${match ? `did you mean ${match}?` : 'see "ttycade runs".'}`,
  );
}

/** A run as `--json` shows it. These fields are a public interface. */
export function runJson(
  { runs }: LocalPlayer,
  { id, game, date, player, ranking, daily, marks, time, moves, result }: RunSummary,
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
    path: runs.folder.runFile(id),
  };
}
