// The board numbers its cells row by row. Each cell of the snake holds the direction in which the head left
// it, so a step touches only the two ends, whatever the length.
import { type Direction, DIRECTIONS, type Size } from "ttycade/sdk";

export interface Board extends Size {
  /** Whether opposite edges are joined. */
  readonly wrap: boolean;
  /** Three bits a cell: 0 where it is free, `WALL`, or for the snake 1 + an index into `DIRECTIONS`. */
  readonly links: number[];
}

/** Stands for a cell beyond the edge, or for none. */
export const NOWHERE = -1;

// Thirty bits, so that a word is a small integer in every JavaScript engine.
const CELLS_PER_WORD = 10;
const WALL = 7;

export function createBoard({ width, height }: Size, wrap: boolean): Board {
  return { width, height, wrap, links: Array(Math.ceil(width * height / CELLS_PER_WORD)).fill(0) };
}

/** The next cell in a direction, or `NOWHERE` where that is beyond the edge. */
export function neighbor({ width, height, wrap }: Board, cell: number, direction: Direction): number {
  const area = width * height;
  switch (direction) {
    case "up":
      return cell >= width ? cell - width : wrap ? cell - width + area : NOWHERE;
    case "down":
      return cell + width < area ? cell + width : wrap ? cell + width - area : NOWHERE;
    case "left":
      return cell % width > 0 ? cell - 1 : wrap ? cell - 1 + width : NOWHERE;
    case "right":
      return cell % width < width - 1 ? cell + 1 : wrap ? cell + 1 - width : NOWHERE;
  }
}

function bitsAt({ links }: Board, cell: number): number {
  return links[cell / CELLS_PER_WORD | 0] >> cell % CELLS_PER_WORD * 3 & 7;
}

export function isFree(board: Board, cell: number): boolean {
  return bitsAt(board, cell) === 0;
}

export function isWall(board: Board, cell: number): boolean {
  return bitsAt(board, cell) === WALL;
}

export function putWall({ links }: Board, cell: number): void {
  links[cell / CELLS_PER_WORD | 0] |= WALL << cell % CELLS_PER_WORD * 3;
}

/** The way from a cell of the snake toward its head. */
export function linkAt(board: Board, cell: number): Direction {
  return DIRECTIONS[bitsAt(board, cell) - 1];
}

/** Puts the snake on a cell or, without a direction, frees it. */
export function setLink({ links }: Board, cell: number, direction?: Direction): void {
  const word = cell / CELLS_PER_WORD | 0;
  const shift = cell % CELLS_PER_WORD * 3;
  const bits = direction ? DIRECTIONS.indexOf(direction) + 1 : 0;
  links[word] = links[word] & ~(7 << shift) | bits << shift;
}
