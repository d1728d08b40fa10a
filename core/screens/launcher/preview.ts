import { playOut } from "../../engine/bots/autoplay.ts";
import { createHeader } from "../../engine/run/header.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import { FOOTER_ROWS } from "../../engine/game/manifest.ts";
import { Keymap } from "../../engine/match/keymap.ts";
import { resolveOptions } from "../../engine/game/options.ts";
import { Run } from "../../engine/run/run.ts";
import { Match } from "../../engine/match/match.ts";
import type { Size } from "../../sdk/grid.ts";
import { newSeed } from "../../base/random_text.ts";
import type { Frame } from "../../ui/screen.ts";

// How long the end of one demo stays before the next begins.
const INTERVAL = 2500;
// A game that ticks starts this many ticks in, since its first seconds have little to show.
const HEAD_START = 250;

/** A game's demo, played by its bot in a corner of the launcher. It is never saved. */
export class Preview {
  readonly #game: LoadedGame;
  readonly #keymap: Keymap;
  #match?: Match;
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
    if (running) this.#match?.resume(now);
    else this.#match?.pause();
  }

  update(now: number): void {
    const match = this.#match;
    this.#now = now;
    if (!match || !this.#running) return;
    match.update(now);
    if (match.run.over || match.stuck) this.#restartAt ??= now + INTERVAL;
    if (now >= (this.#restartAt ?? Infinity)) this.#match = this.#restartAt = undefined;
  }

  work(): boolean {
    if (!this.#match?.thinking) return false;
    this.#match.work();
    return true;
  }

  wakeTime(): number | undefined {
    const match = this.#match;
    if (!match || !this.#running) return undefined;
    const ended = match.run.over || match.stuck;
    const delay = match.thinking || ended ? 0 : match.wakeDelay;
    return this.#restartAt ?? (delay === undefined ? undefined : this.#now + delay);
  }

  draw({ canvas, look, now, requestFrame }: Frame): void {
    const { width, height } = canvas;
    if (!this.#match || width !== this.#size?.width || height !== this.#size.height) {
      this.#begin({ width, height }, now);
    }
    const { run, time, animating } = this.#match!;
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
    this.#match = new Match(run, now);
    if (!this.#running) this.#match.pause();
  }
}
