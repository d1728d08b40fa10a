import { Launcher } from "../../../screens/launcher/launcher.ts";
import type { Player } from "../../../arcade/player.ts";
import type { Call } from "../../command.ts";
import { fullScreen } from "../../full_screen.ts";

export function launcher(call: Call<Player>): Promise<number> {
  return fullScreen(call, (session) => Launcher.open(session));
}
