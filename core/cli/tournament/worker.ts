import { callsOf, describeFailure, Failure, UsageError } from "../../base/errors.ts";
import { unwritable } from "../../base/files.ts";
import { complete } from "../../base/work/work.ts";
import { botsIn, playGame } from "../../engine/bots/tournament.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import { formatRun } from "../../store/run_reader.ts";
import type { Io } from "../command.ts";
import { openLocalPlayer } from "../local_player.ts";
import { folderListing } from "../files/folder_game.ts";
import { type Batch, jsonLines, type Plan, type Report } from "./protocol.ts";

/** Gives the function that loads the game with its bots. Their files are read once, here. */
async function loaderFor({ game, folder, addresses }: Plan, io: Io): Promise<() => Promise<LoadedGame>> {
  const listing = folder ? await folderListing(folder) : (await openLocalPlayer()).arcade.catalog.find(game);
  if (addresses.length === 0) return () => listing.load();
  const { addBots, readBots } = await import("../../bots/mod.ts");
  const bots = readBots(addresses);
  return async () => addBots(await listing.load(), bots, { onLog: (line) => io.warn(line) });
}

function keepRun(plan: Plan, game: LoadedGame, number: number, text: string): void {
  const bots = botsIn(game.manifest, plan, number).map((name) => name.replace(/[^\p{L}\p{N}]+/gu, "_"));
  const digits = String(plan.games * plan.bots.length ** 2).length;
  const path = `${plan.keep}/${String(number + 1).padStart(digits, "0")}-${bots.join("-")}.jsonl`;
  try {
    Deno.writeTextFileSync(path, text, { createNew: true });
  } catch (cause) {
    throw unwritable(path, cause);
  }
}

/** Plays the batches that come on standard input, until it ends. */
export async function serveTournament(io: Io): Promise<number> {
  const send = (report: Report): void =>
    io.printBytes(new TextEncoder().encode(`${JSON.stringify(report)}\n`));
  const lines = jsonLines<Plan & Batch>(Deno.stdin.readable);
  const { value: plan } = await lines.next();
  try {
    const load = await loaderFor(plan, io);
    for await (const { from, to } of lines) {
      // New sandboxes, so that what a bot keeps in a global cannot depend on the batches that came here before.
      const game = await load();
      for (let number = from; number < to; number++) {
        const date = plan.keep === undefined ? undefined : new Date().toISOString();
        const { result, recording } = await complete(playGame(game, plan, number, date));
        if (date) keepRun(plan, game, number, formatRun(recording));
        send({ result });
      }
      game.unload();
    }
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    send({ failure: describeFailure(error), usage: error instanceof UsageError, calls: callsOf(error) });
  }
  return 0;
}
