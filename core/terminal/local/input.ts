const buffer = new Uint8Array(4096);

/** The next bytes of standard input, which last until the next call, or `undefined` at its end. */
export async function readInput(): Promise<Uint8Array | undefined> {
  const length = await Deno.stdin.read(buffer).catch(() => null);
  return length === null ? undefined : buffer.subarray(0, length);
}
