import type { Look } from "../../sdk/canvas.ts";
import type { CellBuffer } from "../../sdk/cells.ts";
import type { Point, Size } from "../../sdk/grid.ts";
import { textWidth } from "../../sdk/text.ts";
import type { Json, PointerInput, Status } from "../../sdk/values.ts";
import { Controls } from "./controls.ts";
import { createHeader } from "../run/header.ts";
import { isBindable, type KeyStroke } from "../../base/keys.ts";
import { Keymap } from "./keymap.ts";
import type { Entry, Recording } from "../run/log.ts";
import type { LoadedGame } from "../game/machine.ts";
import { FOOTER_ROWS } from "../game/manifest.ts";
import { resolveOptions, STANDARD_WINDOW } from "../game/options.ts";
import { Run } from "../run/run.ts";
import { Match } from "./match.ts";

export interface TestSetup {
  /** As they would be typed. An option of type `file` takes the file's text. */
  options?: Record<string, string | number | boolean>;
  /** Default: "test". */
  seed?: string;
  /** The canvas. Default: 80×23, which is what an 80×24 window leaves. */
  size?: Size;
  look?: Partial<Look>;
  /** A bot to put in the player's seat. */
  bot?: string;
}

/** A game played without a terminal, through the same session and controls as a real one. */
export class Tester<State = Json> {
  readonly run: Run;
  readonly recording: Recording;
  /** The size of the canvas. Set it to resize. */
  size: Size;
  readonly #look: Look;
  readonly #match: Match;
  readonly #controls: Controls;
  #clock = 0;

  constructor(game: LoadedGame, setup: TestSetup = {}) {
    this.size = setup.size ?? { ...STANDARD_WINDOW, height: STANDARD_WINDOW.height - FOOTER_ROWS };
    this.#look = { ascii: false, colors: 1 << 24, reducedMotion: false, ...setup.look };
    const player = "Ada";
    const typed = Object.entries(setup.options ?? {}).map(([name, value]) => [name, String(value)]);
    const window = { width: this.size.width, height: this.size.height + FOOTER_ROWS };
    const options = resolveOptions(game.manifest, Object.fromEntries(typed), { window, player });
    const plan = {
      options,
      seed: setup.seed ?? "test",
      player,
      date: "2030-01-01T00:00:00.000Z",
      bot: setup.bot,
    };
    const entries: Entry[] = [];
    this.run = new Run(game, createHeader(game, plan));
    this.run.log = (entry) => entries.push(entry);
    this.recording = { header: this.run.header, entries };
    this.#match = new Match(this.run, 0);
    this.#match.reducedMotion = this.#look.reducedMotion;
    this.#controls = new Controls(this.#match, new Keymap(game.manifest.actions));
    this.#controls.releases = true;
  }

  /** A copy of the game's state. */
  get state(): State {
    return JSON.parse(this.run.machine.snapshot())[0];
  }

  get status(): Status {
    return this.run.status;
  }

  /** What the line under the game would say: why a move was refused, or the hint. */
  get notice(): string | undefined {
    return this.#match.notice ?? this.#match.hint?.text;
  }

  /** Taps keys, named as in the manifest: "up", "space", "a". Undo, redo and hint keys work too. */
  press(...keys: string[]): this {
    for (const key of keys) this.hold(key).release(key);
    return this;
  }

  hold(key: string): this {
    return this.#stroke(key, "press");
  }

  release(key: string): this {
    return this.#stroke(key, "release");
  }

  /** Taps the key of each character. */
  type(text: string): this {
    for (const character of text) {
      const key = character === " " ? "space" : character.toLowerCase();
      this.#stroke(key, "press", character).#stroke(key, "release");
    }
    return this;
  }

  click(point: Point, button: PointerInput["button"] = "left"): this {
    return this.#point(point, "down", button).#point(point, "up", button);
  }

  drag(from: Point, to: Point): this {
    return this.#point(from, "down", "left").#point(to, "drag", "left").#point(to, "up", "left");
  }

  /** Lets time pass: ticks run, bots play, animations move on. */
  wait(milliseconds: number): this {
    const end = this.#clock + milliseconds;
    do {
      this.#clock = Math.min(end, this.#clock + (this.#match.wakeDelay ?? Infinity));
      this.#match.update(this.#clock);
      this.#think();
    } while (this.#clock < end);
    return this;
  }

  /** The canvas, as lines of text without trailing spaces. */
  screen(): string[] {
    return this.cells().lines();
  }

  /** Where some text first appears on the canvas. Throws if it does not. */
  find(text: string): Point {
    const lines = this.screen();
    const y = lines.findIndex((line) => line.includes(text));
    if (y < 0) throw new Error(`"${text}" is not on the screen:\n${lines.join("\n")}`);
    return { x: textWidth(lines[y].slice(0, lines[y].indexOf(text))), y };
  }

  cells(): CellBuffer {
    const { time, hint } = this.#match;
    const { machine, now, unattended: spectating } = this.run;
    const keys = this.#controls.keymap.labels(this.#look.ascii);
    return machine.draw({ ...this.size, look: this.#look, time, now, keys, spectating, hint }).cells;
  }

  #stroke(key: string, phase: KeyStroke["phase"], typed?: string): this {
    if (!isBindable(key)) throw new Error(`"${key}" is not the name of a key that a game can get`);
    const text = typed ?? (key === "space" ? " " : [...key].length === 1 ? key : undefined);
    const command = this.#controls.stroke({ key, text, phase }, this.#clock);
    const { manifest } = this.run.game;
    if (manifest.undo && (command === "undo" || command === "redo")) this.#match[command]();
    if (manifest.hint && command === "hint") this.#match.askHint();
    return this.#think();
  }

  #point({ x, y }: Point, phase: PointerInput["phase"], button: PointerInput["button"]): this {
    // Hotspots come from the last frame.
    this.cells();
    this.#match.send({ type: "pointer", phase, button, x, y });
    return this.#think();
  }

  #think(): this {
    while (this.#match.thinking) this.#match.work();
    return this;
  }
}
