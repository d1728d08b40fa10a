// From what was typed for RUN or GAME to the stored runs that it means.
import { Failure, UsageError } from "../base/errors.ts";
import { nearest } from "../base/suggest.ts";
import type { Player } from "../arcade/player.ts";
import { attempt } from "../base/files.ts";
import { qualifiedId } from "../engine/game/game_id.ts";
import type { Source } from "../engine/run/replay.ts";
import { readRun } from "../store/run_reader.ts";
import type { Call } from "./command.ts";
import { isLocal } from "./local_player.ts";

async function findGameOfRuns({ runs, arcade: { catalog } }: Player, word: string): Promise<string> {
  const hasRuns = async (game: string): Promise<boolean> => await runs.count({ game }) > 0;
  // A removed plugin is no longer in the catalog, but its runs are still here.
  if (!catalog.get(word) && !catalog.get(qualifiedId(word, true)) && await hasRuns(word)) return word;
  const { manifest, builtin } = catalog.find(word);
  // A plugin and a built-in game may have had the same id.
  return await hasRuns(qualifiedId(manifest.id, !builtin)) ? qualifiedId(manifest.id, builtin) : manifest.id;
}

/** The id of a game whose runs are asked for. Stored runs that cannot be read are reported. */
export async function gameOfRuns({ player, io }: Call<Player>, typed?: string): Promise<string | undefined> {
  const game = typed === undefined ? undefined : await findGameOfRuns(player, typed.toLowerCase());
  (await player.runs.problems()).forEach((problem) => io.warn(problem));
  return game;
}

/** The id of a stored run, if that is what was typed. */
export async function storedId(player: Player, typed: string): Promise<string | undefined> {
  for (const id of [typed, typed.toLowerCase()]) {
    // A file that cannot be read is in no count, and whoever asks for it should hear why.
    if (isLocal(player) ? player.runs.has(id) : await player.runs.count({ id }) > 0) return id;
  }
  return undefined;
}

export async function lastRunId({ runs }: Player): Promise<string> {
  const [latest] = await runs.list({ limit: 1 });
  if (!latest) throw new Failure("There are no runs yet: play a game first.");
  return latest.id;
}

/** The file of a run that is named by its id, by "last", or by its path. */
export async function findRunFile({ player, io }: Call, typed: string): Promise<string> {
  const { runs } = player;
  if (typed.toLowerCase() === "last") {
    (await runs.problems()).forEach((problem) => io.warn(problem));
    return runs.folder.runFile(await lastRunId(player));
  }
  const id = await storedId(player, typed);
  if (id !== undefined) return runs.folder.runFile(id);
  if (attempt(() => Deno.statSync(typed)) || /[./\\]/.test(typed)) return typed;
  const match = nearest(typed, (await runs.list({ limit: 200 })).map((run) => run.id));
  throw new UsageError(
    `There is no run or file "${typed}": ${match ? `did you mean ${match}?` : 'see "ttycade runs".'}`,
  );
}

/** On a host a run is named by its id or by "last", never by a path. The store decides who may read it. */
export async function remoteRunId(player: Player, typed: string): Promise<string> {
  const word = typed.toLowerCase();
  if (word === "last") return await lastRunId(player);
  if (/^[a-z0-9]{1,40}$/.test(word)) return word;
  throw new UsageError(`There is no run "${typed}", and files cannot be read here: see "ttycade runs".`);
}

/** The id of the stored run that a word names, or else the run in that file. */
export async function runNamed(call: Call<Player>, typed: string): Promise<string | Source> {
  const { player } = call;
  if (!isLocal(player)) return await remoteRunId(player, typed);
  if (typed.toLowerCase() === "last") return await lastRunId(player);
  return await storedId(player, typed) ?? readRun(await findRunFile({ ...call, player }, typed));
}
