import xterm from "@xterm/headless";

export function createEmulator(cols, rows) {
  return new xterm.Terminal({ cols, rows, allowProposedApi: true, scrollback: 0 });
}

export function feed(emulator, data) {
  return new Promise((resolve) => emulator.write(data, resolve));
}

/** What the emulator shows, as lines without trailing spaces. */
export function linesOf(emulator) {
  const buffer = emulator.buffer.active;
  return Array.from(
    { length: emulator.rows },
    (_, y) => buffer.getLine(buffer.baseY + y).translateToString().trimEnd(),
  );
}
