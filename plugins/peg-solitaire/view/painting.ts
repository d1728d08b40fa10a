import { type Canvas, clamp, type Color, type Look, mix, Pixels, type Point } from "ttycade/sdk";

interface Put extends Point {
  paint: Color;
  cover: number;
}

/** Square pixels in exact colours, which unlike those of a theme can be blended into soft edges and shadows. */
export class Painting {
  readonly width: number;
  readonly height: number;
  /** Row by row, and `undefined` where nothing has been painted. */
  #paints: (Color | undefined)[];
  /** By name, the `put` calls of a figure, placed from its own pixel. */
  readonly #figures = new Map<string, Put[]>();
  #recording?: Put[];

  constructor(columns: number, rows: number) {
    this.width = columns;
    this.height = 2 * rows;
    this.#paints = Array(this.width * this.height).fill(undefined);
  }

  /** A picture to paint on further. */
  copy(): Painting {
    const copy = new Painting(this.width, this.height / 2);
    copy.#paints = this.#paints.slice();
    return copy;
  }

  /** Covers a share of a pixel. The terminal's background is not known, so nothing blends with it. */
  put(x: number, y: number, paint: Color, cover = 1): void {
    this.#recording?.push({ x, y, paint, cover });
    if (cover <= 0 || x < 0 || y < 0 || x >= this.width || y >= this.height) return;
    const at = y * this.width + x;
    const below = this.#paints[at];
    if (below !== undefined) this.#paints[at] = mix(below, paint, cover);
    else if (cover > 0.5) this.#paints[at] = paint;
  }

  /**
   * Paints a shape that lies within `reach` of `centre`. Both functions take an offset from the centre; `depth`
   * says how far inside the shape that is, in pixels.
   */
  shape(
    centre: Point,
    reach: number,
    depth: (x: number, y: number) => number,
    paint: (x: number, y: number) => Color,
    opacity = 1,
  ): void {
    for (let row = Math.floor(centre.y - reach - 1); row <= centre.y + reach; row++) {
      for (let column = Math.floor(centre.x - reach - 1); column <= centre.x + reach; column++) {
        const x = column + 0.5 - centre.x;
        const y = row + 0.5 - centre.y;
        // An edge a little sharper than true coverage keeps small shapes crisp.
        const cover = clamp(0.5 + 1.5 * depth(x, y), 0, 1);
        if (cover > 0) this.put(column, row, paint(x, y), cover * opacity);
      }
    }
  }

  /** Paints a figure at `centre`, by copying the last of that name if there is one: shading is slow. */
  figure(name: string, centre: Point, paint: () => void): void {
    const left = Math.floor(centre.x);
    const top = Math.floor(centre.y);
    const puts = this.#figures.get(name);
    if (puts) {
      for (const put of puts) this.put(left + put.x, top + put.y, put.paint, put.cover);
      return;
    }
    const recording: Put[] = this.#recording = [];
    paint();
    this.#recording = undefined;
    this.#figures.set(name, recording.map((put) => ({ ...put, x: put.x - left, y: put.y - top })));
  }

  disc(centre: Point, radius: number, paint: (x: number, y: number) => Color, opacity = 1): void {
    this.shape(centre, radius, (x, y) => radius - Math.sqrt(x * x + y * y), paint, opacity);
  }

  ring(centre: Point, radius: number, thickness: number, paint: Color): void {
    const depth = (x: number, y: number): number =>
      thickness / 2 - Math.abs(Math.sqrt(x * x + y * y) - radius);
    this.shape(centre, radius + thickness, depth, () => paint);
  }

  draw(canvas: Canvas, look: Look): void {
    const { width, height } = this;
    const pixels = new Pixels({ width, height: height / 2 });
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const paint = this.#paints[y * width + x];
        if (paint !== undefined) pixels.set(x, y, paint);
      }
    }
    pixels.draw(canvas, look);
  }
}
