// On a host, one player's huge board would take everyone's time.
import { UsageError } from "../base/errors.ts";
import type { Options } from "../engine/game/machine.ts";
import type { Manifest } from "../engine/game/manifest.ts";
import { parseOption } from "../engine/game/options.ts";
import type { Size } from "../sdk/grid.ts";
import type { Arcade } from "./arcade.ts";

/** The window that a board is fitted to. */
export function boardWindow({ largestBoard }: Arcade, window: Size): Size {
  const { width, height } = largestBoard?.window ?? window;
  return { width: Math.min(window.width, width), height: Math.min(window.height, height) };
}

export function requireAffordableBoard({ largestBoard }: Arcade, manifest: Manifest, options: Options): void {
  if (!largestBoard) return;
  const cellsOf = (size: unknown): number => (size as Size).width * (size as Size).height;
  for (const [name, { type }] of Object.entries(manifest.options ?? {})) {
    if (type !== "size" || options[name] === undefined) continue;
    const fitted = parseOption(manifest, name, "fit", { window: largestBoard.window, player: "" });
    const most = Math.max(largestBoard.cells, cellsOf(fitted));
    if (cellsOf(options[name]) > most) {
      throw new UsageError(`--${name} is too large for this arcade: use at most ${most} cells, or fit.`);
    }
  }
}
