// The chainer's picture of the board. Nothing appears between meals, so it is exact up to the next one.
import { type Board, bodyCells, itemAt, WALL } from "../board.ts";
import { GROWTH_PER_ITEM } from "../rules.ts";
import type { State } from "../types.ts";

/** Cells to step on, in order, from next to the head. */
export type Route = number[];

const NEVER = 1 << 30;

export class Outlook {
  readonly board: Board;
  /** Tail first. */
  readonly body: readonly number[];
  readonly growth: number;
  /** The first step, counted from now, on which each cell can be entered. Zero for floor and items. */
  readonly opens: Int32Array;
  /** What to add to a cell to get each of its neighbours. */
  readonly sides: readonly number[];

  constructor(board: Board, body: readonly number[], growth: number) {
    this.board = board;
    this.body = body;
    this.growth = growth;
    this.sides = [-board.width, 1, board.width, -1];
    const opens = this.opens = new Int32Array(board.cells.length);
    for (let cell = 0; cell < opens.length; cell++) if (board.cells[cell] === WALL) opens[cell] = NEVER;
    // The tail's cell counts as body even on the step that empties it.
    for (let index = 0; index < body.length; index++) opens[body[index]] = growth + index + 2;
  }

  static of({ board, tail, length, growth }: State): Outlook {
    return new Outlook(board, bodyCells(board, tail, length), growth);
  }

  get head(): number {
    return this.body[this.body.length - 1];
  }

  /** The outlook at the end of a route that crosses only floor and ends on an item. */
  afterMeal(route: Route): Outlook {
    const grown = Math.min(this.growth, route.length - 1) + 1;
    const body = [...this.body, ...route].slice(-(this.body.length + grown));
    return new Outlook(this.board, body, this.growth + GROWTH_PER_ITEM - grown);
  }

  /** Whether a cell is neither wall nor body, nor an item unless those are allowed. */
  isFree(cell: number, itemsToo: boolean): boolean {
    return this.opens[cell] === 0 && (itemsToo || itemAt(this.board, cell) === undefined);
  }

  isBody(cell: number): boolean {
    return this.opens[cell] > 0 && this.opens[cell] < NEVER;
  }
}
