import { Failure, UsageError } from "../../base/errors.ts";
import { resumeSitting } from "../../arcade/matches.ts";
import { resumeGame } from "../../screens/play/start.ts";
import type { Call } from "../command.ts";
import { fullScreen } from "../full_screen.ts";
import { storedId, storedRuns } from "../run_lookup.ts";
import { heldRuns } from "../../store/files/locks.ts";

async function findUnfinished({ player, args: [typed] }: Call): Promise<string> {
  const id = typed === undefined ? undefined : storedId(player, typed);
  if (id !== undefined) {
    if (!(await storedRuns(player)).find((run) => run.id === id)?.result) return id;
    throw new Failure(`The run ${id} is finished: watch it, or take it over, with "ttycade replay ${id}".`);
  }
  const game = typed?.toLowerCase() === "last" ? undefined : typed;
  const runs = await storedRuns(player, game).catch((error) => {
    throw error instanceof UsageError
      ? new UsageError(error.message.replace("no game", "no game or run"))
      : error;
  });
  const unfinished = runs.filter((run) => !run.result);
  const held = heldRuns(player.data);
  // If every one is being played, opening the latest gives the message that says so.
  const run = unfinished.find(({ id }) => !held.has(id)) ?? unfinished[0];
  if (run) return run.id;
  throw new Failure(
    `There is no unfinished run${game ? ` of ${game}` : ""}: start one with "ttycade${
      game ? ` ${game}` : ""
    }".`,
  );
}

export async function resume(call: Call): Promise<number | void> {
  const id = await findUnfinished(call);
  if (!call.flags.plain) return fullScreen(call, (session) => resumeGame(session, id));
  return (await import("../plain.ts")).playPlain(call, await resumeSitting(call.player, id));
}
