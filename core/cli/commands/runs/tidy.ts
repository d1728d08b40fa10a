// Ending, deleting and restoring stored runs.
import { endRun } from "../../../arcade/matches.ts";
import type { Player } from "../../../arcade/player.ts";
import { UsageError } from "../../../base/errors.ts";
import { resultSentence } from "../../../screens/wording.ts";
import type { Call } from "../../command.ts";
import { shellWord } from "../../output.ts";
import { lastRunId, storedId } from "../../run_lookup.ts";
import { commandSpelling } from "../../taken_words.ts";
import { printRuns } from "./runs.ts";

async function findStored({ player, io }: Call<Player>, typed: string): Promise<string> {
  const id = typed.toLowerCase() === "last" ? await lastRunId(player) : await storedId(player, typed);
  if (id === undefined) throw new UsageError(`You have no run "${typed}": see "${io.spell("runs")}".`);
  return id;
}

export async function end(call: Call<Player>): Promise<void> {
  call.io.print(resultSentence(await endRun(call.player, await findStored(call, call.args[0]!))));
}

export async function deleteRuns(call: Call<Player>): Promise<void> {
  const { player, io, args } = call;
  const restore = commandSpelling(player.arcade.catalog, "restore");
  // All are found first, so that a typo deletes none.
  for (const id of new Set(await Promise.all(args.map((typed) => findStored(call, typed!))))) {
    await player.runs.remove(id);
    io.print(`Deleted ${id}. To bring it back: ${io.spell(`${restore} ${shellWord(id)}`)}`);
  }
}

export async function restore(call: Call<Player>): Promise<void> {
  const { player: { runs }, io, args, flags } = call;
  const deleted = await runs.list({ deleted: true });
  const typed = args.filter((word) => word !== undefined);
  if (typed.length === 0) return printRuns(call, deleted, "No runs have been deleted.");
  const ids = [
    ...new Set(typed.map((word) => deleted.find(({ id }) => id === word.toLowerCase())?.id ?? word)),
  ];
  for (const id of ids) {
    await runs.restore(id);
    if (!flags.json) io.print(`Restored ${id}.`);
  }
  if (flags.json) printRuns(call, deleted.filter(({ id }) => ids.includes(id)), "");
}
