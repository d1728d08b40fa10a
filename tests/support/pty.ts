import pty from "@lydell/node-pty";
import { cleanEnvironment, FROM_SOURCE, scratchFolder } from "./cli.ts";
import { createEmulator, feed, linesOf } from "./emulator.ts";

// Only a test that is going to fail waits this long.
const PATIENCE = Number(Deno.env.get("PATIENCE") ?? 60_000);

export const KEYS = {
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  left: "\x1b[D",
  enter: "\r",
  escape: "\x1b",
};

export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export function shellCommand(words) {
  return words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
}

/** A program in a real pseudo-terminal, with an emulator at the other end. */
export class PtySession {
  /** All that it has written. */
  output = "";
  exit;
  #parsed = Promise.resolve();

  constructor(command, { columns = 80, rows = 24, home = scratchFolder(), env = {}, cwd = home } = {}) {
    this.home = home;
    this.emulator = createEmulator(columns, rows);
    this.process = pty.spawn(command[0], command.slice(1), {
      cols: columns,
      rows,
      cwd,
      env: cleanEnvironment(home, env),
    });
    this.process.onData((data) => {
      this.output += data;
      this.#parsed = feed(this.emulator, data);
    });
    this.process.onExit((exit) => this.exit = exit);
  }

  get lines() {
    return linesOf(this.emulator);
  }

  get text() {
    return this.lines.join("\n");
  }

  /** Writes keys, by name or as they are, in one piece. */
  send(...keys) {
    this.process.write(keys.map((key) => Object.hasOwn(KEYS, key) ? KEYS[key] : key).join(""));
  }

  resize(columns, rows) {
    this.emulator.resize(Math.max(2, columns), rows);
    this.process.resize(columns, rows);
  }

  async until(what, test) {
    for (const began = Date.now();; await sleep(10)) {
      await this.#parsed;
      if (await test()) return;
      if (Date.now() - began > PATIENCE) {
        throw new Error(`Gave up waiting for ${what}. The screen:\n${this.text}`);
      }
    }
  }

  sees(pattern) {
    return this.until(
      pattern,
      () => typeof pattern === "string" ? this.text.includes(pattern) : pattern.test(this.text),
    );
  }

  seesNo(text) {
    return this.until(`"${text}" to go`, () => !this.text.includes(text));
  }

  /** Waits for the program to end, and gives its exit code. */
  async ended() {
    await this.until("the exit", () => this.exit);
    return this.exit.exitCode;
  }

  async [Symbol.asyncDispose]() {
    if (!this.exit) this.process.kill("SIGKILL");
    await this.ended();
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
