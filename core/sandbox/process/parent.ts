import { messageOf } from "../../base/errors.ts";
import { attempt } from "../../base/files.ts";
import { argumentsToRunSelf } from "../../base/shipped.ts";
import type { Listener, Transport } from "../host/transport.ts";
import type { Boot } from "../protocol.ts";
import { bootFrames, encodeFrame, readFrames } from "./frames.ts";

/** The first line that a process wrote to standard error. All of it is read, so that it never has to wait. */
async function firstComplaint(stderr: ReadableStream<Uint8Array>): Promise<string | undefined> {
  let line;
  for await (const chunk of stderr) line ??= new TextDecoder().decode(chunk).trim().split("\n")[0];
  return line;
}

/** The worker in a process of its own, which can always be killed. */
export function startProcess(boot: Boot, listener: Listener): Promise<Transport & { pid: number }> {
  const child = new Deno.Command(Deno.execPath(), {
    args: [...argumentsToRunSelf(), "--sandbox-process"],
    env: { NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1", TTYCADE_DATABASE: "" },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const writer = child.stdin.getWriter();
  // A write fails only if the process has ended, which `listen` reports.
  const send = (message: string | Uint8Array): void =>
    void writer.write(encodeFrame(message)).catch(() => {});

  function end(): void {
    attempt(() => child.kill("SIGKILL"));
    writer.abort().catch(() => {});
  }

  async function listen(): Promise<void> {
    const complaint = firstComplaint(child.stderr).catch(() => undefined);
    let problem;
    try {
      for await (const frame of readFrames(child.stdout)) {
        listener.receive(typeof frame === "string" ? frame : frame.buffer);
      }
    } catch (error) {
      problem = messageOf(error);
    }
    end();
    await child.status;
    listener.crashed(problem ?? await complaint ?? "its process was ended");
  }

  bootFrames(boot).forEach(send);
  listen();
  return Promise.resolve({ canKill: true, pid: child.pid, send, end });
}
