import assert from "node:assert/strict";
import { FROM_SOURCE } from "../support/cli.ts";
import { launch, shellCommand } from "../support/pty.ts";

/** The arcade under sh, which unlike an interactive shell does not mend the terminal afterwards. */
export function launchWatched(args, options) {
  const script = `before=$(stty -g); ${shellCommand([...FROM_SOURCE, ...args])}; code=$?
    [ "$(stty -g)" = "$before" ] && echo "modes kept, exit $code" || echo "modes lost"; read line`;
  return launch(["-c", script], { ...options, program: ["sh"] });
}

/** Waits for the arcade of `launchWatched` to exit with `code`, and checks that it gave the terminal back. */
export async function leavesSane(term, code) {
  await term.sees(/modes (lost|kept, exit \d+)/);
  assert.match(term.text, new RegExp(`modes kept, exit ${code}$`, "m"));
  const { emulator: { modes, buffer }, output } = term;
  assert.deepEqual(
    [buffer.active.type, modes.mouseTrackingMode, modes.bracketedPasteMode, modes.wraparoundMode],
    ["normal", "none", false, true],
  );
  assert.ok(output.lastIndexOf("\x1b[?25h") > output.lastIndexOf("\x1b[?25l"), "the cursor shows");
}
