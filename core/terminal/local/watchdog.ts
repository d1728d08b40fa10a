// Running out of memory, SIGKILL and a fault in Deno end this process with no chance to run any code. So a
// small shell waits on a pipe, which closes when this process is gone, and then puts the terminal back.
import { RESCUE } from "../modes.ts";

// An interactive shell restores the line modes itself, and then stty must leave its line editor alone.
const SCRIPT = `trap '' HUP INT QUIT TERM TSTP TTOU
read -r line
printf %s "$1"
exec <&1
case $(stty -a) in *-isig*) stty isig icanon iexten echo icrnl ixon brkint; esac`;

/** Starts a watchdog, which prints `lastWords` after its work. Returns a function that calls it off. */
export function startWatchdog(lastWords: string): () => void {
  try {
    const child = new Deno.Command("/bin/sh", {
      args: ["-c", SCRIPT, "ttycade-watchdog", RESCUE + lastWords],
      stdin: "piped",
      stdout: "inherit",
      stderr: "null",
      // Otherwise a signal to the whole job would end it too.
      detached: true,
    }).spawn();
    child.unref();
    return () => {
      try {
        child.kill("SIGKILL");
      } catch {
        // Someone else has ended it.
      }
    };
  } catch {
    // Windows and some containers have no shell. Playing matters more.
    return () => {};
  }
}
