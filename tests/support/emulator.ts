import xterm from "@xterm/headless";

// Only a test that is going to fail waits this long.
const PATIENCE = Number(Deno.env.get("PATIENCE") ?? 60_000);

export const KEYS = {
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  left: "\x1b[D",
  enter: "\r",
  escape: "\x1b",
};

export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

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

/** The player's side of a connection. A subclass gives it output with `receive`, and supplies `type`. */
export class EmulatedScreen {
  /** All that it has received. */
  output = "";
  #parsed = Promise.resolve();

  constructor(emulator) {
    this.emulator = emulator;
  }

  receive(text) {
    this.output += text;
    return this.#parsed = feed(this.emulator, text);
  }

  get lines() {
    return linesOf(this.emulator);
  }

  get text() {
    return this.lines.join("\n");
  }

  /** Writes keys, by name or as they are, in one piece. */
  send(...keys) {
    this.type(keys.map((key) => Object.hasOwn(KEYS, key) ? KEYS[key] : key).join(""));
  }

  async until(what, test) {
    for (const began = Date.now();; await sleep(10)) {
      await this.#parsed;
      if (await test()) return;
      if (Date.now() - began > PATIENCE) {
        throw new Error(`Gave up waiting for ${what}. The screen:\n${this.text}`);
      }
    }
  }

  sees(pattern) {
    return this.until(
      pattern,
      () => typeof pattern === "string" ? this.text.includes(pattern) : pattern.test(this.text),
    );
  }

  seesNo(text) {
    return this.until(`"${text}" to go`, () => !this.text.includes(text));
  }
}
