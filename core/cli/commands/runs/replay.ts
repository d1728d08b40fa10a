import type { Player } from "../../../arcade/player.ts";
import type { LoadedGame } from "../../../engine/game/machine.ts";
import type { Source } from "../../../engine/run/replay.ts";
import { Playback } from "../../../engine/run/playback.ts";
import { PlayScreen } from "../../../screens/play/play.ts";
import { ReplayScreen } from "../../../screens/replay/replay.ts";
import { readRun } from "../../../store/run_reader.ts";
import type { Call } from "../../command.ts";
import { fullScreen } from "../../full_screen.ts";
import { loadGameOf, runAndFolder } from "../../files/folder_game.ts";
import { findRunFile } from "../../run_lookup.ts";

export async function replay(call: Call): Promise<number> {
  const recording = readRun(await findRunFile(call, runAndFolder(call).run));
  return showReplay(call, await loadGameOf(call, recording.header), recording);
}

export async function showReplay(
  call: Call<Player>,
  game: LoadedGame,
  recording: Source,
  storedId?: string,
): Promise<number> {
  try {
    const playback = await call.io.withProgress(Playback.open(game, recording), () => "Reading the run...");
    return await fullScreen(
      call,
      (session) => new ReplayScreen(session, playback, (match) => new PlayScreen(session, match), storedId),
    );
  } catch (error) {
    // On a host the process goes on.
    game.unload();
    throw error;
  }
}
