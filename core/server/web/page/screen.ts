// The terminal on the page: its size, its colours, and its keyboard and touch input.
import { WebglAddon } from "@xterm/addon-webgl";
import { Terminal } from "@xterm/xterm";
import type { KeyStroke } from "../../../base/keys.ts";
import type { Size } from "../../../sdk/grid.ts";
import { copyFromTerminal } from "./clipboard.ts";
import { keyName, keySequence } from "./keys.ts";

/** The letters grow until a window has about this many cells, and shrink only to give a game its room. */
const ROOMY: Size = { width: 100, height: 30 };
const SMALLEST: Size = { width: 40, height: 14 };
const FONT_SIZES = { least: 5, usual: 14, most: 28 };
/** A cell's size as a share of the font's. */
const CELL = { width: 0.61, height: 1.2 };
/** These stay the browser's. Shift-Tab is the keyboard's way out to the rest of the page. */
const BROWSER_KEYS = ["f5", "f11", "f12", "shift+tab", "ctrl+v", "ctrl++", "ctrl+=", "ctrl+-", "ctrl+0"];

/** A desktop browser's phone mode claims more pixels than it has, and WebGL would show only a corner. */
function emulatesPixelRatio({ contentRect, devicePixelContentBoxSize }: ResizeObserverEntry): boolean {
  const pixels = devicePixelContentBoxSize?.[0].inlineSize;
  return pixels !== undefined &&
    Math.abs(pixels - contentRect.width * devicePixelRatio) > 2 * devicePixelRatio;
}

export class Screen {
  readonly terminal = new Terminal({
    fontFamily: '"Arcade Mono", monospace',
    scrollback: 0,
    cursorInactiveStyle: "none",
  });
  readonly #box: HTMLElement;
  readonly #send: (text: string) => void;
  /** The name that each key of the keyboard had when it went down. */
  readonly #held = new Map<string, string>();
  #minSize = SMALLEST;
  #reportsReleases = false;

  constructor(box: HTMLElement, send: (text: string) => void) {
    const { terminal } = this;
    this.#box = box;
    this.#send = send;
    this.#applyTheme();
    terminal.open(box);
    this.#drawWithWebGl();
    terminal.textarea!.ariaLabel =
      "The arcade's screen. With a screen reader, press Shift-Tab and choose Line mode.";
    terminal.textarea!.inputMode = "none";
    terminal.onData(send);
    this.#offerReleases();
    terminal.parser.registerOscHandler(52, (data) => (copyFromTerminal(data), true));
    terminal.attachCustomKeyEventHandler((event) => this.#handleKey(event));
    for (const type of ["touchstart", "touchmove", "touchend"] as const) {
      box.addEventListener(type, (event) => this.#handleTouch(event), { capture: true, passive: false });
    }
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      const channels = this.#applyTheme().slice(1).match(/../g)!;
      send(`\x1b]11;rgb:${channels.join("/")}\x1b\\`);
    });
    new ResizeObserver(() => this.#fit()).observe(box);
    this.#fit();
  }

  get size(): Size {
    return { width: this.terminal.cols, height: this.terminal.rows };
  }

  needs({ width, height } = SMALLEST): void {
    this.#minSize = { width: Math.max(width, SMALLEST.width), height: Math.max(height, SMALLEST.height) };
    this.#fit();
  }

  /** Forgets the modes of the last visit, after whatever of its output is still waiting. */
  reset(): void {
    this.terminal.write("\x1bc", () => this.#reportsReleases = false);
  }

  /** Clears the screen, and gives what a command that has ended left on it. */
  async takeText(): Promise<string> {
    await new Promise<void>((resolve) => this.terminal.write("", resolve));
    const { active } = this.terminal.buffer;
    const rows = Array.from({ length: active.length }, (_, row) => active.getLine(row)!);
    this.reset();
    return rows.map((row) => (row.isWrapped ? "" : "\n") + row.translateToString(true)).join("").trim();
  }

  /** Shows or hides a phone's own keyboard. */
  toggleKeyboard(): void {
    const input = this.terminal.textarea!;
    input.inputMode = input.inputMode === "none" ? "text" : "none";
    input.blur();
    input.focus();
  }

  stroke(key: string, phase: KeyStroke["phase"], text?: string): boolean {
    const sequence = keySequence(key, phase, text);
    if (sequence && (phase !== "release" || this.#reportsReleases)) this.#send(sequence);
    return sequence !== undefined;
  }

  get #grid(): DOMRect {
    return this.#box.querySelector(".xterm-screen")!.getBoundingClientRect();
  }

  /** Only this renderer draws lines and blocks itself, so that they join at every size. */
  #drawWithWebGl(): void {
    try {
      const addon = new WebglAddon();
      addon.onContextLoss(() => addon.dispose());
      this.terminal.loadAddon(addon);
      new ResizeObserver(([entry]) => emulatesPixelRatio(entry) && addon.dispose()).observe(this.#box);
    } catch {
      // Without WebGL, xterm.js draws with the font.
    }
  }

  /** Takes the colours from the style sheet, and returns the background. */
  #applyTheme(): string {
    const color = (name: string): string => getComputedStyle(this.#box).getPropertyValue(name).trim();
    const background = color("--background");
    this.terminal.options.theme = { background, foreground: color("--text"), cursor: color("--accent") };
    return background;
  }

  #fit(): void {
    const { terminal } = this;
    const { clientWidth, clientHeight } = this.#box;
    if (clientWidth === 0 || clientHeight === 0) return;
    const fontFor = ({ width, height }: Size): number =>
      Math.floor(Math.min(clientWidth / width / CELL.width, clientHeight / height / CELL.height));
    const wanted = Math.min(Math.max(fontFor(ROOMY), FONT_SIZES.usual), FONT_SIZES.most);
    terminal.options.fontSize = Math.max(FONT_SIZES.least, Math.min(wanted, fontFor(this.#minSize)));
    const { width, height } = this.#grid;
    terminal.resize(
      Math.floor(clientWidth / (width / terminal.cols)),
      Math.floor(clientHeight / (height / terminal.rows)),
    );
  }

  /** Answers the kitty protocol's requests: to switch it on, to switch it off, and to say which it is. */
  #offerReleases(): void {
    const on = (prefix: string, act: () => void): unknown =>
      this.terminal.parser.registerCsiHandler({ prefix, final: "u" }, () => (act(), true));
    on(">", () => this.#reportsReleases = true);
    on("<", () => this.#reportsReleases = false);
    on("?", () => this.#send(`\x1b[?${this.#reportsReleases ? 31 : 0}u`));
  }

  /** Returns whether xterm.js should handle the key. */
  #handleKey(event: KeyboardEvent): boolean {
    const name = keyName(event);
    const copies = name === "ctrl+c" && this.terminal.hasSelection();
    if (event.metaKey || copies || BROWSER_KEYS.includes(name)) return false;
    // A bare Escape would make the host wait to see whether a sequence follows.
    if (event.isComposing || (!this.#reportsReleases && name !== "escape")) return true;
    if (event.type === "keyup") {
      this.stroke(this.#held.get(event.code) ?? name, "release");
      this.#held.delete(event.code);
    } else if (event.type === "keydown") {
      if (!event.repeat) this.#held.set(event.code, name);
      const text = [...event.key].length === 1 ? event.key : undefined;
      if (!this.stroke(this.#held.get(event.code) ?? name, event.repeat ? "repeat" : "press", text)) {
        return true;
      }
      event.preventDefault();
    }
    return false;
  }

  /** A finger is the left button of a mouse. Left to the browser, a tap would also bring up its keyboard. */
  #handleTouch(event: TouchEvent): void {
    event.preventDefault();
    event.stopPropagation();
    if (this.terminal.modes.mouseTrackingMode === "none") return;
    const { left, top, width, height } = this.#grid;
    const [{ clientX, clientY }] = Array.from(event.changedTouches);
    const cell = (share: number, count: number): number =>
      Math.min(Math.max(Math.ceil(share * count), 1), count);
    const column = cell((clientX - left) / width, this.terminal.cols);
    const row = cell((clientY - top) / height, this.terminal.rows);
    const button = event.type === "touchmove" ? 32 : 0;
    this.#send(`\x1b[<${button};${column};${row}${event.type === "touchend" ? "m" : "M"}`);
  }
}
