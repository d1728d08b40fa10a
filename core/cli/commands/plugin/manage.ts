// The commands that change or show which plugins are installed.
import {
  forgetTokens,
  type Installation,
  installOffer,
  listPlugins,
  removePlugin,
  updatePlugin,
} from "../../../catalog/packages/install.ts";
import { withScratch } from "../../../catalog/packages/scratch.ts";
import { type Holdings, openSource } from "../../../catalog/packages/source.ts";
import { qualifiedId } from "../../../engine/game/game_id.ts";
import { removeUnusedPackages } from "../../../catalog/packages/upkeep.ts";
import { attempt } from "../../../base/files.ts";
import { describeFailure, Failure, UsageError } from "../../../base/errors.ts";
import { pluginsFolder } from "../../../store/paths.ts";
import type { Call, Io } from "../../command.ts";
import type { LocalPlayer } from "../../local_player.ts";
import { table } from "../../output.ts";
import { FIRST_WORDS } from "../../route.ts";
import { BUILTIN } from "../../taken_words.ts";
import { findSource, printCollection, requireId } from "./sources.ts";

async function announce({ io, player }: Call, installation: Installation): Promise<void> {
  const { change, plugin: { id, name, version, hash }, previous, changes = [] } = installation;
  if (change === "added") {
    const taken = FIRST_WORDS.includes(id) ? [`The command ${id} is now "ttycade ${BUILTIN}${id}".`] : [];
    return io.print(`Installed ${name} ${version}. To play it: ttycade ${id}`, ...taken);
  }
  if (change === "unchanged") return io.print(`${name} ${version} is up to date.`);
  const unfinished = await player.runs.list({ game: qualifiedId(id, false), finished: false });
  const count = unfinished.filter((run) => run.package !== hash).length;
  const runs = count === 0
    ? "Unfinished runs stay"
    : `Your ${count > 1 ? `${count} unfinished runs stay` : "unfinished run stays"}`;
  io.print(
    `Updated ${name} to ${previous!.version === version ? "a new copy of " : ""}${version}.`,
    ...[...changes, `${runs} on the old version, and so do replays.`].map((line) => `  ${line}`),
  );
}

/** The packages that stored runs name, deleted ones too, unless some run cannot be read. */
async function packagesOfRuns({ runs }: LocalPlayer): Promise<string[] | undefined> {
  const hashes: string[][] = [];
  for (const store of [runs, runs.deleted]) {
    const path = store.folder.runs;
    const isOnAbsentDisk = attempt(() => Deno.readLinkSync(path)) && !attempt(() => Deno.statSync(path));
    if (isOnAbsentDisk || (await store.problems()).length > 0) return undefined;
    hashes.push((await store.list()).flatMap((run) => run.package ?? []));
  }
  return hashes.flat();
}

/** Makes a change to the plugins folder, and then clears out what should no longer be there. */
async function changing<Result>(
  { player, io }: Call,
  change: (folder: string) => Result | Promise<Result>,
): Promise<Result> {
  const folder = pluginsFolder();
  try {
    return await change(folder);
  } finally {
    for (const id of attempt(() => forgetTokens(folder)) ?? []) {
      io.warn(
        `The token in the URL of ${id} is no longer kept: to update it, set up a git credential helper.`,
      );
    }
    await removeUnusedPackages(folder, () => packagesOfRuns(player));
  }
}

/** Does a step for each id, and reports each failure. One does not hold up the others. */
async function eachOf(
  io: Io,
  ids: string[],
  step: (id: string) => Promise<void>,
  problems: string[],
): Promise<number> {
  for (const id of ids) {
    await step(id).catch((error) => {
      if (!(error instanceof Failure)) throw error;
      problems.push(`${id}: ${describeFailure(error)}`);
    });
  }
  problems.forEach((problem) => io.warn(problem));
  return problems.length > 0 ? 1 : 0;
}

function addFrom(
  call: Call,
  folder: string,
  { collection, read }: Holdings,
  ids: string[],
): Promise<number | void> {
  const { io, flags } = call;
  const add = async (id?: string): Promise<void> => {
    const offer = await read(id);
    requireId(offer.plugin.manifest.id, id);
    await announce(call, await installOffer(folder, offer, !collection));
  };
  if (ids.length > 1) return eachOf(io, ids, add, []);
  if (!collection || ids.length === 1) return add(ids[0]);
  const all = [...new Set(collection.games.map(({ manifest }) => manifest.id))];
  if (flags.all) return eachOf(io, all, add, collection.problems);
  if (all.length === 1 && collection.problems.length === 0) return add();
  printCollection(io, collection);
  throw new UsageError("It holds several games: name those to install after it, or add --all.");
}

export async function pluginAdd(call: Call): Promise<number | void> {
  const { source, ids } = await findSource(call);
  if (call.flags.all && ids.length > 0) {
    throw new UsageError("--all takes every game of a source: name none.");
  }
  return changing(
    call,
    (folder) =>
      withScratch(folder, async (scratch) => addFrom(call, folder, await openSource(source, scratch), ids)),
  );
}

export function pluginList({ flags, io }: Call): void {
  const { plugins, problems } = listPlugins(pluginsFolder());
  problems.forEach((problem) => io.warn(problem));
  if (flags.json) io.printJson(plugins);
  else if (plugins.length === 0) io.print('No plugins are installed. Add one with "ttycade plugin add".');
  else io.print(...table(plugins.map(({ id, name, version, source }) => [id, name, version, source])));
}

export function pluginUpdate(call: Call): Promise<number | void> {
  const { io, args: [typed] } = call;
  return changing<number | void>(call, (folder) => {
    const update = async (id: string): Promise<void> => announce(call, await updatePlugin(folder, id));
    if (typed !== undefined) return update(typed);
    const { plugins, problems } = listPlugins(folder);
    if (plugins.length + problems.length === 0) io.print("No plugins are installed.");
    return eachOf(io, plugins.map(({ id }) => id), update, problems);
  });
}

export async function pluginRemove(call: Call): Promise<void> {
  const id = await changing(call, (folder) => removePlugin(folder, call.args[0]!));
  call.io.print(`Removed ${id}. Its runs and scores stay.`);
}
