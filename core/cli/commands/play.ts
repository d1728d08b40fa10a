import { UsageError } from "../../base/errors.ts";
import { STANDARD_WINDOW } from "../../engine/game/options.ts";
import { type Player, preferencesFor } from "../../arcade/player.ts";
import { PlayScreen } from "../../screens/play/play.ts";
import { type GameRequest, startMatch } from "../../arcade/matches.ts";
import type { Call } from "../command.ts";
import { fullScreen } from "../full_screen.ts";
import { seedFlag, textFlag } from "../parse.ts";

export async function play(call: Call<Player>): Promise<number | void> {
  const { player, io, flags, typed } = call;
  const preferred = preferencesFor(player, call.game!.manifest);
  const problem = player.settingsProblem;
  const request: GameRequest = {
    typed,
    preferred,
    seed: seedFlag(call),
    daily: flags.daily === true,
    bot: textFlag(call, "bot"),
  };
  const [clash] = [...request.seed === undefined ? [] : ["seed"], ...Object.keys(typed)];
  if (request.daily && clash) {
    throw new UsageError(`--daily is the same game for everyone: leave out --${clash}.`);
  }

  // The run starts first, so that a wrong option is named even where there is no terminal.
  const match = await startMatch(
    player,
    call.game!,
    { ...request, stepped: flags.plain === true },
    flags.plain ? STANDARD_WINDOW : io.windowSize,
  );
  if (!flags.plain) {
    return fullScreen(call, (session) => new PlayScreen(session, match, { warning: problem }));
  }
  if (problem) io.warn(problem);
  return (await import("../plain.ts")).playPlain(call, match);
}
