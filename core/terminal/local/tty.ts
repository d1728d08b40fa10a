import { SYSTEM_CLOCK } from "../../base/time/system_clock.ts";
import type { Size } from "../../sdk/grid.ts";
import { type Connection, type ConnectionEvent, HANGUP_CODE, usableSize } from "../connection.ts";
import { hasJobControl, isInForeground, isWrapped, stopJob } from "./job_control.ts";
import { OutputQueue } from "./output_queue.ts";
import { listenForSignals } from "./signals.ts";
import { inputReader } from "./stdio.ts";
import { startWatchdog } from "./watchdog.ts";

const SIGNAL_GRACE = 500;
const SIZE_POLL_INTERVAL = 250;
const KILLED = "ttycade: It was killed, or ran out of memory. To go on with a saved game: ttycade resume\r\n";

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

/** Deno has no read that returns at once when there is nothing. This changes a mode that `setRaw` puts back. */
function dropWaitingInput(): void {
  try {
    new Deno.Command("/bin/sh", { args: ["-c", "stty min 0 time 0 && cat"], stdin: "inherit" }).outputSync();
  } catch {
    // Then the shell gets it.
  }
}

/** Windows has no signal for a new size. Returns a function that stops watching. */
function pollSize(resized: () => void): () => void {
  let known = windowSize();
  const timer = setInterval(() => {
    const { width, height } = known;
    known = windowSize();
    if (known.width !== width || known.height !== height) resized();
  }, SIZE_POLL_INTERVAL);
  return () => clearInterval(timer);
}

/** The connection to the terminal that this process runs in. */
export class Tty implements Connection {
  readonly env = Deno.env.get;
  readonly read = inputReader(true);
  readonly jobControl = { isAvailable: hasJobControl, suspend: (drop: boolean) => this.#suspend(drop) };
  /** Whether it was closed with output still waiting, so that any further write would hang. */
  stalled = false;
  readonly #output = new OutputQueue(() => this.#listener({ type: "ended", code: HANGUP_CODE }));
  #listener: (event: ConnectionEvent) => void = () => {};
  #stopListening: (() => void)[] = [];
  #stopWatchdog?: () => void;
  /** Set while suspended. With no read pending, only a timer keeps the process alive. */
  #keepAlive?: () => void;
  #cancelGrace?: () => void;

  get size(): Size {
    return windowSize();
  }

  open(listener: (event: ConnectionEvent) => void): void {
    this.#listener = listener;
    const resized = (): void => listener({ type: "resized" });
    this.#stopListening = [
      listenForSignals({
        ended: (code) => listener({ type: "ended", code }),
        // The same signal may have stopped a parent at once, and then the shell takes the terminal.
        suspending: () => listener({ type: "suspending", urgent: isWrapped() }),
        continued: () => this.#continued(),
        resized,
      }),
      ...Deno.build.os === "windows" ? [pollSize(resized)] : [],
    ];
    setRaw(true);
  }

  close(stalled: boolean): void {
    this.stalled = stalled;
    // The mark stays, so that no later signal starts another wait.
    this.#cancelGrace?.();
    this.#cancelGrace = () => {};
    if (this.#keepAlive && !isInForeground()) {
      // Deno resets the terminal as it exits, and in the background that would stop it instead.
      return addEventListener("unload", () => Deno.kill(Deno.pid, "SIGKILL"));
    }
    for (const stop of this.#stopListening) stop();
    this.#stopWatchdog?.();
    // Changing the mode waits for output to drain, so on a stalled terminal a watchdog finishes the work.
    if (stalled) this.#output.write(new Uint8Array()).then(startWatchdog(""));
    else setRaw(false);
  }

  write(bytes: Uint8Array): Promise<void> {
    const written = this.#output.write(bytes);
    // Starting a process takes milliseconds, which the first frame need not wait for.
    this.#stopWatchdog ??= startWatchdog(KILLED);
    return written;
  }

  #suspend(dropInput: boolean): void {
    this.#stopWatchdog?.();
    this.#stopWatchdog = undefined;
    this.#keepAlive = SYSTEM_CLOCK.after(Infinity, () => {});
    if (isInForeground()) {
      if (dropInput) dropWaitingInput();
      setRaw(false);
    }
    stopJob();
  }

  #continued(): void {
    if (this.#cancelGrace) return;
    if (!isInForeground()) {
      // After `bg` or `kill` the terminal is not ours. Unless a signal ends us first, we wait for `fg`.
      this.#cancelGrace = SYSTEM_CLOCK.after(SIGNAL_GRACE, () => {
        this.#cancelGrace = undefined;
        if (isInForeground()) this.#continued();
        else stopJob();
      });
      return;
    }
    this.#keepAlive?.();
    this.#keepAlive = undefined;
    // After a stop, Deno still believes that raw mode is on and would skip switching it on.
    setRaw(false);
    setRaw(true);
    this.#listener({ type: "continued" });
  }
}
