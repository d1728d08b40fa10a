// Pictures of a game's starting position.
import type { Player } from "../../arcade/player.ts";
import { resolveRequest } from "../../arcade/requests.ts";
import { wait, type Work } from "../../base/work/work.ts";
import { type LoadedGame, newId } from "../../engine/game/machine.ts";
import { FOOTER_ROWS, type Manifest } from "../../engine/game/manifest.ts";
import { STANDARD_WINDOW, type TypedOptions } from "../../engine/game/options.ts";
import { Keymap } from "../../engine/match/keymap.ts";
import { createHeader } from "../../engine/run/header.ts";
import { Run } from "../../engine/run/run.ts";
import type { Look } from "../../sdk/canvas.ts";
import type { CellBuffer } from "../../sdk/cells.ts";
import type { Size } from "../../sdk/grid.ts";
import { fade, shrink } from "./shrink.ts";

export interface StillRequest extends Size {
  options: TypedOptions;
  look: Look;
  /** It is shown without its colours. */
  faded?: boolean;
  /** The game's own `thumbnail` is passed over where its first frame fits. */
  fullFrame?: boolean;
}

// Never a daily's seed, which would give the puzzle away before the clock starts.
const SEED = "picture";

/** The canvas for a frame that is to be shown in `size`: that size, unless the game needs more. */
export function canvasFor({ minSize: [width, height] }: Manifest, size: Size): Size {
  return { width: Math.max(width, size.width), height: Math.max(height, size.height) };
}

/** The window that a board is fitted to. In a large canvas, large tiles look better than many. */
export function windowFor({ width, height }: Size): Size {
  return {
    width: Math.min(width, STANDARD_WINDOW.width),
    height: Math.min(height + FOOTER_ROWS, STANDARD_WINDOW.height),
  };
}

export function* drawStill(player: Player, game: LoadedGame, request: StillRequest): Work<CellBuffer> {
  const { manifest } = game;
  const { look, width, height } = request;
  const fits = width >= manifest.minSize[0] && height >= manifest.minSize[1];
  const thumbnail = game.features.thumbnail && !(fits && request.fullFrame);
  const standard = canvasFor(manifest, { ...STANDARD_WINDOW, height: STANDARD_WINDOW.height - FOOTER_ROWS });
  // In a smaller canvas a game may scroll, and show only a part of its board.
  const canvas = thumbnail || (fits && request.fullFrame) ? { width, height } : standard;
  const window = thumbnail ? STANDARD_WINDOW : windowFor(canvas);
  const options = resolveRequest(player, manifest, { preferred: request.options }, window);
  const header = createHeader(game, { options, seed: SEED, player: player.settings.name, date: "" });
  const { machine, people: [seat] } = yield* Run.start(game, header);
  try {
    const viewer = newId();
    yield* wait(machine.addViewer(viewer, seat));
    const { cells } = yield* wait(machine.draw(viewer, {
      ...canvas,
      look: { ...look, reducedMotion: true },
      time: 0,
      now: 0,
      keys: new Keymap(manifest.actions).labels(look.ascii),
      spectating: true,
      thumbnail: thumbnail || undefined,
    }));
    const picture = shrink(cells, request, look);
    if (request.faded) fade(picture);
    return picture;
  } finally {
    machine.dispose();
  }
}
