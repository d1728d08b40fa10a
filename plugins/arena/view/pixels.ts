import type { Canvas, Color, Rect, Size } from "ttycade/sdk";

/** A picture of square pixels, two to a terminal cell. A pixel that is never painted stays transparent. */
export class Pixels {
  readonly #rows: (Color | undefined)[][];

  constructor({ width, height }: Size) {
    this.#rows = Array.from({ length: 2 * height }, () => Array(width).fill(undefined));
  }

  fill({ x, y, width, height }: Rect, color: Color): void {
    for (let row = y; row < y + height; row++) {
      this.#rows[row]?.fill(color, Math.max(0, x), Math.max(0, x + width));
    }
  }

  drawOn(canvas: Canvas): void {
    for (let y = 0; 2 * y < this.#rows.length; y++) {
      const tops = this.#rows[2 * y], bottoms = this.#rows[2 * y + 1];
      for (let x = 0, end = 1; x < tops.length; x = end++) {
        const top = tops[x], bottom = bottoms[x];
        while (end < tops.length && tops[end] === top && bottoms[end] === bottom) end++;
        const run = { x, y, width: end - x, height: 1 };
        if (top === undefined) {
          if (bottom !== undefined) canvas.fill(run, "▄", { fg: bottom });
        } else if (top === bottom) canvas.fill(run, " ", { bg: top });
        else canvas.fill(run, "▀", { fg: top, bg: bottom });
      }
    }
  }
}
