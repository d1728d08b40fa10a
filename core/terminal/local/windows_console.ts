// Deno reads a Windows console as a file: in a legacy code page, and with Ctrl-Z as the end of input.
// ReadConsoleW gives UTF-16, and Ctrl-Z as a character.

/** Fills a buffer, and gives the number of UTF-16 units in it, or `undefined` if the console has gone. */
type ReadUnits = (units: Uint16Array<ArrayBuffer>) => Promise<number | undefined>;

const STD_INPUT_HANDLE = -10;

export function openConsole(): ReadUnits {
  const { symbols } = Deno.dlopen("kernel32.dll", {
    GetStdHandle: { parameters: ["i32"], result: "pointer" },
    ReadConsoleW: {
      parameters: ["pointer", "buffer", "u32", "buffer", "pointer"],
      result: "i32",
      nonblocking: true,
    },
  });
  const handle = symbols.GetStdHandle(STD_INPUT_HANDLE);
  const count = new Uint32Array(1);
  return async (units) =>
    await symbols.ReadConsoleW(handle, units, units.length, count, null) ? count[0] : undefined;
}

/** A function that gives the console's next input as UTF-8, or `undefined` at its end. */
export function consoleReader(readUnits: ReadUnits, raw: boolean): () => Promise<Uint8Array | undefined> {
  const units = new Uint16Array(2048);
  const decoder = new TextDecoder("utf-16le", { ignoreBOM: true });
  return async () => {
    const count = await readUnits(units);
    if (count === undefined) return undefined;
    const text = decoder.decode(units.subarray(0, count), { stream: true });
    // A line that begins with Ctrl-Z is how input is ended on Windows.
    return !raw && text.startsWith("\x1a") ? undefined : new TextEncoder().encode(text);
  };
}
