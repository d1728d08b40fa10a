// Stands in for node:zlib, which in Deno 1 ignores `maxOutputLength` and cannot be had in the worker.
import { Gunzip } from "fflate/browser";

// Deflate expands at most about a thousandfold, so a bomb is stopped within 4 MB of the limit.
const CHUNK_BYTES = 4096;

function gunzipSync(packed: Uint8Array, { maxOutputLength = Infinity } = {}): Uint8Array {
  const parts: Uint8Array[] = [];
  let length = 0;
  const inflater = new Gunzip((part) => {
    parts.push(part);
    length += part.length;
  });
  for (let at = 0; at < packed.length; at += CHUNK_BYTES) {
    inflater.push(packed.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= packed.length);
    if (length > maxOutputLength) {
      const error = new RangeError(`it decompresses to more than ${maxOutputLength} bytes`);
      throw Object.assign(error, { code: "ERR_BUFFER_TOO_LARGE" });
    }
  }
  const bytes = new Uint8Array(length);
  parts.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
  return bytes;
}

function getBuiltinModule(name: string): object {
  if (name === "node:zlib") return { gunzipSync };
  throw new Error(`The shim for Deno 1 cannot load ${name}.`);
}

export { getBuiltinModule as "globalThis.process.getBuiltinModule" };
