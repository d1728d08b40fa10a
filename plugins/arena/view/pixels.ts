import { type Canvas, type Color, contains, type Rect, type Size } from "ttycade/sdk";

/** A picture of square pixels, two to a terminal cell. A pixel that is never painted stays transparent. */
export class Pixels {
  readonly #size: Size;
  readonly #colors: (Color | undefined)[];

  constructor({ width, height }: Size) {
    this.#size = { width, height: 2 * height };
    this.#colors = Array(2 * width * height);
  }

  fill({ x, y, width, height }: Rect, color: Color): void {
    for (let row = y; row < y + height; row++) {
      for (let column = x; column < x + width; column++) {
        if (contains(this.#size, { x: column, y: row })) {
          this.#colors[row * this.#size.width + column] = color;
        }
      }
    }
  }

  drawOn(canvas: Canvas): void {
    const { width, height } = this.#size;
    for (let y = 0; y < height / 2; y++) {
      for (let x = 0; x < width; x++) {
        const top = this.#colors[2 * y * width + x], bottom = this.#colors[(2 * y + 1) * width + x];
        if (top === undefined) {
          if (bottom !== undefined) canvas.text(x, y, "▄", { fg: bottom });
        } else if (top === bottom) canvas.text(x, y, " ", { bg: top });
        else canvas.text(x, y, "▀", { fg: top, bg: bottom });
      }
    }
  }
}
