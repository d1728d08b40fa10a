import { Failure } from "../base/errors.ts";
import { type Overrides, Session } from "../screens/session.ts";
import type { Screen } from "../ui/screen.ts";
import { INTERRUPT_CODE } from "../terminal/connection.ts";
import { FILE_SIZE_CODE } from "../terminal/local/signals.ts";
import { SYSTEM_CLOCK } from "../base/time/system_clock.ts";
import { screenObstacle, Tty } from "../terminal/local/tty.ts";
import { Terminal } from "../terminal/terminal.ts";
import type { Call } from "./command.ts";
import { print, warn } from "./output.ts";

export function overridesOf({ flags }: Call): Overrides {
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
  call: Call,
  open: (session: Session) => Screen | Promise<Screen>,
): Promise<number> {
  const obstacle = screenObstacle();
  if (obstacle) throw new Failure(`${obstacle}: use a terminal, or play a turn-based game with --plain.`);
  const tty = new Tty();
  const session = new Session(
    call.player,
    { terminal: new Terminal(tty, SYSTEM_CLOCK), clock: SYSTEM_CLOCK },
    overridesOf(call),
  );
  const first = await open(session);

  // A crash outside any screen must also give the terminal back before it is reported.
  const crash = (event: Event, error: unknown): void => {
    event.preventDefault();
    session.end({ code: 1, error });
  };
  addEventListener("error", (event) => crash(event, event.error));
  addEventListener("unhandledrejection", (event) => crash(event, event.reason));

  const { code, error } = await session.run(first);
  // After any other signal the terminal may be gone, and a write would fail.
  if (!tty.stalled && (code <= 1 || code === INTERRUPT_CODE)) print(...session.farewell);
  if (!tty.stalled && code === FILE_SIZE_CODE) warn("A file reached the limit on its size: raise ulimit -f.");
  if (error !== undefined) throw error;
  return code;
}
