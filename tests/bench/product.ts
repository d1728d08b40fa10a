// How to start ttycade, and the bare scripts that it is held against.
import { DENO, execute, ROOT, SCRATCH, sleep } from "./measure.ts";
import { DrainedPty } from "./pty.ts";

export const SOURCE = [DENO, "run", "-A", `${ROOT}mod.ts`];
/** The last row of every screen has this, so a frame is whole when it comes. */
const FOOTER = "Quit";
const READY = "ready";

/** Deno keeps compiled code only from a program that it has seen through, so a killed one warms nothing. */
async function warmed(command: string[]): Promise<string[]> {
  for (const args of [[], ["snake"]]) {
    await using pty = await openArcade(args, freshHome(), command);
    await sleep(500);
    pty.type("q");
    await pty.exited;
  }
  return command;
}

/** Builds the bundle, to run from outside the checkout as an installed one does. */
function bundle(): string[] {
  execute([DENO, "task", "--config", `${ROOT}deno.json`, "bundle", "--out", SCRATCH]);
  return [DENO, "run", "-A", `${SCRATCH}/ttycade.js`];
}

/** The name and the command of each way to run ttycade, with Deno's caches warm. */
export async function* forms(): AsyncGenerator<["source" | "the bundle", string[]]> {
  yield ["source", await warmed(SOURCE)];
  yield ["the bundle", await warmed(bundle())];
}

export function freshHome(): { TTYCADE_HOME: string } {
  return { TTYCADE_HOME: Deno.makeTempDirSync({ dir: SCRATCH }) };
}

/** Runs a file of scripts/ in a process of its own, and gives the JSON that it prints. */
export function askScript<Answer>(file: string, args: string[], flags: string[] = []): Answer {
  const config = ["--config", `${ROOT}deno.json`];
  return JSON.parse(
    execute([DENO, "run", "-A", ...config, ...flags, `${ROOT}tests/bench/scripts/${file}`, ...args]).stdout,
  );
}

// They lie outside the checkout, so that Deno has no configuration to read for them.
function bareScript(name: string, code: string): string[] {
  Deno.writeTextFileSync(`${SCRATCH}/${name}.js`, code);
  return [DENO, "run", "-A", `${SCRATCH}/${name}.js`];
}

const SAY_READY = `Deno.stdout.writeSync(new TextEncoder().encode("${READY}"));`;
const EMPTY = bareScript("empty", SAY_READY);
const ECHO = bareScript(
  "echo",
  `Deno.stdin.setRaw(true);
  ${SAY_READY}
  const buffer = new Uint8Array(64);
  for (let length; length = await Deno.stdin.read(buffer);) Deno.stdout.writeSync(buffer.subarray(0, length));`,
);

/** Milliseconds from starting a command in a pty until it has written some text. */
export async function timeToText(
  command: string[],
  env: Record<string, string>,
  text = FOOTER,
): Promise<number> {
  await using pty = new DrainedPty(command, env);
  return await pty.waitFor(text) - pty.startedAt;
}

/** Milliseconds until a script that does nothing else has written a word. */
export function emptyStartUp(): Promise<number> {
  return timeToText(EMPTY, {}, READY);
}

/** A raw-mode script that sends back each key, once it is ready. */
export async function openEcho(): Promise<DrainedPty> {
  const pty = new DrainedPty(ECHO, {});
  await pty.waitFor(READY);
  return pty;
}

/** ttycade at 80×24, once it has drawn its first frame. */
export async function openArcade(args: string[], env = freshHome(), command = SOURCE): Promise<DrainedPty> {
  const pty = new DrainedPty([...command, ...args], env);
  await pty.waitFor(FOOTER);
  return pty;
}
