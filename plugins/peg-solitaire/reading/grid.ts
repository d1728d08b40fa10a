// Puts the marks of a drawing on a square or a triangular grid.
import { Refusal, refuse } from "ttycade/sdk";
import { EMPTY, type Hole, holesOf, type Lattice, MAX_SIDE, type Shape } from "../board.ts";
import type { Mark, Row } from "./sketch.ts";

export const SIZE_LIMIT = `a board may have at most ${MAX_SIDE} rows and ${MAX_SIDE} columns`;

/** The columns from one hole to the next: more than one where the drawing is spaced out. */
export function pitchOf(rows: readonly Pick<Row, "marks">[]): number {
  const gaps = rows.flatMap(({ marks }) => marks.slice(1).map(({ x }, at) => x - marks[at].x));
  return gaps.length > 0 ? Math.min(...gaps) : 1;
}

/** The marks' symbols as equally long rows. */
export function assemble(
  rows: readonly Row[],
  columnOf: (x: number, row: number) => number,
): string[] | Refusal {
  const grid: string[][] = [];
  for (const [row, { name, marks }] of rows.entries()) {
    if (marks.length > MAX_SIDE) return refuse(`${name} is too wide: ${SIZE_LIMIT}.`);
    for (const { x, symbol } of marks) {
      const column = columnOf(x, row);
      if (!Number.isInteger(column)) {
        return refuse(`${name} is out of line with the other rows: space and indent all rows alike.`);
      }
      if (row >= MAX_SIDE || column >= MAX_SIDE) return refuse(`${name} goes too far: ${SIZE_LIMIT}.`);
      (grid[row] ??= [])[column] = symbol;
    }
  }
  const length = Math.max(...Array.from(grid, (cells = []) => cells.length));
  return Array.from(grid, (cells = []) => Array.from({ length }, (_, at) => cells[at] ?? " ").join(""));
}

/** Whether each row lies half a hole off the one above. */
export function isStaggered(rows: readonly Row[], pitch: number): boolean {
  return rows.length > 1 &&
    rows.slice(1).every(({ marks }, above) =>
      Math.abs(marks[0]?.x - rows[above].marks[0]?.x) % pitch === pitch / 2
    );
}

/** Shifts each row right by `slant` more than the one above, and drops the left margin. */
export function assembleSlanted(rows: readonly Row[], pitch: number, slant: number): string[] | Refusal {
  const left = Math.min(...rows.flatMap(({ marks }, row) => marks.map(({ x }) => x + row * slant)));
  return assemble(rows, (x, row) => (x + row * slant - left) / pitch);
}

/** Whether the holes fill one half of a square, on either side of its diagonal from a1. */
export function isTriangle(rows: string[]): boolean {
  const holes = holesOf({ rows });
  const side = rows.length;
  const fills = (half: (hole: Hole) => boolean): boolean => holes.every(half);
  return side >= 3 && rows[0].length === side && holes.length === side * (side + 1) / 2 &&
    (fills(([row, column]) => column <= row) || fills(([row, column]) => column >= row));
}

/** Whether upright rows are taken for a triangular grid when nothing says otherwise. */
export function looksTriangular(rows: string[]): boolean {
  return isTriangle(rows) || isTriangle(rows.toReversed());
}

/** A lone gap with holes on all four sides is how some draw the empty hole. */
export function withGapAsHole(rows: string[]): string[] {
  const isHole = (row: number, column: number): boolean => (rows[row]?.[column] ?? " ") !== " ";
  const gaps = holesOf({ rows }).map(([row, column]): Hole => [row, column + 1]).filter(([row, column]) =>
    !isHole(row, column) && isHole(row, column + 1) && isHole(row - 1, column) && isHole(row + 1, column)
  );
  if (gaps.length !== 1) return rows;
  const [[row, column]] = gaps;
  return rows.with(row, [...rows[row]].with(column, EMPTY).join(""));
}

/** Margins do not count, unless labels number them. A triangle is triangular even if it is drawn upright. */
export function placeOnGrid(
  drawn: readonly Row[],
  labels: readonly Mark[],
  wanted?: Lattice,
): Shape | Refusal {
  const isLabelled = drawn.every(({ marks }) =>
    marks.every(({ x }) => labels.some((label) => label.x === x))
  );
  const rows = isLabelled ? drawn : drawn.slice(drawn.findIndex(({ marks }) => marks.length > 0));
  const pitch = pitchOf(rows);
  if (!isLabelled && isStaggered(rows, pitch)) {
    if (wanted === "square") return refuse("The rows lie half a hole apart: line them up for a square grid.");
    const cells = assembleSlanted(rows, pitch, pitch / 2);
    return cells instanceof Refusal ? cells : { rows: cells, lattice: "triangular" };
  }
  const upright = isLabelled
    ? assemble(rows, (x) => labels.findIndex((label) => label.x === x))
    : assembleSlanted(rows, pitch, 0);
  if (upright instanceof Refusal) return upright;
  const lattice = wanted ?? (looksTriangular(upright) ? "triangular" : "square");
  // A triangle that leans the other way has its diagonal jumps the other way too.
  if (lattice === "square" || (isLabelled && wanted) || !isTriangle(upright.toReversed())) {
    return { rows: upright, lattice };
  }
  return { rows: assembleSlanted(rows, pitch, pitch) as string[], lattice };
}
