import type { Size } from "../sdk/grid.ts";
import { clamp } from "../sdk/motion.ts";
import { cleanText, truncate } from "../sdk/text.ts";
import type { Pane } from "../ui/compositor.ts";
import type { ScreenCanvas } from "../ui/screen.ts";

const LOG_ROWS = 5;

/** The latest lines of `console.log`, below the game, in as many rows as the game can spare. */
export class LogPane implements Pane {
  /** The rows that the game needs. */
  reserved = 0;
  readonly #lines: string[] = [];

  add(text: string): void {
    this.#lines.push(...text.split("\n").map(cleanText));
    this.#lines.splice(0, this.#lines.length - LOG_ROWS);
  }

  rows(window: Size): number {
    // Its height stays the same as lines come, so that the game is resized only once.
    return this.#lines.length === 0 ? 0 : clamp(window.height - this.reserved, 0, LOG_ROWS + 1);
  }

  draw(canvas: ScreenCanvas): void {
    if (this.#lines.length === 0) return;
    const ruled = canvas.height > 1;
    canvas.fill(canvas.bounds, " ", { bg: "background" });
    if (ruled) {
      canvas.fill({ x: 0, y: 0, width: canvas.width, height: 1 }, "─", { fg: "faint" });
      canvas.text(2, 0, " console ", { fg: "muted" });
    }
    this.#lines.slice(ruled ? 1 - canvas.height : -1)
      .forEach((line, row) =>
        canvas.text(1, Number(ruled) + row, truncate(line, canvas.width - 2), { fg: "muted" })
      );
  }
}
