import type { Clock } from "../base/clock.ts";
import type { CellBuffer } from "../sdk/cells.ts";
import type { Size } from "../sdk/grid.ts";
import { type Appearance, appearanceFor, backgroundHint, type Preferences } from "./capabilities.ts";
import { type Connection, type ConnectionEvent, HANGUP_CODE, usableSize } from "./connection.ts";
import type { Report, TerminalEvent, UserEvent } from "./events.ts";
import { Decoder } from "./input/decoder.ts";
import { ASK_BACKGROUND, ENTER, LEAVE, POP_KEYBOARD, PUSH_KEYBOARD } from "./modes.ts";
import { Palette } from "./output/palette.ts";
import { Renderer } from "./output/renderer.ts";
import { themeFor } from "./output/themes.ts";

const LEAVE_TIMEOUT = 1500;

const encoder = new TextEncoder();

/** One player's terminal in full-screen use: it turns bytes into events and frames into bytes. */
export class Terminal {
  size: Size;
  /** What the preferences come to on this terminal. Its answers may change that, and "changed" follows. */
  appearance!: Appearance;
  /** Whether key releases arrive, after `askForReleases`. */
  reportsReleases = false;
  readonly #connection: Connection;
  readonly #clock: Clock;
  #listener: (events: TerminalEvent[]) => void = () => {};
  /** Whether the terminal is in our modes. */
  #entered = false;
  #closed = false;
  /** Changes of mode. They go out with the next frame, which would otherwise wait for their write. */
  #preamble = "";
  #wantsReleases = false;
  #preferences!: Preferences;
  #background?: number;
  #renderer!: Renderer;

  constructor(connection: Connection, clock: Clock) {
    this.#connection = connection;
    this.#clock = clock;
    this.size = usableSize(connection.size);
    this.#background = backgroundHint(connection.env);
    this.setPreferences({ theme: "auto", color: "auto", ascii: "auto" });
  }

  /** Takes over the terminal. The listener gets the events of one read at a time. */
  open(listener: (events: TerminalEvent[]) => void): void {
    this.#listener = listener;
    this.#connection.open((event) => this.#handle(event));
    this.size = usableSize(this.#connection.size);
    this.#enter(ASK_BACKGROUND);
    // The first frame is drawn in this turn, and setting up to read would delay it.
    queueMicrotask(() => this.#read());
  }

  /** Gives the terminal back as it was found. */
  async close(): Promise<void> {
    this.#closed = true;
    this.#connection.close(await this.#leave());
  }

  /**
   * Shows a frame. If that takes a write, no other may be shown until the promise settles. `parkCursor` leaves
   * the cursor on the last row, for when Deno may load a module: it then erases from the cursor down.
   */
  show(cells: CellBuffer, parkCursor: boolean): Promise<void> | undefined {
    return this.#entered ? this.#send(this.#renderer.render(cells, parkCursor)) : undefined;
  }

  setPreferences(preferences: Preferences): void {
    this.#preferences = preferences;
    const { theme, colors, ascii } = this.appearance = appearanceFor(preferences, this.#connection.env);
    this.#renderer = new Renderer(new Palette(themeFor(theme, this.#background), colors), ascii);
  }

  /** Makes the next frame a whole one. */
  invalidate(): void {
    this.#renderer.invalidate();
  }

  askForReleases(wanted: boolean): void {
    if (wanted === this.#wantsReleases) return;
    this.#wantsReleases = wanted;
    if (this.#entered) this.#preamble += wanted ? PUSH_KEYBOARD : POP_KEYBOARD;
  }

  /** Steps out to the player's shell, if there is one to come back from. */
  suspend(): void {
    const { jobControl } = this.#connection;
    if (this.#entered && jobControl?.isAvailable()) {
      this.#leave().then((stalled) => jobControl.suspend(stalled));
    }
  }

  #send(bytes: Uint8Array): Promise<void> | undefined {
    if (this.#preamble === "") return bytes.length > 0 ? this.#connection.write(bytes) : undefined;
    const preamble = encoder.encode(this.#preamble);
    const whole = new Uint8Array(preamble.length + bytes.length);
    whole.set(preamble);
    whole.set(bytes, preamble.length);
    this.#preamble = "";
    return this.#connection.write(whole);
  }

  #emit(...events: TerminalEvent[]): void {
    if (!this.#closed && events.length > 0) this.#listener(events);
  }

  #enter(queries = ""): void {
    const pushKeyboard = this.#wantsReleases && !this.#entered;
    this.#entered = true;
    this.#preamble += ENTER + (pushKeyboard ? PUSH_KEYBOARD : "") + queries;
  }

  /** Gives whether the terminal is stalled. */
  #leave(): Promise<boolean> {
    if (!this.#entered) return Promise.resolve(false);
    this.#entered = false;
    return new Promise((resolve) => {
      const cancel = this.#clock.after(LEAVE_TIMEOUT, () => resolve(true));
      this.#send(encoder.encode((this.#wantsReleases ? POP_KEYBOARD : "") + LEAVE))!.then(() => {
        cancel();
        resolve(false);
      });
    });
  }

  #handle(event: ConnectionEvent): void {
    if (this.#closed) return;
    if (event.type === "ended") return this.#emit(event);
    if (event.type === "suspending") return this.#emit({ type: "key", key: "ctrl+z", phase: "press" });
    if (event.type === "continued") this.#enter();
    // The terminal may have moved or dropped text, even if it ends at the same size.
    this.size = usableSize(this.#connection.size);
    this.invalidate();
    this.#emit({ type: event.type === "continued" ? "continued" : "changed" });
  }

  async #read(): Promise<void> {
    const decoder = new Decoder();
    let cancelFlush: (() => void) | undefined;
    while (!this.#closed) {
      const bytes = await this.#connection.read();
      cancelFlush?.();
      if (!bytes) return this.#emit({ type: "ended", code: HANGUP_CODE });
      this.#deliver(decoder.push(bytes));
      const { patience } = decoder;
      if (patience !== undefined) {
        cancelFlush = this.#clock.after(patience, () => this.#deliver(decoder.flush()));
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
        this.setPreferences(this.#preferences);
        events.push({ type: "changed" });
      }
    }
    this.#emit(...events);
  }
}
