import { Failure } from "../../../base/errors.ts";
import { DevLoop } from "../../../authoring/dev/loop.ts";
import { attempt } from "../../../base/files.ts";
import { screenObstacle } from "../../../terminal/local/tty.ts";
import type { Call } from "../../command.ts";
import { fullScreen } from "../../full_screen.ts";
import { seedFlag, textFlag } from "../../parse.ts";

export function pluginDev(call: Call): Promise<number> {
  const folder = call.args[0]!;
  if (!attempt(() => Deno.statSync(`${folder}/plugin.json`))) {
    throw new Failure(
      `${folder} has no plugin.json: name a plugin's folder, or make one with "ttycade plugin new".`,
    );
  }
  const request = {
    typed: call.typed,
    seed: seedFlag(call),
    bot: textFlag(call, "bot"),
    daily: call.flags.daily === true,
    level: textFlag(call, "level"),
  };
  // The usual advice is line mode, which this command lacks.
  const obstacle = screenObstacle();
  if (obstacle) {
    throw new Failure(`${obstacle}: use a terminal, or test the game with "ttycade plugin check".`);
  }
  return fullScreen(call, (session) => new DevLoop(session, folder, request).start());
}
