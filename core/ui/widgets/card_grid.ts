import type { Look } from "../../sdk/canvas.ts";
import type { Color } from "../../sdk/color.ts";
import type { Rect, Size } from "../../sdk/grid.ts";
import { clamp } from "../../sdk/motion.ts";
import { textWidth, truncate } from "../../sdk/text.ts";
import type { ScreenCanvas } from "../screen.ts";

export interface Card {
  title: string;
  /** A few words under it. */
  note?: string;
  /** Stands for the note where that would be cut. */
  shortNote?: string;
  /** One character before the title, in the card's `color`. */
  mark?: string;
  /** For its mark, its note and its border. */
  color?: Color;
  /** It cannot be picked yet. */
  locked?: boolean;
  drawPicture?(canvas: ScreenCanvas): void;
}

/** Columns and rows that show at once, and the size of each card. */
interface Layout extends Size {
  columns: number;
  rows: number;
}

const SMALLEST_CARD = { width: 18, height: 7 };
// With more cards than fit a large window, it is better to scroll than to make each one tiny.
const ROOMY_CARD = { width: 24, height: 9 };
const LARGEST_CARD = { width: 72, height: 28 };
// A cell is half as wide as it is high, so this is a little wider than a square.
const CARD_SHAPE = 2.4;
const TILE = { width: 19, largestWidth: 34, height: 2 };

/** The layout with the largest cards that shows them all. */
function layoutOfAll(area: Size, count: number, smallest: Size): Layout | undefined {
  const extent = ({ width, height }: Size): number => Math.min(width, height * CARD_SHAPE);
  let best: Layout | undefined;
  for (let columns = 1; columns <= count; columns++) {
    const rows = Math.ceil(count / columns);
    const height = Math.min(LARGEST_CARD.height, Math.floor(area.height / rows));
    const width = Math.min(LARGEST_CARD.width, Math.floor(area.width / columns), height * 4);
    if (width < smallest.width || height < smallest.height) continue;
    const layout = { columns, rows, width, height: clamp(Math.round(width / 2), smallest.height, height) };
    if (!best || extent(layout) > extent(best)) best = layout;
  }
  return best;
}

/** Whether an area shows this many cards at once, each with room for a picture and a long note. */
export function fitsCards(area: Size, count: number): boolean {
  return layoutOfAll(area, count, { ...SMALLEST_CARD, width: 21 }) !== undefined;
}

function cardLayout(area: Size, count: number): Layout {
  const { width } = area.width >= 5 * ROOMY_CARD.width ? ROOMY_CARD : SMALLEST_CARD;
  const { height } = area.height >= 2 * ROOMY_CARD.height ? ROOMY_CARD : SMALLEST_CARD;
  const columns = Math.max(1, Math.floor(area.width / width));
  const rows = Math.max(1, Math.floor(area.height / height));
  return layoutOfAll(area, count, SMALLEST_CARD) ??
    { columns, rows, width: Math.floor(area.width / columns), height: Math.floor(area.height / rows) };
}

function tileLayout(area: Size, count: number): Layout {
  const most = Math.max(1, Math.floor(area.width / TILE.width));
  const spaced = TILE.height + 1;
  const needed = Math.ceil(count / Math.max(1, Math.floor((area.height + 1) / spaced)));
  const columns = Math.min(most, Math.max(needed, Math.floor(area.width / TILE.largestWidth)));
  const width = Math.min(TILE.largestWidth, Math.floor(area.width / columns));
  if (needed <= most) return { columns, rows: Math.ceil(count / columns), width, height: spaced };
  return { columns, rows: Math.max(1, Math.floor(area.height / TILE.height)), width, height: TILE.height };
}

function noteWithin({ note = "", shortNote = note }: Card, width: number): string {
  return truncate(textWidth(note) <= width ? note : shortNote, width);
}

function drawCard(canvas: ScreenCanvas, card: Card, selected: boolean, { ascii, colors }: Look): void {
  const { title, mark, color, locked } = card;
  const { width, height } = canvas;
  // Without colour, the border and the title still show which one is selected.
  const inside = canvas.box(
    canvas.bounds,
    selected ? { fg: "accent", border: ascii ? "double" : "heavy" } : { fg: color ?? "faint" },
  );
  card.drawPicture?.(inside.region({ ...inside.bounds, x: 1, width: inside.width - 2 }));
  const x = mark ? canvas.text(1, 0, ` ${mark}`, { fg: color, bold: true }) : 1;
  canvas.text(x, 0, ` ${truncate(title, width - x - 3)} `, {
    fg: selected ? "accent" : locked ? "muted" : "text",
    bold: !locked || selected,
    inverse: selected && colors === 0,
  });
  const note = noteWithin(card, width - 4);
  if (note) canvas.text(width - 2, height - 1, ` ${note} `, { align: "right", fg: color ?? "muted" });
}

/** A card as two lines of text. */
function drawTile(canvas: ScreenCanvas, card: Card, selected: boolean): void {
  const { title, mark, color } = card;
  if (selected) canvas.fill({ ...canvas.bounds, height: TILE.height }, " ", { bg: "surface" });
  if (selected) canvas.text(0, 0, "▸", { fg: "accent", bold: true });
  const x = canvas.text(canvas.width > TILE.width + 1 ? 2 : 1, 0, mark ?? " ", { fg: color ?? "faint" }) + 1;
  canvas.text(x, 0, truncate(title, canvas.width - x), selected ? { fg: "accent", bold: true } : {});
  canvas.text(x, 1, noteWithin(card, canvas.width - x), { fg: color ?? "muted" });
}

export interface GridContent {
  cards: readonly Card[];
  /** Two lines of text stand for each card. */
  withoutPictures?: boolean;
  /** A click on a card. */
  click(index: number): void;
}

/** Cards in rows, one of them selected. They grow to fill the canvas, and scroll where they do not fit. */
export class CardGrid {
  selected = 0;
  #page = { columns: 1, rows: 1 };
  #firstRow = 0;

  /** Moves the selection, if the key is one for that. */
  move(key: string | undefined, count: number): void {
    const { selected } = this;
    const { columns, rows } = this.#page;
    const inLastRow = Math.floor(selected / columns) === Math.floor((count - 1) / columns);
    const places: Record<string, number> = {
      left: (selected + count - 1) % count,
      right: (selected + 1) % count,
      up: selected < columns ? selected : selected - columns,
      down: inLastRow ? selected : selected + columns,
      pageup: selected - columns * rows,
      pagedown: selected + columns * rows,
      home: 0,
      end: count - 1,
    };
    if (key !== undefined && Object.hasOwn(places, key)) this.selected = clamp(places[key], 0, count - 1);
  }

  /** Draws the cards in the middle of a canvas, with marks in its last column where more lie above or below. */
  draw(canvas: ScreenCanvas, look: Look, { cards, withoutPictures, click }: GridContent): void {
    const room = { width: canvas.width - 1, height: canvas.height };
    const { columns, rows, width, height } = this.#page = (withoutPictures ? tileLayout : cardLayout)(
      room,
      cards.length,
    );
    const lastFirstRow = Math.max(0, Math.ceil(cards.length / columns) - rows);
    const row = Math.floor(this.selected / columns);
    this.#firstRow = Math.min(lastFirstRow, clamp(this.#firstRow, row - rows + 1, row));
    const first = this.#firstRow * columns;
    const left = (canvas.width - columns * width) >> 1;
    const top = Math.max(0, (room.height - rows * height) >> 1);
    cards.slice(first, first + columns * rows).forEach((card, at) => {
      const area: Rect = {
        x: left + at % columns * width,
        y: top + Math.floor(at / columns) * height,
        width,
        height,
      };
      canvas.hotspot(area, () => click(first + at));
      (withoutPictures ? drawTile : drawCard)(canvas.region(area), card, first + at === this.selected, look);
    });
    const drawArrow = (y: number, glyph: string, key: string): void => {
      canvas.text(room.width, y, glyph, { fg: "accent" });
      canvas.hotspot({ x: room.width, y: y - 1, width: 1, height: 3 }, () => this.move(key, cards.length));
    };
    if (this.#firstRow > 0) drawArrow(top, "▲", "pageup");
    if (this.#firstRow < lastFirstRow) drawArrow(top + rows * height - 1, "▼", "pagedown");
  }
}
