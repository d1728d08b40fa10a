// The main thread of a sandbox's process. It only relays, so it sees the host's pipe close whatever the game does.
import { writeAll } from "../../base/files.ts";
import { startThread } from "../host/transport.ts";
import { encodeFrame, readBoot, readFrames } from "./frames.ts";

/** Settles when the host has gone or the worker has crashed. The caller then ends the process. */
export async function relayToWorker(
  input: AsyncIterable<Uint8Array>,
  output: Pick<Deno.FsFile, "writeSync">,
): Promise<void> {
  const frames = readFrames(input);
  const crash = Promise.withResolvers<void>();
  const worker = await startThread(await readBoot(frames), {
    receive: (reply) =>
      writeAll(output, encodeFrame(typeof reply === "string" ? reply : new Uint8Array(reply))),
    crashed: (reason) => crash.reject(new Error(reason)),
  });
  async function relay(): Promise<void> {
    for await (const request of frames) worker.send(request as string);
  }
  await Promise.race([relay(), crash.promise]);
}
