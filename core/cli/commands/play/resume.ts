import { Failure, UsageError } from "../../../base/errors.ts";
import { resumeMatch } from "../../../arcade/matches.ts";
import { resumeGame } from "../../../screens/play/start.ts";
import type { Player } from "../../../arcade/player.ts";
import type { Call } from "../../command.ts";
import { fullScreen } from "../../full_screen.ts";
import { textFlag } from "../../parse.ts";
import { gameOfRuns, storedId } from "../../run_lookup.ts";

export async function findUnfinished(call: Call<Player>): Promise<string> {
  const { player, args: [typed] } = call;
  const { runs } = player;
  const id = typed === undefined ? undefined : await storedId(player, typed);
  if (id !== undefined) {
    if (await runs.count({ id, finished: true }) === 0) return id;
    throw new Failure(`The run ${id} is finished: watch it, or take it over, with "ttycade replay ${id}".`);
  }
  const game = await gameOfRuns(call, typed?.toLowerCase() === "last" ? undefined : typed).catch(
    (error) => {
      throw error instanceof UsageError
        ? new UsageError(error.message.replace("no game", "no game or run"))
        : error;
    },
  );
  // Failing that, a run that is being played gives the message that says so, and a named game's may be a bot's.
  const run = await runs.latestUnfinished(game) ??
    (await runs.list({ game, finished: false, byPerson: game ? undefined : true, limit: 1 }))[0];
  if (run) return run.id;
  throw new Failure(
    `There is no unfinished run${game ? ` of ${game}` : ""}: start one with "ttycade${
      game ? ` ${game}` : ""
    }".`,
  );
}

export async function resume(call: Call<Player>): Promise<number | void> {
  return resumeRun(call, await findUnfinished(call));
}

export async function resumeRun(call: Call<Player>, id: string): Promise<number | void> {
  const bots = textFlag(call, "bot")?.split(",");
  if (!call.flags.plain) return fullScreen(call, (session) => resumeGame(session, id, bots));
  return (await import("../../plain.ts")).playPlain(
    call,
    await resumeMatch(call.player, id, { stepped: true, bots }),
  );
}
