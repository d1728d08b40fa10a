import type { CellBuffer } from "../sdk/cells.ts";
import type { Size } from "../sdk/grid.ts";
import { backgroundHint } from "./capabilities.ts";
import { Decoder } from "./decoder.ts";
import type { Report, TerminalEvent, UserEvent } from "./events.ts";
import { OutputQueue } from "./output_queue.ts";
import { Palette } from "./palette.ts";
import { Renderer } from "./renderer.ts";
import { HANGUP_CODE, hasJobControl, isInForeground, listenForSignals, stopJob } from "./signals.ts";
import { SYSTEM_CLOCK } from "../base/system_clock.ts";
import type { Appearance, Terminal } from "./terminal.ts";
import { themeFor } from "./themes.ts";

// Other screen, no cursor, no wrapping, mouse buttons and drags in SGR form, focus reports, marked pastes.
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1002h\x1b[?1006h\x1b[?1004h\x1b[?2004h";
const LEAVE = "\x1b[m\x1b[?2004l\x1b[?1004l\x1b[?1006l\x1b[?1002l\x1b[?7h\x1b[?25h\x1b[?1049l";
const ASK_BACKGROUND = "\x1b]11;?\x1b\\";
// The kitty keyboard protocol: switch all of it on, and ask whether that took.
const PUSH_KEYBOARD = "\x1b[>31u\x1b[?u";
const POP_KEYBOARD = "\x1b[<u";
const LEAVE_TIMEOUT = 1500;
const SIGNAL_GRACE = 500;
const MAX_SIDE = 1000;

const encoder = new TextEncoder();

/** The window's size. Serial lines and some containers report none, and are taken to be 80×24. */
export function windowSize(): Size {
  try {
    const { columns, rows } = Deno.consoleSize();
    if (columns > 0 && rows > 0) {
      return { width: Math.min(columns, MAX_SIDE), height: Math.min(rows, MAX_SIDE) };
    }
  } catch {
    // There is no terminal, or it has hung up.
  }
  return { width: 80, height: 24 };
}

function setRaw(raw: boolean): void {
  try {
    Deno.stdin.setRaw(raw);
  } catch {
    // The terminal has hung up, which the next read reports.
  }
}

/** The real terminal, on standard input and output. */
export class Tty implements Terminal {
  size = windowSize();
  reportsReleases = false;
  #listener: (events: TerminalEvent[]) => void = () => {};
  #stopListening?: () => void;
  /** Whether the terminal is in our modes. */
  #entered = false;
  #closed = false;
  /** Changes of mode. They go out with the next frame, which would otherwise wait for their write. */
  #preamble = "";
  #resumed?: Promise<void>;
  #resume?: () => void;
  #wantsReleases = false;
  #appearance!: Appearance;
  #background = backgroundHint(Deno.env.get);
  #renderer!: Renderer;
  readonly #output = new OutputQueue(() => this.#emit({ type: "ended", code: HANGUP_CODE }));

  open(listener: (events: TerminalEvent[]) => void): void {
    this.#listener = listener;
    this.#stopListening = listenForSignals({
      ended: (code) => this.#emit({ type: "ended", code }),
      continued: () => this.#continued(),
      resized: () => this.#resized(),
    });
    this.#enter(ASK_BACKGROUND);
    // The first frame is drawn in this turn, and setting up to read would delay it.
    queueMicrotask(() => this.#read());
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#leave();
    this.#stopListening?.();
    // Deno resets the terminal as it exits, and in the background that would stop it instead.
    if (this.#resumed && !isInForeground()) Deno.kill(Deno.pid, "SIGKILL");
  }

  show(cells: CellBuffer, parkCursor: boolean): Promise<void> | undefined {
    return this.#entered ? this.#send(this.#renderer.render(cells, parkCursor)) : undefined;
  }

  setAppearance(appearance: Appearance): void {
    this.#appearance = appearance;
    const palette = new Palette(themeFor(appearance.theme, this.#background), appearance.colors);
    this.#renderer = new Renderer(palette, appearance.ascii);
  }

  invalidate(): void {
    this.#renderer.invalidate();
  }

  askForReleases(wanted: boolean): void {
    if (wanted === this.#wantsReleases) return;
    this.#wantsReleases = wanted;
    if (this.#entered) this.#preamble += wanted ? PUSH_KEYBOARD : POP_KEYBOARD;
  }

  suspend(): void {
    if (!this.#entered || !hasJobControl()) return;
    // A job that reads in the background is stopped again at once, before it can answer a `kill`.
    this.#resumed = new Promise((resolve) => {
      // With no read pending, only a timer keeps the process alive.
      const timer = setInterval(() => {}, 2 ** 30);
      this.#resume = () => resolve(clearInterval(timer));
    });
    this.#leave().then(stopJob);
  }

  #send(bytes: Uint8Array): Promise<void> | undefined {
    if (this.#preamble === "") return bytes.length > 0 ? this.#output.write(bytes) : undefined;
    const preamble = encoder.encode(this.#preamble);
    const whole = new Uint8Array(preamble.length + bytes.length);
    whole.set(preamble);
    whole.set(bytes, preamble.length);
    this.#preamble = "";
    return this.#output.write(whole);
  }

  #emit(...events: TerminalEvent[]): void {
    if (!this.#closed && events.length > 0) this.#listener(events);
  }

  #enter(queries = ""): void {
    // After a stop, Deno still believes that raw mode is on and would skip switching it on.
    setRaw(false);
    setRaw(true);
    const pushKeyboard = this.#wantsReleases && !this.#entered;
    this.#entered = true;
    this.#preamble += ENTER + (pushKeyboard ? PUSH_KEYBOARD : "") + queries;
  }

  async #leave(): Promise<void> {
    if (!this.#entered) return;
    this.#entered = false;
    const stalled = await Promise.race([
      this.#send(encoder.encode((this.#wantsReleases ? POP_KEYBOARD : "") + LEAVE)),
      new Promise<true>((resolve) => SYSTEM_CLOCK.after(LEAVE_TIMEOUT, () => resolve(true))),
    ]);
    // Changing the mode waits for output to drain. On a stalled terminal it is left to Deno's exit.
    if (!stalled) setRaw(false);
  }

  #continued(): void {
    if (this.#closed) return;
    // After `bg` or `kill` the terminal is not ours. Unless a signal ends us first, we wait for `fg`.
    if (!isInForeground()) return void SYSTEM_CLOCK.after(SIGNAL_GRACE, stopJob);
    this.#resume?.();
    this.#resumed = undefined;
    this.#enter();
    this.size = windowSize();
    this.invalidate();
    this.#emit({ type: "continued" });
  }

  #resized(): void {
    const size = windowSize();
    // A signal means that the terminal may have moved or dropped text, even if it ends at the same size.
    if (Deno.build.os === "windows" && size.width === this.size.width && size.height === this.size.height) {
      return;
    }
    this.size = size;
    this.invalidate();
    this.#emit({ type: "changed" });
  }

  async #read(): Promise<void> {
    const decoder = new Decoder();
    const buffer = new Uint8Array(4096);
    let cancelFlush: (() => void) | undefined;
    while (!this.#closed) {
      if (this.#resumed) await this.#resumed;
      const length = await Deno.stdin.read(buffer).catch(() => null);
      cancelFlush?.();
      if (length === null) return this.#emit({ type: "ended", code: HANGUP_CODE });
      this.#deliver(decoder.push(buffer.subarray(0, length)));
      const { patience } = decoder;
      if (patience !== undefined) {
        cancelFlush = SYSTEM_CLOCK.after(patience, () => this.#deliver(decoder.flush()));
      }
    }
  }

  #deliver(decoded: (UserEvent | Report)[]): void {
    const events: TerminalEvent[] = [];
    for (const event of decoded) {
      if (event.type === "keyboard") this.reportsReleases = event.releases;
      else if (event.type !== "background") events.push(event);
      else {
        this.#background = event.rgb;
        this.setAppearance(this.#appearance);
        events.push({ type: "changed" });
      }
    }
    this.#emit(...events);
  }
}
