import assert from "node:assert/strict";
import process from "node:process";
import { FROM_SOURCE } from "../support/cli.ts";
import { launch, shellCommand, sleep } from "../support/pty.ts";
import { NON_BLOCKING, outputFlow } from "../support/tty_state.ts";

/**
 * The arcade under sh, which unlike an interactive shell does not fix the terminal afterwards. Its process
 * id is in the file "pid".
 */
export function launchWatched(args, { program = FROM_SOURCE, ...options } = {}) {
  const command = `sh -c 'echo $$ > pid; exec "$@"' sh ${shellCommand([...program, ...args])}`;
  const script = `before=$(stty -g); ${command}; code=$?
    [ "$(stty -g)" = "$before" ] && echo "modes kept, exit $code" || echo "modes lost"; read line; echo "next line <$line>"; read line`;
  return launch(["-c", script], { ...options, program: ["sh"] });
}

export function assertSane({ emulator: { modes, buffer }, output }) {
  assert.deepEqual(
    [
      buffer.active.type,
      modes.mouseTrackingMode,
      modes.bracketedPasteMode,
      modes.sendFocusMode,
      modes.wraparoundMode,
    ],
    ["normal", "none", false, false, true],
  );
  assert.ok(output.lastIndexOf("\x1b[?25h") > output.lastIndexOf("\x1b[?25l"), "the cursor shows");
}

/** Waits for the arcade of `launchWatched` to exit with `code`, and checks that it gave the terminal back. */
export async function leavesSane(term, code) {
  await term.sees(/modes (lost|kept, exit \d+)/);
  assert.match(term.text, new RegExp(`modes kept, exit ${code}$`, "m"));
  assertSane(term);
}

export const SLOW_SNAKE = ["snake", "--walls", "wrap", "--pace", "slow", "--seed", "1"];

export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // A process that has ended stays listed until its parent collects it.
    return Deno.build.os !== "linux" || !/\) Z /.test(Deno.readTextFileSync(`/proc/${pid}/stat`));
  } catch {
    return false;
  }
}

/** The process id of the arcade that `launchWatched` started. */
export function pidOf({ home }) {
  return Number(Deno.readTextFileSync(`${home}/pid`));
}

/** Plays on a terminal that was left in non-blocking mode, and is for a while too slow to take the frames. */
export async function playsNonBlocking({ program = FROM_SOURCE, ...options } = {}) {
  await using term = launchWatched(SLOW_SNAKE, { ...options, program: [...NON_BLOCKING, ...program] });
  await term.sees("Length 1");
  await outputFlow(term, "stop");
  term.send("up");
  await sleep(200);
  await outputFlow(term, "start");
  await term.sees("▲");
  term.send("q");
  await leavesSane(term, 0);
}
