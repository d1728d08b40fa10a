// Where chance puts things: the snakes at the start, food, and royale's hazard.
import { type Direction, DIRECTIONS, indexAt, type Point, points, type Random, type Size } from "ttycade/sdk";
import { ahead, includes } from "./step.ts";
import type { Board } from "./types.ts";

/** In percent, for each step. */
export const FOOD_CHANCE = 15;
export const SHRINK_STEPS = 25;

function centreOf({ width, height }: Size): Point {
  return { x: width >> 1, y: height >> 1 };
}

/** Places at equal distances along the ring one cell from the wall, in a random order. */
export function startingPlaces({ width, height }: Size, count: number, random: Random): Point[] {
  const [across, down] = [width - 3, height - 3];
  const half = across + down;
  const first = random.pick([0, across, half, half + across]);
  return random.shuffle(Array.from({ length: count }, (_, index) => {
    const along = (first + Math.round(index * 2 * half / count)) % (2 * half);
    const x = 1 + Math.min(along % half, across);
    const y = 1 + Math.max(along % half - across, 0);
    return along < half ? { x, y } : { x: width - 1 - x, y: height - 1 - y };
  }));
}

/** The direction with the longest clear run from a starting place. */
export function inward({ width, height }: Size, { x, y }: Point): Direction {
  const room = [y, width - 1 - x, height - 1 - y, x];
  return DIRECTIONS[room.indexOf(Math.max(...room))];
}

/** One food in the centre, and one diagonal to each snake: along the wall if it can be, and in no corner. */
export function startingFood(size: Size, heads: readonly Point[], random: Random): Point[] {
  const food = [centreOf(size)];
  const wallsAt = ({ x, y }: Point): number =>
    Number(x === 0 || x === size.width - 1) + Number(y === 0 || y === size.height - 1);
  for (const { x, y } of heads) {
    const free = [-1, 1].flatMap((dy) => [-1, 1].map((dx) => ({ x: x + dx, y: y + dy })))
      .filter((cell) => !includes(food, cell) && !includes(heads, cell));
    const best = free.filter((cell) => wallsAt(cell) === 1);
    if (free.length > 0) food.push(random.pick(best.length > 0 ? best : free));
  }
  return food;
}

function canHoldFood(board: Board, cell: Point): boolean {
  if (includes(board.food, cell)) return false;
  const beside = DIRECTIONS.map((direction) => ahead(board, cell, direction));
  return board.snakes.every(({ body, death }) =>
    death || !(includes(body, cell) || includes(beside, body[0]))
  );
}

export function addFood(board: Board, random: Random): void {
  if (board.food.length > 0 && random.int(100) >= FOOD_CHANCE) return;
  // Guessing is quick on all but a crowded board.
  for (let guess = 0; guess < 20; guess++) {
    const cell = { x: random.int(board.width), y: random.int(board.height) };
    if (canHoldFood(board, cell)) return void board.food.push(cell);
  }
  const free = points(board).filter((cell) => canHoldFood(board, cell));
  if (free.length > 0) board.food.push(random.pick(free));
}

/** Turns the outermost safe row or column on a random side to hazard. */
export function shrink(board: Board, random: Random): void {
  const taken = new Set(board.hazards.map((cell) => indexAt(board, cell)));
  const safe = points(board).filter((_, index) => !taken.has(index));
  if (safe.length === 0) return;
  const corner = random.pick([safe[0], safe[safe.length - 1]]);
  const axis = random.pick(["x", "y"] as const);
  board.hazards.push(...safe.filter((cell) => cell[axis] === corner[axis]));
}
