import type { Player } from "../arcade/player.ts";
import { type Overrides, Session } from "../screens/session.ts";
import { Terminal } from "../terminal/terminal.ts";
import type { Screen } from "../ui/screen.ts";
import type { Call } from "./command.ts";

export function overridesOf({ flags }: Call<Player>): Overrides {
  const all = {
    theme: flags.theme,
    color: flags.color,
    ascii: flags.ascii,
    reducedMotion: flags["reduced-motion"],
  };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
}

/** Takes over the terminal until the screen that `open` makes is closed. Returns the exit code. */
export async function fullScreen(
  call: Call<Player>,
  open: (session: Session) => Screen | Promise<Screen>,
): Promise<number> {
  const { clock } = call.player.arcade.background;
  const terminal = new Terminal(call.io.screen(), clock);
  const session = new Session(call.player, { terminal, clock }, overridesOf(call));
  return call.io.runSession(session, await open(session));
}
