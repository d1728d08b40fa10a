// A position and its jumps, as plain data.

/** The most rows, and the most columns, that a board may have. */
export const MAX_SIDE = 9;
export const PEG = "o";
export const EMPTY = ".";

/** Row and column, from zero. */
export type Hole = [row: number, column: number];
export type Jump = [fromRow: number, fromColumn: number, toRow: number, toColumn: number];

/** On a triangular lattice each row lies half a hole left of the one above, which adds two directions. */
export type Lattice = "square" | "triangular";

export interface Board {
  /** `o` is a peg, `.` an empty hole, and a space is off the board. All are equally long. */
  rows: string[];
  target: Hole;
  lattice: Lattice;
}

/** A board without its target. */
export type Shape = Omit<Board, "target">;

const STEPS: readonly Hole[] = [[-1, 0], [0, 1], [1, 0], [0, -1], [-1, -1], [1, 1]];

/** The steps from a hole to its neighbours. */
export function stepsOf(lattice: Lattice): readonly Hole[] {
  return lattice === "square" ? STEPS.slice(0, 4) : STEPS;
}

export function hasPeg({ rows }: Board, [row, column]: Hole): boolean {
  return rows[row]?.[column] === PEG;
}

export function isEmpty({ rows }: Board, [row, column]: Hole): boolean {
  return rows[row]?.[column] === EMPTY;
}

export function isHole(board: Board, hole: Hole): boolean {
  return hasPeg(board, hole) || isEmpty(board, hole);
}

export function sameHole(one: Hole, other: Hole | undefined): boolean {
  return one[0] === other?.[0] && one[1] === other[1];
}

export function holesOf({ rows }: Pick<Board, "rows">): Hole[] {
  const holes: Hole[] = [];
  rows.forEach((cells, row) => {
    for (let column = 0; column < cells.length; column++) {
      if (cells[column] !== " ") holes.push([row, column]);
    }
  });
  return holes;
}

export function pegsOf(board: Board): Hole[] {
  return holesOf(board).filter((hole) => hasPeg(board, hole));
}

/** How far right a hole appears, in holes. */
export function across(lattice: Lattice, [row, column]: Hole): number {
  return lattice === "square" ? column : column - row / 2;
}

/** The edges of a board as it appears, in holes. */
export function boundsOf(board: Shape): Record<"left" | "right" | "top" | "bottom", number> {
  const holes = holesOf(board);
  const places = holes.map((hole) => across(board.lattice, hole));
  return {
    left: Math.min(...places),
    right: Math.max(...places),
    top: holes[0][0],
    bottom: holes.at(-1)![0],
  };
}

export function origin(jump: Jump): Hole {
  return [jump[0], jump[1]];
}

export function jumped(jump: Jump): Hole {
  return [(jump[0] + jump[2]) / 2, (jump[1] + jump[3]) / 2];
}

export function landing(jump: Jump): Hole {
  return [jump[2], jump[3]];
}

/** The jumps from a hole that the board has room for, whatever its pegs. */
export function linesFrom(board: Board, [row, column]: Hole): Jump[] {
  return stepsOf(board.lattice)
    .map(([down, right]): Jump => [row, column, row + 2 * down, column + 2 * right])
    .filter((jump) => isHole(board, jumped(jump)) && isHole(board, landing(jump)));
}

export function jumpsFrom(board: Board, hole: Hole): Jump[] {
  if (!hasPeg(board, hole)) return [];
  return linesFrom(board, hole).filter((jump) =>
    hasPeg(board, jumped(jump)) && isEmpty(board, landing(jump))
  );
}

export function jumpsOf(board: Board): Jump[] {
  return pegsOf(board).flatMap((hole) => jumpsFrom(board, hole));
}

/** The rows with a jump's three holes changed from peg to empty or back: the jump made, or taken back. */
export function flipped({ rows }: Board, jump: Jump): string[] {
  const changed = [...rows];
  for (const [row, column] of [origin(jump), jumped(jump), landing(jump)]) {
    const cells = changed[row];
    changed[row] = cells.slice(0, column) + (cells[column] === PEG ? EMPTY : PEG) + cells.slice(column + 1);
  }
  return changed;
}

export function isWon(board: Board): boolean {
  return hasPeg(board, board.target) && pegsOf(board).length === 1;
}

/** The board with a peg in each empty hole, and none where it has one. */
export function complement(board: Board): Board {
  const rows = board.rows.map((cells) => cells.replace(/[o.]/g, (cell) => cell === PEG ? EMPTY : PEG));
  return { ...board, rows };
}

/** The hole of least cost, unless all cost `Infinity`. */
export function cheapest(holes: readonly Hole[], cost: (hole: Hole) => number): Hole | undefined {
  const costs = holes.map(cost);
  const least = Math.min(...costs);
  return least < Infinity ? holes[costs.indexOf(least)] : undefined;
}

export function centralHole(board: Board): Hole {
  const holes = holesOf(board);
  const middle = holes.reduce((sum, [row]) => sum + row, 0) / holes.length;
  const axis = holes.reduce((sum, hole) => sum + across(board.lattice, hole), 0) / holes.length;
  return cheapest(
    holes,
    (hole) => Math.abs(hole[0] - middle) + Math.abs(across(board.lattice, hole) - axis),
  )!;
}
