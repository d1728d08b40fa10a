import { SYSTEM_CLOCK } from "../../base/system_clock.ts";
import type { Size } from "../../sdk/grid.ts";
import { type Connection, type ConnectionEvent, HANGUP_CODE, usableSize } from "../connection.ts";
import { readInput } from "./input.ts";
import { OutputQueue } from "./output_queue.ts";
import { hasJobControl, isInForeground, listenForSignals, stopJob } from "./signals.ts";

const SIGNAL_GRACE = 500;

/** The size of the window that this process runs in. */
export function windowSize(): Size {
  try {
    const { columns, rows } = Deno.consoleSize();
    return usableSize({ width: columns, height: rows });
  } catch {
    // There is no terminal, or it has hung up.
    return usableSize({ width: 0, height: 0 });
  }
}

/** Why a full screen cannot be shown on standard input and output, if it cannot. */
export function screenObstacle(): string | undefined {
  if (!Deno.stdin.isTerminal()) return "Standard input is not a terminal";
  if (!Deno.stdout.isTerminal()) return "Standard output is not a terminal";
  return Deno.env.get("TERM") === "dumb" ? "This terminal (TERM=dumb) cannot move its cursor" : undefined;
}

function setRaw(raw: boolean): void {
  try {
    Deno.stdin.setRaw(raw);
  } catch {
    // The terminal has hung up, which the next read reports.
  }
}

/** The connection to the terminal that this process runs in. */
export class Tty implements Connection {
  readonly env = Deno.env.get;
  readonly jobControl = { isAvailable: hasJobControl, suspend: (stalled: boolean) => this.#suspend(stalled) };
  readonly #output = new OutputQueue(() => this.#listener({ type: "ended", code: HANGUP_CODE }));
  #listener: (event: ConnectionEvent) => void = () => {};
  #stopListening?: () => void;
  #resumed?: Promise<void>;
  #resume?: () => void;
  #inGrace = false;

  get size(): Size {
    return windowSize();
  }

  open(listener: (event: ConnectionEvent) => void): void {
    this.#listener = listener;
    this.#stopListening = listenForSignals({
      ended: (code) => listener({ type: "ended", code }),
      continued: () => this.#continued(),
      resized: () => listener({ type: "resized" }),
    });
    setRaw(true);
  }

  close(stalled: boolean): void {
    this.#stopListening?.();
    // Deno resets the terminal as it exits, and in the background that would stop it instead.
    if (this.#resumed && !isInForeground()) Deno.kill(Deno.pid, "SIGKILL");
    // Changing the mode waits for output to drain. On a stalled terminal it is left to Deno's exit.
    if (!stalled) setRaw(false);
  }

  async read(): Promise<Uint8Array | undefined> {
    if (this.#resumed) await this.#resumed;
    return readInput();
  }

  write(bytes: Uint8Array): Promise<void> {
    return this.#output.write(bytes);
  }

  #suspend(stalled: boolean): void {
    // A job that reads in the background is stopped again at once, before it can answer a `kill`.
    this.#resumed = new Promise((resolve) => {
      // With no read pending, only a timer keeps the process alive.
      const timer = setInterval(() => {}, 2 ** 30);
      this.#resume = () => resolve(clearInterval(timer));
    });
    if (!stalled) setRaw(false);
    stopJob();
  }

  #continued(): void {
    // After `bg` or `kill` the terminal is not ours. Unless a signal ends us first, we wait for `fg`.
    if (this.#inGrace) return;
    if (!isInForeground()) {
      this.#inGrace = true;
      return void SYSTEM_CLOCK.after(SIGNAL_GRACE, () => {
        this.#inGrace = false;
        if (isInForeground()) this.#continued();
        else stopJob();
      });
    }
    this.#resume?.();
    this.#resumed = undefined;
    // After a stop, Deno still believes that raw mode is on and would skip switching it on.
    setRaw(false);
    setRaw(true);
    this.#listener({ type: "continued" });
  }
}
