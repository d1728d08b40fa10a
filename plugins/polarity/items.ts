// Where items go, and which colour they take.
import { pointAt, type Random } from "ttycade/sdk";
import { type Board, FLOOR, ITEM, type Polarity } from "./board.ts";

/** The part of the state that placing items reads and changes. */
export interface Field {
  board: Board;
  head: number;
  /** The serial number of the next item. */
  serial: number;
  /** The colour of every new item, once the board has run out of clear cells. */
  endgame: Polarity | null;
}

export const FIRST_SERIAL = 3;
const SCATTER_CHANCE = 0.1;
const EXTRA_CHANCE = 0.1;
const HEAD_ROOM = 3;
const GUESSES = 24;

function nextPolarity({ serial, endgame }: Field): Polarity {
  return endgame ?? (serial % 6 < 3 ? "dark" : "light");
}

function put(field: Field, cell: number): void {
  field.board.cells[cell] = ITEM[nextPolarity(field)];
  field.serial++;
}

/** Whether the 3×3 block around a floor cell holds only floor and items of the next item's colour. */
function isClear(field: Field, cell: number): boolean {
  const { cells, width } = field.board;
  const own = ITEM[nextPolarity(field)];
  for (let row = cell - width; row <= cell + width; row += width) {
    for (let at = row - 1; at <= row + 1; at++) if (cells[at] !== FLOOR && cells[at] !== own) return false;
  }
  return true;
}

/** A random one of the floor cells that suit, each as likely as any other. */
function pickFloor({ cells }: Board, random: Random, suits: (cell: number) => boolean): number | undefined {
  // Guessing nearly always finds one, which spares a large board the full search.
  for (let guess = 0; guess < GUESSES; guess++) {
    const cell = random.int(cells.length);
    if (cells[cell] === FLOOR && suits(cell)) return cell;
  }
  const found: number[] = [];
  for (let cell = 0; cell < cells.length; cell++) if (cells[cell] === FLOOR && suits(cell)) found.push(cell);
  return found.length > 0 ? random.pick(found) : undefined;
}

/** Places the next item. Returns false where no floor is left. */
function placeItem(field: Field, random: Random): boolean {
  const { board } = field;
  const head = pointAt(board, field.head);
  const isFar = (cell: number): boolean => {
    const { x, y } = pointAt(board, cell);
    return Math.abs(x - head.x) > HEAD_ROOM || Math.abs(y - head.y) > HEAD_ROOM;
  };
  let cell = pickFloor(board, random, (cell) => isFar(cell) && isClear(field, cell));
  if (cell === undefined) {
    cell = pickFloor(board, random, isFar) ?? pickFloor(board, random, () => true);
    if (cell === undefined) return false;
    field.endgame = nextPolarity(field);
  }
  put(field, cell);
  return true;
}

/** Lays out a new board: one item straight ahead, and others scattered away from the head's row. */
export function scatterItems(field: Field, random: Random): void {
  const { board } = field;
  const headRow = pointAt(board, field.head).y;
  put(field, headRow * board.width + board.width - Math.floor(board.width / 4));
  const places = [...board.cells.keys()]
    .filter((cell) => board.cells[cell] === FLOOR && Math.abs(pointAt(board, cell).y - headRow) > 1);
  for (const cell of random.shuffle(places)) {
    if (random.chance(SCATTER_CHANCE) && isClear(field, cell)) put(field, cell);
  }
}

/** Replaces an eaten item with one, and now and then more. */
export function replenishItems(field: Field, random: Random): void {
  let more = true;
  while (more) more = placeItem(field, random) && random.chance(EXTRA_CHANCE);
}
