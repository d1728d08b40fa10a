// Games played by bots in this process, on a simulated clock.
import { playOut } from "../../core/engine/bots/autoplay.ts";
import { createHeader } from "../../core/engine/run/header.ts";
import { Keymap } from "../../core/engine/match/keymap.ts";
import type { Entry, Recording } from "../../core/engine/run/log.ts";
import type { LoadedGame } from "../../core/engine/game/machine.ts";
import { FOOTER_ROWS } from "../../core/engine/game/manifest.ts";
import { resolveOptions, STANDARD_WINDOW, type TypedOptions } from "../../core/engine/game/options.ts";
import { Run } from "../../core/engine/run/run.ts";
import { Background } from "../../core/base/work/background.ts";
import { ManualClock } from "../../core/base/time/manual_clock.ts";
import { finish } from "../../core/base/work/work.ts";
import { Viewer } from "../../core/engine/match/viewer.ts";
import { frameTime } from "../../core/ui/scheduler.ts";
import { Match } from "../../core/engine/match/match.ts";
import type { Size } from "../../core/sdk/grid.ts";
import { Palette } from "../../core/terminal/output/palette.ts";
import { Renderer } from "../../core/terminal/output/renderer.ts";
import { themeFor } from "../../core/terminal/output/themes.ts";

export function botRun(game: LoadedGame, bot: string, seed: string, typed: TypedOptions = {}): Run {
  const options = resolveOptions(game.manifest, typed, { window: STANDARD_WINDOW, player: bot });
  return finish(Run.start(
    game,
    createHeader(game, { options, seed, bot, player: bot, date: "2030-01-01T00:00:00.000Z" }),
  ));
}

/** Plays a run until `done` says so, or it is over. */
export function playUntil(run: Run, done: () => boolean): void {
  for (let limit = 1; !run.over && !done(); limit++) finish(playOut(run, limit));
}

export function record(run: Run, done = (): boolean => false): Recording {
  const entries: Entry[] = [];
  run.log = (entry) => entries.push(entry);
  playUntil(run, done);
  finish(run.seal());
  return { header: run.header, entries };
}

/** Plays on as the arcade would, with every frame of animation, and gives the bytes of each frame. */
export function* frameSizes(run: Run, window: Size, colors: number): Generator<number> {
  const clock = new ManualClock();
  const match = new Match(run, { background: new Background(clock) });
  let changed = false;
  const viewer = new Viewer(match, { onChange: () => changed = true });
  const renderer = new Renderer(new Palette(themeFor("auto", 0x000000), colors));
  const view = {
    width: window.width,
    height: window.height - FOOTER_ROWS,
    look: { ascii: false, colors, reducedMotion: false },
    keys: new Keymap(run.game.manifest.actions).labels(false),
    spectating: true,
  };
  match.setPaused(false);
  while (!run.over) {
    const { cells, frameDelay } = viewer.picture(view).picture!;
    yield renderer.render(cells).length;
    const delay = viewer.animating ? 0 : frameDelay;
    // The nudge keeps rounding from landing on the same frame twice.
    const next = delay === undefined ? Infinity : frameTime(clock.time + 1e-6, delay);
    for (changed = false; !changed && clock.fire(next););
    if (!changed) clock.time = next;
    clock.pass(0);
  }
}
