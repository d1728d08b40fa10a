import pty from "@lydell/node-pty";
import { cleanEnvironment, FROM_SOURCE, scratchFolder } from "./cli.ts";
import { createEmulator, EmulatedScreen, sleep } from "./emulator.ts";

export { KEYS, sleep } from "./emulator.ts";

export function shellCommand(words) {
  return words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
}

/** A program in a real pseudo-terminal, with an emulator at the other end. That answers queries after `latency` ms, or never. */
export class PtySession extends EmulatedScreen {
  exit;
  #lastAnswer;

  constructor(
    command,
    { columns = 80, rows = 24, home = scratchFolder(), env = {}, cwd = home, latency = 0 } = {},
  ) {
    super(createEmulator(columns, rows));
    this.home = home;
    this.process = pty.spawn(command[0], command.slice(1), {
      cols: columns,
      rows,
      cwd,
      env: cleanEnvironment(home, env),
    });
    this.process.onData((data) => this.receive(data));
    this.emulator.onData((answer) => {
      if (latency === 0) this.type(answer);
      else if (latency < Infinity) this.#lastAnswer = sleep(latency).then(() => this.type(answer));
    });
    this.process.onExit((exit) => this.exit = exit);
  }

  type(text) {
    if (!this.exit) this.process.write(text);
  }

  resize(columns, rows) {
    this.emulator.resize(Math.max(2, columns), rows);
    this.process.resize(columns, rows);
  }

  /** Waits for the program to end, and gives its exit code. */
  async ended() {
    await this.until("the exit", () => this.exit);
    return this.exit.exitCode;
  }

  async [Symbol.asyncDispose]() {
    if (!this.exit) this.process.kill("SIGKILL");
    await this.ended();
    await this.#lastAnswer;
    this.emulator.dispose();
  }
}

/** The arcade itself in a pty. */
export function launch(args, { program = FROM_SOURCE, ...options } = {}) {
  return new PtySession([...program, ...args], options);
}

/** An interactive shell with job control, at its prompt. */
export async function openShell(options = {}) {
  const shell = new PtySession(["bash", "--norc", "--noprofile", "--noediting", "-i"], {
    ...options,
    env: { PS1: "ready> ", ...options.env },
  });
  await shell.sees("ready>");
  return shell;
}
