import { playOut } from "../engine/autoplay.ts";
import { createHeader } from "../engine/header.ts";
import type { LoadedGame } from "../engine/machine.ts";
import { FOOTER_ROWS } from "../engine/manifest.ts";
import { Keymap } from "../engine/keymap.ts";
import { resolveOptions } from "../engine/options.ts";
import { Run } from "../engine/run.ts";
import { Session } from "../engine/session.ts";
import type { Size } from "../sdk/grid.ts";
import { newSeed } from "../store/run_writer.ts";
import type { Frame } from "./screen.ts";

// How long the end of one demo stays before the next begins.
const INTERVAL = 2500;
// A game that ticks starts this many ticks in, since its first seconds have little to show.
const HEAD_START = 250;

/** A game's demo, played by its bot in a corner of the launcher. It is never saved. */
export class Preview {
  readonly #game: LoadedGame;
  readonly #keymap: Keymap;
  #session?: Session;
  #size?: Size;
  #now = 0;
  #restartAt?: number;
  #running = true;

  constructor(game: LoadedGame) {
    this.#game = game;
    this.#keymap = new Keymap(game.manifest.actions);
  }

  /** A preview that is not running shows its last picture and needs no time. */
  setRunning(running: boolean, now: number): void {
    if (running === this.#running) return;
    this.#running = running;
    if (running) this.#session?.resume(now);
    else this.#session?.pause();
  }

  update(now: number): void {
    const session = this.#session;
    this.#now = now;
    if (!session || !this.#running) return;
    session.update(now);
    if (session.run.over || session.stuck) this.#restartAt ??= now + INTERVAL;
    if (now >= (this.#restartAt ?? Infinity)) this.#session = this.#restartAt = undefined;
  }

  work(): boolean {
    if (!this.#session?.thinking) return false;
    this.#session.work();
    return true;
  }

  wakeTime(): number | undefined {
    const session = this.#session;
    if (!session || !this.#running) return undefined;
    const ended = session.run.over || session.stuck;
    const delay = session.thinking || ended ? 0 : session.wakeDelay;
    return this.#restartAt ?? (delay === undefined ? undefined : this.#now + delay);
  }

  draw({ canvas, look, now, requestFrame }: Frame): void {
    const { width, height } = canvas;
    if (!this.#session || width !== this.#size?.width || height !== this.#size.height) {
      this.#begin({ width, height }, now);
    }
    const { run, time, animating } = this.#session!;
    const keys = this.#keymap.labels(look.ascii);
    const picture = run.machine.draw({ width, height, look, time, now: run.now, keys, spectating: true });
    canvas.paste(picture.cells);
    // Half the usual rate is plenty for a glance, and the launcher may be left open.
    if (this.#running && (animating || picture.frameDelay !== undefined)) {
      requestFrame(Math.max(33, animating ? 0 : picture.frameDelay!));
    }
  }

  #begin(size: Size, now: number): void {
    const { manifest } = this.#game;
    const { bot, options: typed = {} } = manifest.demo!;
    const window = { width: size.width, height: size.height + FOOTER_ROWS };
    const options = resolveOptions(manifest, typed, { window, player: bot });
    const run = new Run(
      this.#game,
      createHeader(this.#game, { options, seed: newSeed(), player: bot, date: "", bot }),
    );
    // Only a first move shows whether the game ticks.
    playOut(run, 1);
    if (run.due !== undefined) playOut(run, HEAD_START);
    this.#size = size;
    this.#now = now;
    this.#restartAt = undefined;
    this.#session = new Session(run, now);
    if (!this.#running) this.#session.pause();
  }
}
