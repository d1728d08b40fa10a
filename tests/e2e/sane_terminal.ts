import assert from "node:assert/strict";
import { FROM_SOURCE } from "../support/cli.ts";
import { launch, shellCommand } from "../support/pty.ts";

/**
 * The arcade under sh, which unlike an interactive shell does not mend the terminal afterwards. Its process
 * id is in the file "pid".
 */
export function launchWatched(args, { program = FROM_SOURCE, ...options } = {}) {
  const command = `sh -c 'echo $$ > pid; exec "$@"' sh ${shellCommand([...program, ...args])}`;
  const script = `before=$(stty -g); ${command}; code=$?
    [ "$(stty -g)" = "$before" ] && echo "modes kept, exit $code" || echo "modes lost"; read line`;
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
