// Messages on a pipe. Each is a byte that tells text from bytes, a length in four bytes, and the content.
import { concatenate } from "../../base/files.ts";
import type { Boot } from "../protocol.ts";

export type Frame = string | Uint8Array<ArrayBuffer>;

const HEAD_BYTES = 5;
/** Above the largest request, file and picture. */
const MAX_FRAME_BYTES = 64 << 20;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

export function encodeFrame(message: string | Uint8Array): Uint8Array {
  const content = typeof message === "string" ? encoder.encode(message) : message;
  const head = new Uint8Array(HEAD_BYTES);
  head[0] = Number(typeof message === "string");
  new DataView(head.buffer).setUint32(1, content.length);
  return concatenate([head, content]);
}

/** Each frame of bytes has a buffer of its own. */
export async function* readFrames(pipe: AsyncIterable<Uint8Array>): AsyncGenerator<Frame, void> {
  const head = new Uint8Array(HEAD_BYTES);
  let [part, filled] = [head, 0];
  for await (let chunk of pipe) {
    while (chunk.length > 0 || filled === part.length) {
      const taken = chunk.subarray(0, part.length - filled);
      part.set(taken, filled);
      chunk = chunk.subarray(taken.length);
      if ((filled += taken.length) < part.length) break;
      filled = 0;
      if (part === head) {
        const length = new DataView(head.buffer).getUint32(1);
        if (length > MAX_FRAME_BYTES) throw new Error("it sent a message that is too long");
        part = new Uint8Array(length);
      } else {
        yield head[0] ? decoder.decode(part) : part;
        part = head;
      }
    }
  }
}

/** All but the files' bytes as JSON, and then each file. */
export function bootFrames({ files, runtime, ...rest }: Boot): (string | Uint8Array)[] {
  return [JSON.stringify({ ...rest, runtime: [...runtime], paths: [...files.keys()] }), ...files.values()];
}

export async function readBoot(frames: AsyncGenerator<Frame, void>): Promise<Boot> {
  const { runtime, paths, ...rest } = JSON.parse((await frames.next()).value as string);
  const files = new Map<string, Uint8Array>();
  for (const path of paths) files.set(path, (await frames.next()).value as Uint8Array);
  return { ...rest, runtime: new Map(runtime), files };
}
