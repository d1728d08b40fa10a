// However the arcade leaves, the shell gets a sane terminal and no stray input.
import assert from "node:assert/strict";
import { FROM_SOURCE, ROOT, scratchFolder, ttycade, ttycadeJson } from "../support/cli.ts";
import { launch, openShell, shellCommand, sleep } from "../support/pty.ts";
import { assertSane, isRunning, launchWatched, leavesSane, pidOf, SLOW_SNAKE } from "./sane_terminal.ts";
import { outputFlow, sttyOf } from "../support/tty_state.ts";

const LATENCY = 200;
// A key's release, a mouse report and the background's colour.
const STRAYS = "\x1b[113;1:3u\x1b[<0;5;5m\x1b]11;rgb:0000/0000/0000\x1b\\";

function faulty(situation, ...flags) {
  return [Deno.execPath(), "run", "-A", ...flags, `${ROOT}tests/support/faulty_arcade.ts`, situation];
}

function isStopped(group) {
  const { stdout } = new Deno.Command("ps", { args: ["-A", "-o", "pgid=", "-o", "stat="] }).outputSync();
  return !new RegExp(`^ *${group} +[^TZ ]`, "m").test(new TextDecoder().decode(stdout));
}

/** Presses a key on a distant terminal, which sends more before it hears that the arcade is leaving. */
async function leaveFromAfar(term, key) {
  const known = term.output.length;
  term.send(key);
  await term.until("the arcade to leave", () => term.output.includes("\x1b[?1049l", known));
  await sleep(LATENCY / 2);
  term.send(STRAYS);
}

Deno.test("what a distant terminal has already sent does not reach the shell after quitting", async () => {
  await using term = launchWatched(SLOW_SNAKE, { latency: LATENCY });
  await term.sees("Length 1");
  await leaveFromAfar(term, "q");
  await leavesSane(term, 0);
  await sleep(LATENCY);
  term.send("mine", "enter");
  await term.sees("next line");
  assert.match(term.text, /^mine\nnext line <mine>$/m);
});

for (const answered of [true, false]) {
  Deno.test(`nor does it after Ctrl-Z, ${answered ? "once" : "before"} the terminal has answered`, async () => {
    await using shell = await openShell({ latency: answered ? LATENCY : Infinity });
    shell.send(shellCommand([...FROM_SOURCE, ...SLOW_SNAKE]), "enter");
    await shell.sees("Length 1");
    if (answered) await sleep(2 * LATENCY);
    // A focus report shows that the terminal talks, so the wait for it does not depend on when it was opened.
    await leaveFromAfar(shell, "\x1b[I\x1a");
    await shell.sees("Stopped");
    await sleep(LATENCY);
    shell.send("echo $((6 * 7))", "enter");
    await shell.sees("ready> echo $((6 * 7))\n42\n");
  });
}

Deno.test("SIGTSTP from outside gives a sane shell, and fg a paused game", async () => {
  const record = ["sh", "-c", 'echo $$ > pid; exec "$@"', "sh"];
  const parent = ["sh", "-c", 'echo $$ > pid; "$@"; true', "sh"];
  for (const [wrapper, sign] of [[record, 1], [parent, -1]]) {
    await using shell = await openShell();
    shell.send(shellCommand([...wrapper, ...FROM_SOURCE, ...SLOW_SNAKE]), "enter");
    await shell.sees("Length 1");
    shell.send("up");
    await shell.sees("▲");
    Deno.kill(sign * pidOf(shell), "SIGTSTP");
    await shell.until("the whole job to stop", () => isStopped(pidOf(shell)));
    await shell.seesNo("Length 1");
    assertSane(shell);
    shell.send("echo $((6 * 7))", "enter");
    await shell.sees(/\b42\n/);
    shell.send("fg", "enter");
    await shell.sees(/Length 1[^]*Paused/);
    shell.send("q");
    await shell.sees("ttycade resume");
    assertSane(shell);
  }
});

Deno.test("quitting while output is stopped waits until it goes on", async () => {
  await using term = launchWatched(SLOW_SNAKE);
  await term.sees("Length 1");
  await outputFlow(term, "stop");
  term.send("up", "q");
  await sleep(3000);
  assert.equal(term.emulator.buffer.active.type, "alternate");
  await outputFlow(term, "start");
  await leavesSane(term, 0);
  assert.match(term.text, /ttycade resume/);
});

Deno.test("a signal ends it while output is stopped, and the terminal is put back when that goes on", async () => {
  await using term = launchWatched(SLOW_SNAKE);
  await term.sees("Length 1");
  await outputFlow(term, "stop");
  Deno.kill(pidOf(term), "SIGTERM");
  await term.until("the process to go", () => !isRunning(pidOf(term)));
  await outputFlow(term, "start");
  await term.seesNo("Length 1");
  assertSane(term);
});

for (const death of ["running out of memory", "SIGKILL"]) {
  Deno.test(`after ${death} the terminal is put back, with a word of why`, async () => {
    const program = ["sh", "-c", 'ulimit -c 0; exec "$@"', "sh"];
    await using term = launchWatched(faulty("out-of-memory", "--v8-flags=--max-old-space-size=40"), {
      program,
    });
    await term.sees("Settings");
    // Once a key has been answered, the watchdog has started.
    const known = term.output.length;
    term.send("\x0c");
    await term.until("a repaint", () => term.output.includes("Settings", known));
    if (death === "SIGKILL") Deno.kill(pidOf(term), death);
    else term.send("x");
    await term.sees("ran out of memory");
    assertSane(term);
    await term.until("line mode", async () => / icanon.* echo /s.test(await sttyOf(term)));
  });
}

Deno.test({
  name: "a run that outgrows ulimit -f ends cleanly, and the cause is named",
  ignore: Deno.build.os !== "linux",
}, async () => {
  // The limit would also cut short Deno's writes to its cache, which other tests share.
  const DENO_DIR = scratchFolder();
  const { npmCache } = await ttycadeJson(["info"], { program: [Deno.execPath()] });
  Deno.symlinkSync(npmCache, `${DENO_DIR}/npm`);
  await using term = launchWatched(SLOW_SNAKE, { env: { DENO_DIR } });
  await term.sees("Length 1");
  await ttycade(["--fsize=10", `--pid=${pidOf(term)}`], { program: ["prlimit"] });
  term.send("up");
  await leavesSane(term, 153);
  assert.match(term.text, /ulimit -f/);
});

Deno.test("without /proc, as on macOS, Ctrl-Z stops only under a shell", async () => {
  await using alone = launch(SLOW_SNAKE, { program: faulty("no-proc") });
  await alone.sees("Length 1");
  alone.send("\x1a");
  await alone.sees("Paused");
  alone.send("q");
  assert.equal(await alone.ended(), 0);

  await using shell = await openShell();
  shell.send("set -b; ", shellCommand([...faulty("no-proc"), ...SLOW_SNAKE]), "enter");
  await shell.sees("Length 1");
  shell.send("\x1a");
  await shell.sees("Stopped");
  shell.send("bg", "enter");
  await shell.sees(/Stopped[^]*Stopped/);
  assertSane(shell);
  shell.send("fg", "enter");
  await shell.sees(/Length 1[^]*Paused/);
});
