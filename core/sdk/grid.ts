export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Rect extends Point, Size {}

export type Direction = "up" | "right" | "down" | "left";

/** Clockwise from the top. */
export const DIRECTIONS: readonly Direction[] = ["up", "right", "down", "left"];

const OPPOSITE: Record<Direction, Direction> = { up: "down", right: "left", down: "up", left: "right" };

export function isDirection(value: unknown): value is Direction {
  return value === "up" || value === "right" || value === "down" || value === "left";
}

export function opposite(direction: Direction): Direction {
  return OPPOSITE[direction];
}

/** The point `distance` cells away. `y` grows downward. */
export function step({ x, y }: Point, direction: Direction, distance = 1): Point {
  return {
    x: direction === "right" ? x + distance : direction === "left" ? x - distance : x,
    y: direction === "down" ? y + distance : direction === "up" ? y - distance : y,
  };
}

/** Whether a point lies in a rectangle, or on a board of that size. */
export function contains(area: Size | Rect, { x, y }: Point): boolean {
  const { x: left = 0, y: top = 0 } = area as Partial<Rect>;
  return x >= left && y >= top && x < left + area.width && y < top + area.height;
}

/** Whether any value, such as a move from a run file, is a point with whole coordinates. */
export function isPoint(value: unknown): value is Point {
  return Number.isInteger((value as Point | undefined)?.x) && Number.isInteger((value as Point).y);
}

export function samePoint(one: Point, other: Point): boolean {
  return one.x === other.x && one.y === other.y;
}

/** Every point of a board, row by row, so that the index of each is `y * width + x`. */
export function points(board: Size): Point[] {
  return Array.from({ length: board.width * board.height }, (_, index) => pointAt(board, index));
}

/** The point at an index of `points`. */
export function pointAt({ width }: Size, index: number): Point {
  return { x: index % width, y: Math.floor(index / width) };
}

/** The index of a point in `points`, for a board that is kept as one list. */
export function indexAt({ width }: Size, { x, y }: Point): number {
  return y * width + x;
}

/** The up to eight points around one, on a board of that size. */
export function neighbors(board: Size, { x, y }: Point): Point[] {
  const around: Point[] = [];
  for (let dy = -1; dy <= 1; dy++) {
    for (let dx = -1; dx <= 1; dx++) {
      const point = { x: x + dx, y: y + dy };
      if ((dx !== 0 || dy !== 0) && contains(board, point)) around.push(point);
    }
  }
  return around;
}

// Indexed by a bit for each direction: up 1, right 2, down 4, left 8.
const JOINTS = { heavy: "•╹╺┗╻┃┏┣╸┛━┻┓┫┳╋", round: "·╵╶╰╷│╭├╴╯─┴╮┤┬┼", double: "·║═╚║║╔╠═╝═╩╗╣╦╬" };

/** The line glyph that joins a cell to its neighbours in the given directions. */
export function joint(
  directions: readonly Direction[],
  line: "heavy" | "round" | "double" = "heavy",
): string {
  let bits = 0;
  for (const direction of directions) bits |= 1 << DIRECTIONS.indexOf(direction);
  return JOINTS[line][bits];
}
