// The board is one list of small numbers, row by row, walls included. A cell is an index into it.
import { type Direction, DIRECTIONS, type Size } from "ttycade/sdk";

export type Polarity = "light" | "dark";

/** Its size includes the ring of wall. */
export interface Board extends Size {
  cells: number[];
}

export const FLOOR = 0;
export const WALL = 1;
export const ITEM = { light: 2, dark: 3 } as const;
// A segment is this plus the index of the direction in which the head left it, so the body needs no list.
const SEGMENT = 4;

export function createBoard(inner: Size): Board {
  const width = inner.width + 2;
  const height = inner.height + 2;
  const cells: number[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      cells.push(x === 0 || y === 0 || x === width - 1 || y === height - 1 ? WALL : FLOOR);
    }
  }
  return { width, height, cells };
}

export function innerArea({ width, height }: Size): number {
  return (width - 2) * (height - 2);
}

export function beside({ width }: Size, cell: number, direction: Direction): number {
  return cell +
    (direction === "right" ? 1 : direction === "left" ? -1 : direction === "down" ? width : -width);
}

/** The colour of the item in a cell, if it holds one. */
export function itemAt({ cells }: Board, cell: number): Polarity | undefined {
  return cells[cell] === ITEM.light ? "light" : cells[cell] === ITEM.dark ? "dark" : undefined;
}

/** Whether a cell is wall or body. */
export function isSolid({ cells }: Board, cell: number): boolean {
  return cells[cell] === WALL || cells[cell] >= SEGMENT;
}

export function putSegment({ cells }: Board, cell: number, direction: Direction): void {
  cells[cell] = SEGMENT + DIRECTIONS.indexOf(direction);
}

/** The way from a segment to the next one toward the head; from the head, its heading. */
export function linkAt({ cells }: Board, cell: number): Direction {
  return DIRECTIONS[cells[cell] - SEGMENT];
}

/** The cells of a snake, tail first. */
export function bodyCells(board: Board, tail: number, length: number): number[] {
  const body = [tail];
  for (let cell = tail; body.length < length;) body.push(cell = beside(board, cell, linkAt(board, cell)));
  return body;
}
