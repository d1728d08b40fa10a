import type { Background, Task } from "../../base/work/background.ts";
import { newSeed } from "../../base/random_text.ts";
import type { Work } from "../../base/work/work.ts";
import { playOut } from "../../engine/bots/autoplay.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import { FOOTER_ROWS } from "../../engine/game/manifest.ts";
import { resolveOptions } from "../../engine/game/options.ts";
import { Keymap } from "../../engine/match/keymap.ts";
import { Match } from "../../engine/match/match.ts";
import { Viewer } from "../../engine/match/viewer.ts";
import { createHeader } from "../../engine/run/header.ts";
import { Run } from "../../engine/run/run.ts";
import type { Size } from "../../sdk/grid.ts";
import type { Frame } from "../../ui/screen.ts";

// How long the end of one demo stays before the next begins.
const INTERVAL = 2500;
// A game that ticks starts this many ticks in, since its first seconds have little to show.
const HEAD_START = 250;
// Half the usual rate is plenty for a glance, and the launcher may be left open.
const FRAME_DELAY = 33;

function* startDemo(game: LoadedGame, { width, height }: Size): Work<Run> {
  const { bot, options: typed = {} } = game.manifest.demo!;
  const window = { width, height: height + FOOTER_ROWS };
  const options = resolveOptions(game.manifest, typed, { window, player: bot });
  const header = createHeader(game, { options, seed: newSeed(), player: bot, date: "", bot });
  const run = yield* Run.start(game, header);
  // Only a first move shows whether the game ticks.
  yield* playOut(run, 1);
  if (run.due !== undefined) yield* playOut(run, HEAD_START);
  return run;
}

/** A game's demo, played by its bot in a corner of the launcher. It is never saved, and if it fails it stops. */
export class Preview {
  readonly #game: LoadedGame;
  readonly #background: Background;
  readonly #onChange: () => void;
  readonly #keymap: Keymap;
  #viewer?: Viewer;
  /** The size that the present demo, or the one that is starting, was made for. */
  #size?: Size;
  #starting?: Task;
  #endedAt?: number;
  #running = false;

  constructor(game: LoadedGame, background: Background, onChange: () => void) {
    this.#game = game;
    this.#background = background;
    this.#onChange = onChange;
    this.#keymap = new Keymap(game.manifest.actions);
  }

  /** A preview that is not running shows its last picture and needs no time. */
  setRunning(running: boolean): void {
    if (running === this.#running) return;
    this.#running = running;
    this.#viewer?.match.setPaused(!running);
  }

  close(): void {
    this.#starting?.cancel();
    this.#viewer?.leave();
    Promise.resolve(this.#viewer?.match.close()).then(() => this.#game.unload());
  }

  draw({ canvas, look, now, requestFrame }: Frame): void {
    const { width, height } = canvas;
    const expired = this.#running && now >= (this.#endedAt ?? Infinity) + INTERVAL;
    if (expired || width !== this.#size?.width || height !== this.#size.height) {
      this.#begin({ width, height });
    }
    const viewer = this.#viewer;
    if (!viewer || viewer.match.failure) return;
    const keys = this.#keymap.labels(look.ascii);
    const { picture } = viewer.picture({ width, height, look, keys, spectating: true });
    if (picture) canvas.paste(picture.cells);
    if (!this.#running || this.#starting) return;
    if (viewer.over || viewer.match.stuck) requestFrame((this.#endedAt ??= now) + INTERVAL - now);
    const delay = viewer.animating ? 0 : picture?.frameDelay;
    if (delay !== undefined) requestFrame(Math.max(FRAME_DELAY, delay));
  }

  #begin(size: Size): void {
    if (this.#starting) return;
    this.#size = size;
    this.#starting = this.#background.start(startDemo(this.#game, size), (run) => {
      const match = new Match(run, { background: this.#background });
      this.#viewer?.leave();
      this.#viewer?.match.close();
      this.#viewer = new Viewer(match, { onChange: this.#onChange });
      this.#starting = undefined;
      this.#endedAt = undefined;
      match.setPaused(!this.#running);
      this.#onChange();
    }, () => {});
  }
}
