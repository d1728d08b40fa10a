import { HANGUP_CODE, INTERRUPT_CODE } from "../connection.ts";

const ENDINGS = Deno.build.os === "windows"
  ? { SIGINT: INTERRUPT_CODE, SIGBREAK: 149 }
  : { SIGHUP: HANGUP_CODE, SIGINT: INTERRUPT_CODE, SIGQUIT: 131, SIGTERM: 143 };
const SIZE_POLL_INTERVAL = 250;

export interface SignalHandlers {
  ended(code: number): void;
  continued(): void;
  resized(): void;
}

/** Returns a function that stops listening. */
export function listenForSignals({ ended, continued, resized }: SignalHandlers): () => void {
  const undo: (() => void)[] = [];
  function listen(name: string, handler: () => void): void {
    Deno.addSignalListener(name as Deno.Signal, handler);
    undo.push(() => Deno.removeSignalListener(name as Deno.Signal, handler));
  }
  for (const [name, code] of Object.entries(ENDINGS)) listen(name, () => ended(code));
  if (Deno.build.os === "windows") {
    // Windows has no signal for a new size.
    let known = JSON.stringify(Deno.consoleSize());
    const timer = setInterval(() => {
      const size = JSON.stringify(Deno.consoleSize());
      if (size !== known) resized();
      known = size;
    }, SIZE_POLL_INTERVAL);
    undo.push(() => clearInterval(timer));
  } else {
    listen("SIGCONT", continued);
    // A read that is pending in the background would stop the process before it could answer a `kill`.
    listen("SIGTTIN", continued);
    listen("SIGWINCH", resized);
  }
  return () => undo.forEach((stop) => stop());
}

/** This process's group, its session and the terminal's foreground group, on a system that tells. */
function processGroups(): { own: string; session: string; foreground: string } | undefined {
  try {
    const [, , own, session, , foreground] = Deno.readTextFileSync("/proc/self/stat").split(") ").at(-1)!
      .split(" ");
    return { own, session, foreground };
  } catch {
    return undefined;
  }
}

/** A job-control shell starts each job in a new process group. Without one, nothing would ever say `fg`. */
export function hasJobControl(): boolean {
  const groups = processGroups();
  return Deno.build.os !== "windows" && (!groups || groups.own !== groups.session);
}

export function isInForeground(): boolean {
  const groups = processGroups();
  // After a hang-up there is no foreground, and the next read must be free to find that out.
  return !groups || groups.own === groups.foreground || groups.foreground === "-1";
}

/** Stops the whole process group: stopping this process alone would hang the shell under npx or deno task. */
export function stopJob(): void {
  Deno.kill(0, "SIGSTOP");
}
