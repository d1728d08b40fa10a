// Settings of a pty that only system calls reach. Perl makes those, since it comes wherever git does.
import assert from "node:assert/strict";
import { ttycade } from "./cli.ts";

async function onTerminal(term, command) {
  const { code, stdout, stderr } = await ttycade(["-c", `${command} < "$0"`, term.process.ptsName], {
    program: ["sh"],
    home: term.home,
  });
  assert.equal(code, 0, stderr);
  return stdout;
}

/** Stops or starts the terminal's output, as Ctrl-S and Ctrl-Q do. */
export function outputFlow(term, action) {
  return onTerminal(term, `perl -MPOSIX -e 'tcflow(0, ${action === "stop" ? "TCOOFF" : "TCOON"}) or die $!'`);
}

export function sttyOf(term) {
  return onTerminal(term, "stty -a");
}

/** Put before a command, this leaves its terminal in non-blocking mode. */
export const NON_BLOCKING = [
  "perl",
  "-MFcntl",
  "-e",
  "fcntl(STDIN, F_SETFL, fcntl(STDIN, F_GETFL, 0) | O_NONBLOCK) or die $!; exec @ARGV",
];
