import pty from "@lydell/node-pty";
import { ROOT } from "./measure.ts";

const PATIENCE = 60_000;

/** A program in a pty whose output is only collected, so that no emulator slows what is being timed. */
export class DrainedPty {
  readonly startedAt = performance.now();
  readonly chunks: { text: string; at: number }[] = [];
  readonly exited: Promise<void>;
  readonly #process: pty.IPty;
  #running = true;
  #onChange = (): void => {};

  constructor([command, ...args]: string[], env: Record<string, string>, size = { width: 80, height: 24 }) {
    const { NO_COLOR: _, COLORTERM: __, ...inherited } = Deno.env.toObject();
    this.#process = pty.spawn(command, args, {
      name: env.TERM ?? "xterm-256color",
      cols: size.width,
      rows: size.height,
      cwd: ROOT,
      env: { ...inherited, LC_ALL: "C.UTF-8", DENO_NO_UPDATE_CHECK: "1", ...env },
    });
    this.#process.onData((text) => {
      this.chunks.push({ text, at: performance.now() });
      this.#onChange();
    });
    this.exited = new Promise((resolve) =>
      this.#process.onExit(() => {
        this.#running = false;
        this.#onChange();
        resolve();
      })
    );
  }

  get pid(): number {
    return this.#process.pid;
  }

  get output(): string {
    return this.chunks.map(({ text }) => text).join("");
  }

  type(keys: string): void {
    this.#process.write(keys);
  }

  /** The time at which some text arrived, in the chunks from the `from`th on. */
  async waitFor(text: string, from = 0): Promise<number> {
    const timer = setTimeout(() => this.#process.kill("SIGKILL"), PATIENCE);
    try {
      for (let next = from, seen = "";; next++) {
        while (next >= this.chunks.length) {
          if (!this.#running) {
            throw new Error(`${JSON.stringify(text)} never came: ${this.output.slice(-400)}`);
          }
          await new Promise<void>((resolve) => this.#onChange = resolve);
        }
        seen = seen.slice(-text.length) + this.chunks[next].text;
        if (seen.includes(text)) return this.chunks[next].at;
      }
    } finally {
      clearTimeout(timer);
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this.#running) this.#process.kill("SIGKILL");
    await this.exited;
  }
}
