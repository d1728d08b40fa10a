import { indexAt, type Point, pointAt, type Size } from "ttycade/sdk";
import type { Cell, Move, View } from "./types.ts";

export const COVERED = ".";
export const FLAG = "F";
// These three show only once the game is lost.
export const MINE = "*";
export const EXPLODED = "@";
export const WRONG_FLAG = "X";

export function isNumber(mark: string): boolean {
  return mark >= "0" && mark <= "8";
}

export function middleOf(board: Size): Cell {
  return indexAt(board, { x: board.width >> 1, y: board.height >> 1 });
}

export function moveAt(board: Size, action: Move["do"], cell: Cell): Move {
  return { do: action, ...pointAt(board, cell) };
}

export function distance(one: Point, other: Point): number {
  return Math.sqrt((one.x - other.x) * (one.x - other.x) + (one.y - other.y) * (one.y - other.y));
}

export type Neighbors = readonly (readonly Cell[])[];

let lastTable: Size & { around: Neighbors } | undefined;

/** The cells around each cell. */
export function neighborTable({ width, height }: Size): Neighbors {
  if (lastTable?.width === width && lastTable.height === height) return lastTable.around;
  const around: Cell[][] = [];
  for (let cell = 0; cell < width * height; cell++) {
    const list: Cell[] = [];
    for (let middle = cell - width; middle <= cell + width; middle += width) {
      if (middle < 0 || middle >= width * height) continue;
      if (cell % width > 0) list.push(middle - 1);
      if (middle !== cell) list.push(middle);
      if (cell % width < width - 1) list.push(middle + 1);
    }
    around.push(list);
  }
  lastTable = { width, height, around };
  return around;
}

/** The cells around one that show a mark. */
export function markedAround(view: View, cell: Cell, mark: string): Cell[] {
  return neighborTable(view)[cell].filter((other) => view.cells[other] === mark);
}

export function isOnBorder(view: View, cell: Cell): boolean {
  return neighborTable(view)[cell].some((other) => isNumber(view.cells[other]));
}

function countOf({ cells }: View, mark: string): number {
  return cells.split(mark).length - 1;
}

export function minesLeft(view: View): number {
  return view.mines - countOf(view, FLAG) - countOf(view, WRONG_FLAG);
}

/** The share of the safe cells that are open. */
export function cleared({ cells, mines }: View): number {
  return cells.replace(/\D+/g, "").length / (cells.length - mines);
}

export function titleOf({ level, width, height }: View): string {
  return level === "custom" ? `${width}x${height}` : level[0].toUpperCase() + level.slice(1);
}
