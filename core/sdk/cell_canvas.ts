import type { BoxStyle, Canvas, Style, TextStyle } from "./canvas.ts";
import { BOLD, type CellBuffer, DIM, INVERSE, ITALIC, UNDERLINE, WIDE } from "./cells.ts";
import { encodeColor } from "./color.ts";
import { contains, type Point, type Rect, type Size } from "./grid.ts";
import { codeWidth, textWidth, truncate } from "./text.ts";

const BORDERS = { round: "╭╮╰╯─│", square: "┌┐└┘─│", heavy: "┏┓┗┛━┃", double: "╔╗╚╝═║" };
const PLAIN: TextStyle = {};

/** What a frame names besides its cells, in the buffer's coordinates. Every region of a canvas shares it. */
interface Landmarks<Target> {
  hotspots: { area: Rect; target: Target }[];
  focus?: Point;
}

function attributes(style: Style): number {
  return (style.bold ? BOLD : 0) | (style.dim ? DIM : 0) | (style.italic ? ITALIC : 0) |
    (style.underline ? UNDERLINE : 0) | (style.inverse ? INVERSE : 0);
}

/** Where content starts along one axis of a window: centred if it fits, else around the focus. */
function scrollOffset(window: number, content: number, focus: number): number {
  if (content <= window) return (window - content) >> 1;
  return -Math.max(0, Math.min(content - window, Math.floor(focus) - (window >> 1)));
}

/** The canvas over a cell buffer. */
export class CellCanvas<Target = unknown> implements Canvas<Target> {
  width: number;
  height: number;
  readonly #cells: CellBuffer;
  #landmarks: Landmarks<Target> = { hotspots: [] };
  #originX = 0;
  #originY = 0;
  // The clipping edges, in the buffer's coordinates.
  #left = 0;
  #top = 0;
  #right: number;
  #bottom: number;

  constructor(cells: CellBuffer) {
    this.#cells = cells;
    this.width = this.#right = cells.width;
    this.height = this.#bottom = cells.height;
  }

  get bounds(): Rect {
    return { x: 0, y: 0, width: this.width, height: this.height };
  }

  text(x: number, y: number, text: string, style: TextStyle = PLAIN): number {
    if (typeof text !== "string") text = String(text);
    if (style.align === "center") x -= textWidth(text) >> 1;
    else if (style.align === "right") x -= textWidth(text) - 1;
    const row = Math.floor(y) + this.#originY;
    if (!(row >= this.#top && row < this.#bottom)) return x + textWidth(text);

    const flags = attributes(style);
    const fg = style.fg === undefined ? 0 : encodeColor(style.fg);
    const bg = style.bg === undefined ? -1 : encodeColor(style.bg);
    let column = Math.floor(x) + this.#originX;
    for (let at = 0; at < text.length;) {
      const code = text.codePointAt(at)!;
      at += code > 0xffff ? 2 : 1;
      // ASCII, lines, blocks and shapes are nearly all that is drawn, and a call is dear in the sandbox.
      const width = (code >= 0x20 && code < 0x7f) || (code >= 0x2500 && code < 0x25fd) ? 1 : codeWidth(code);
      if (width <= 0) continue;
      let marks = 0;
      for (
        let mark;
        at < text.length && (mark = text.charCodeAt(at)) >= 0x300 && codeWidth(mark) === 0;
        at++
      ) {
        if (marks >>> 16 === 0) marks |= marks === 0 ? mark : mark << 16;
      }
      if (column >= this.#left && column + width <= this.#right) {
        const glyph = (code === 0x20 ? 0 : code) | flags | (width === 2 ? WIDE : 0);
        this.#cells.put(column, row, glyph, marks, fg, bg);
      }
      column += width;
    }
    return column - this.#originX;
  }

  fill(area: Rect, character: string, style: Style = PLAIN): void {
    const { x: left, y: top, width, height } = this.#clip(area);
    const code = character.codePointAt(0) ?? 0x20;
    const glyph = (code !== 0x20 && codeWidth(code) === 1 ? code : 0) | attributes(style);
    const fg = style.fg === undefined ? 0 : encodeColor(style.fg);
    const bg = style.bg === undefined ? -1 : encodeColor(style.bg);
    for (let y = top; y < top + height; y++) {
      if (width === 1) this.#cells.put(left, y, glyph, 0, fg, bg);
      else this.#cells.fillRow(left, y, width, glyph, fg, bg);
    }
  }

  box({ x, y, width, height }: Rect, style: BoxStyle = PLAIN): CellCanvas<Target> {
    const [topLeft, topRight, bottomLeft, bottomRight, across, down] = BORDERS[style.border ?? "round"];
    const right = x + width - 1;
    const bottom = y + height - 1;
    this.fill({ x, y, width, height: 1 }, across, style);
    this.fill({ x, y: bottom, width, height: 1 }, across, style);
    this.fill({ x, y, width: 1, height }, down, style);
    this.fill({ x: right, y, width: 1, height }, down, style);
    this.text(x, y, topLeft, style);
    this.text(right, y, topRight, style);
    this.text(x, bottom, bottomLeft, style);
    this.text(right, bottom, bottomRight, style);
    if (style.title) this.text(x + 2, y, ` ${truncate(style.title, width - 6)} `, { bold: true });
    return this.region({ x: x + 1, y: y + 1, width: width - 2, height: height - 2 });
  }

  region(area: Rect): CellCanvas<Target> {
    const visible = this.#clip(area);
    const part = new CellCanvas<Target>(this.#cells);
    part.width = Math.max(0, Math.floor(area.width));
    part.height = Math.max(0, Math.floor(area.height));
    part.#landmarks = this.#landmarks;
    part.#originX = this.#originX + Math.floor(area.x);
    part.#originY = this.#originY + Math.floor(area.y);
    part.#left = visible.x;
    part.#top = visible.y;
    part.#right = visible.x + visible.width;
    part.#bottom = visible.y + visible.height;
    return part;
  }

  viewport({ width, height }: Size, focus?: Point): CellCanvas<Target> {
    const x = scrollOffset(this.width, width, focus?.x ?? width / 2);
    const y = scrollOffset(this.height, height, focus?.y ?? height / 2);
    if (focus) this.#landmarks.focus = { x: this.#originX + x + focus.x, y: this.#originY + y + focus.y };
    return this.region({ x, y, width, height });
  }

  hotspot(area: Rect, target: Target): void {
    this.#landmarks.hotspots.push({ area: this.#clip(area), target });
  }

  /** Copies another buffer to this canvas's origin. */
  paste(source: CellBuffer): void {
    const { x, y, width, height } = this.#clip({ x: 0, y: 0, width: source.width, height: source.height });
    if (width === source.width && width === this.#cells.width) {
      return this.#cells.copyRows(source, y - this.#originY, y, height);
    }
    for (let row = y; width > 0 && row < y + height; row++) {
      this.#cells.copyRow(source, x - this.#originX, row - this.#originY, x, row, width);
    }
  }

  /** The target of the topmost hotspot at a point of the buffer. */
  targetAt(point: Point): Target | undefined {
    return this.#landmarks.hotspots.findLast(({ area }) => contains(area, point))?.target;
  }

  /** The last point that a viewport kept in view, in the buffer's coordinates. */
  get focus(): Point | undefined {
    return this.#landmarks.focus;
  }

  /** The visible part of an area, in the buffer's coordinates. */
  #clip(area: Rect): Rect {
    const left = Math.floor(area.x) + this.#originX;
    const top = Math.floor(area.y) + this.#originY;
    const x = Math.max(this.#left, left);
    const y = Math.max(this.#top, top);
    const width = Math.min(this.#right, left + Math.floor(area.width)) - x;
    const height = Math.min(this.#bottom, top + Math.floor(area.height)) - y;
    return width > 0 && height > 0 ? { x, y, width, height } : { x: 0, y: 0, width: 0, height: 0 };
  }
}
