import type { Player } from "../../arcade/player.ts";
import { resolveRequest } from "../../arcade/requests.ts";
import { newSeed } from "../../base/random_text.ts";
import type { Task } from "../../base/work/background.ts";
import type { Work } from "../../base/work/work.ts";
import { playOut } from "../../engine/bots/autoplay.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import type { Manifest } from "../../engine/game/manifest.ts";
import type { TypedOptions } from "../../engine/game/options.ts";
import { seatsOf, withSeats } from "../../engine/game/seats.ts";
import { Keymap } from "../../engine/match/keymap.ts";
import { Match } from "../../engine/match/match.ts";
import { Viewer } from "../../engine/match/viewer.ts";
import { botNames, createHeader } from "../../engine/run/header.ts";
import { Run } from "../../engine/run/run.ts";
import type { CellBuffer } from "../../sdk/cells.ts";
import type { Size } from "../../sdk/grid.ts";
import type { Frame } from "../../ui/screen.ts";
import { shrink } from "./shrink.ts";
import { canvasFor, windowFor } from "./still.ts";

// How long the end of one demo stays before the next begins.
const INTERVAL = 2500;
// A game that ticks starts this many ticks in, since its first seconds have little to show.
const HEAD_START = 250;
// The head start ends after this long, since a slow bot or a sandbox would leave the box empty for seconds.
const HEAD_START_TIME = 250;
// Half the usual rate is plenty for a glance, and the launcher may be left open.
const FRAME_DELAY = 33;

/** The player's choices over the demo's own options, which never set one that is chosen by its picture. */
function demoOptions({ demo, options = {} }: Manifest, chosen: TypedOptions): TypedOptions {
  const own = Object.entries(demo!.options ?? {}).filter(([name]) => {
    const spec = options[name];
    return !(spec.type === "choice" && spec.pictures);
  });
  return { ...Object.fromEntries(own), ...chosen };
}

function* startDemo(player: Player, game: LoadedGame, chosen: TypedOptions, size: Size): Work<Run> {
  const { manifest } = game;
  const { bot } = manifest.demo!;
  const window = windowFor(size);
  const options = resolveRequest(player, manifest, { preferred: demoOptions(manifest, chosen) }, window);
  // The demo's bot stands in for people, and for bots in files or at URLs.
  const seats = seatsOf(manifest, options)?.map((seat) =>
    botNames(game).includes(seat.bot ?? "") ? seat : { name: bot, bot }
  );
  const plan = seats ? { options: withSeats(manifest, options, seats) } : { options, bot };
  const run = yield* Run.start(game, createHeader(game, { ...plan, seed: newSeed(), player: bot, date: "" }));
  const { clock } = player.arcade.background;
  const deadline = clock.now() + HEAD_START_TIME;
  for (let ticks = 1; game.features.ticks && ticks <= HEAD_START && clock.now() < deadline; ticks++) {
    yield* playOut(run, ticks);
    // Only a first move shows whether it ticks with these options.
    if (run.due === undefined) break;
  }
  return run;
}

/** A game played by its demo's bot, over and over. It is never saved, and if it fails it stops. */
export class Demo {
  readonly #player: Player;
  readonly #game: LoadedGame;
  readonly #onChange: () => void;
  readonly #keymap: Keymap;
  #viewer?: Viewer;
  #picture?: CellBuffer;
  /** The size and the options that the present game, or the one that is starting, was made for. */
  #terms?: string;
  #starting?: Task;
  #startFailed = false;
  #endedAt?: number;
  #running = false;
  #closed = false;

  constructor(player: Player, game: LoadedGame, onChange: () => void) {
    this.#player = player;
    this.#game = game;
    this.#onChange = onChange;
    this.#keymap = new Keymap(game.manifest.actions);
  }

  get failed(): boolean {
    return this.#startFailed || this.#viewer?.match.failure !== undefined;
  }

  /** A demo that is not running shows its last picture and needs no time. */
  setRunning(running: boolean): void {
    if (running === this.#running) return;
    this.#running = running;
    this.#viewer?.match.setPaused(!running);
  }

  /** Frees the game. The last picture can still be drawn. */
  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#starting?.cancel();
    this.#viewer?.leave();
    Promise.resolve(this.#viewer?.match.close()).then(() => this.#game.unload());
  }

  draw(frame: Frame, options: TypedOptions): void {
    if (!this.#closed) this.#refresh(frame, options);
    if (this.#picture && !this.failed) frame.canvas.paste(this.#picture);
  }

  #refresh({ canvas, look, now, requestFrame }: Frame, options: TypedOptions): void {
    const size = canvasFor(this.#game.manifest, canvas);
    const terms = JSON.stringify([size, options]);
    const expired = this.#running && now >= (this.#endedAt ?? Infinity) + INTERVAL;
    if (expired || terms !== this.#terms) this.#begin(terms, options, size);
    const viewer = this.#viewer;
    if (!viewer || this.failed) return;
    const keys = this.#keymap.labels(look.ascii);
    const { picture } = viewer.picture({ ...size, look, keys, spectating: true });
    const fits = size.width === canvas.width && size.height === canvas.height;
    this.#picture = picture && !fits ? shrink(picture.cells, canvas, look) : picture?.cells;
    if (!this.#running || this.#starting) return;
    if (viewer.over || viewer.match.stuck) requestFrame((this.#endedAt ??= now) + INTERVAL - now);
    const delay = viewer.animating ? 0 : picture?.frameDelay;
    if (delay !== undefined) requestFrame(Math.max(FRAME_DELAY, delay));
  }

  #begin(terms: string, options: TypedOptions, size: Size): void {
    if (this.#starting) return;
    const { background } = this.#player.arcade;
    const started = (run?: Run): void => {
      this.#viewer?.leave();
      this.#viewer?.match.close();
      this.#viewer = run && new Viewer(new Match(run, { background }), { onChange: this.#onChange });
      this.#viewer?.match.setPaused(!this.#running);
      this.#startFailed = !run;
      this.#starting = this.#endedAt = undefined;
      this.#onChange();
    };
    this.#terms = terms;
    this.#starting = background.start(
      startDemo(this.#player, this.#game, options, size),
      started,
      () => started(),
    );
  }
}
