// Standard input and output. A program that ran before may have left the terminal in non-blocking mode, where
// a read or a write fails instead of waiting. Opening the terminal again gives a handle that waits.
import { SYSTEM_CLOCK } from "../../base/time/system_clock.ts";

type Output = Pick<Deno.FsFile, "write" | "writeSync">;

const RETRY_DELAY = 10;

const buffer = new Uint8Array(4096);
let input: Pick<Deno.FsFile, "read"> = Deno.stdin;
let output: Output | undefined;

function reopen(paths: string[], options: Deno.OpenOptions): Deno.FsFile | undefined {
  for (const path of Deno.build.os === "windows" ? [] : paths) {
    try {
      return Deno.openSync(path, options);
    } catch {
      // After su the device belongs to someone else, and after setsid there is no /dev/tty.
    }
  }
  return undefined;
}

function wouldBlock(error: unknown): boolean {
  return (error as { code?: string }).code === "EAGAIN";
}

function pause(): Promise<void> {
  return new Promise((resolve) => SYSTEM_CLOCK.after(RETRY_DELAY, resolve));
}

/** The next bytes of standard input, which last until the next call, or `undefined` at its end. */
async function readStandardInput(): Promise<Uint8Array | undefined> {
  for (;;) {
    try {
      const length = await input.read(buffer);
      return length === null ? undefined : buffer.subarray(0, length);
    } catch (error) {
      if (!wouldBlock(error)) return undefined;
      const canReopen = input === Deno.stdin && Deno.stdin.isTerminal();
      const reopened = canReopen && reopen(["/dev/tty", "/dev/stdin"], { read: true });
      if (reopened) input = reopened;
      else await pause();
    }
  }
}

/** A function that reads standard input as UTF-8. `raw` says whether the terminal will be in raw mode. */
export function inputReader(raw: boolean): () => Promise<Uint8Array | undefined> {
  if (Deno.build.os !== "windows" || !Deno.stdin.isTerminal()) return readStandardInput;
  const loading = import("./windows_console.ts").then((it) => it.consoleReader(it.openConsole(), raw));
  return async () => (await loading)();
}

function standardOutput(): Output {
  return output ??= Deno.stdout.isTerminal() && reopen(["/dev/stdout", "/dev/tty"], { write: true }) ||
    Deno.stdout;
}

/** On macOS even the second handle may not wait. Deno's own is not tried again: it may have sent a part. */
function shouldRetry(error: unknown): boolean {
  return wouldBlock(error) && output !== Deno.stdout;
}

/** Writes to standard output without ever blocking the thread on a stalled terminal. */
export async function writeOutput(bytes: Uint8Array): Promise<void> {
  for (let done = 0; done < bytes.length;) {
    try {
      done += await standardOutput().write(bytes.subarray(done));
    } catch (error) {
      if (!shouldRetry(error)) throw error;
      await pause();
    }
  }
}

export function writeOutputSync(bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;) {
    try {
      done += standardOutput().writeSync(bytes.subarray(done));
    } catch (error) {
      if (!shouldRetry(error)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_DELAY);
    }
  }
}
