import { LOG_LINES } from "../../sandbox/limits.ts";
import type { Size } from "../../sdk/grid.ts";
import { clamp } from "../../sdk/motion.ts";
import { cleanText, truncate, wrap } from "../../sdk/text.ts";
import type { Pane } from "../../ui/compositor.ts";
import type { ScreenCanvas } from "../../ui/screen.ts";

const LOG_ROWS = 5;

/** Whether a line goes on with a value that the console has laid out in several, or with an error's calls. */
function continues(message: string[], line: string): boolean {
  const isOpen = message.some((text) => /[[{]$/.test(text)) && /^ |[[{]$/.test(message.at(-1)!) ||
    /^ +at /.test(line);
  return isOpen && /^[ \]}]/.test(line);
}

/** A message that is too tall runs on instead, so that its beginning is not what scrolls away. */
function fit(message: string[], { width, height }: Size): string[] {
  if (message.length <= height) return message;
  const lines = wrap(message.map((line) => line.trim()).join(" "), width);
  return [...lines.slice(0, height - 1), lines.slice(height - 1).join(" ")].filter((line) => line !== "");
}

/** The latest lines of `console.log`, below the game, in as many rows as the game can spare. */
export class LogPane implements Pane {
  /** The rows that the game needs. */
  reserved = 0;
  readonly #messages: string[][] = [];

  add(text: string): void {
    for (const line of text.split("\n").map(cleanText)) {
      const last = this.#messages.at(-1);
      if (last && last.length < LOG_LINES && continues(last, line)) last.push(line);
      else this.#messages.push([line]);
    }
    this.#messages.splice(0, this.#messages.length - LOG_ROWS);
  }

  rows(window: Size): number {
    // Its height stays the same as lines come, so that the game is resized only once.
    return this.#messages.length === 0 ? 0 : clamp(window.height - this.reserved, 0, LOG_ROWS + 1);
  }

  draw(canvas: ScreenCanvas): void {
    if (this.#messages.length === 0) return;
    const ruled = canvas.height > 1;
    canvas.fill(canvas.bounds, " ", { bg: "background" });
    if (ruled) {
      canvas.fill({ x: 0, y: 0, width: canvas.width, height: 1 }, "─", { fg: "faint" });
      canvas.text(2, 0, " console ", { fg: "muted" });
    }
    const room = { width: canvas.width - 2, height: canvas.height - Number(ruled) };
    this.#messages.flatMap((message) => fit(message, room)).slice(-room.height)
      .forEach((line, row) =>
        canvas.text(1, Number(ruled) + row, truncate(line, room.width), { fg: "muted" })
      );
  }
}
