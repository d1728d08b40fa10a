// Chooses a cell where none is safe. The measure of a guess follows David Hill's solver: the chance of
// surviving both it and the next move, with a little more for one that is likely to prove a cell safe.
import type { Neighbors } from "../board.ts";
import type { Cell } from "../types.ts";
import type { Counter, Odds } from "./chances.ts";
import { playEndgame } from "./endgame.ts";
import { cluesByCell, type Puzzle, withClue } from "./puzzle.ts";

const ENDGAME = { layouts: 2000, cells: 120 };
/** Cells are weighed if they are at least this safe, as a share of the safest. */
const NEARLY = 0.88;
const MOST_WEIGHED = { border: 20, inland: 12 };
const PROGRESS_BONUS = 0.052;
/** The weight of the second safest cell in the next move, which may turn out to be the one worth taking. */
const RUNNER_UP = 0.2;

export interface Position {
  puzzle: Puzzle;
  around: Neighbors;
  counter: Counter;
  odds: Odds;
}

/** One of two cells that share at most one mine and that nothing can ever tell apart. Waiting gains nothing. */
function tossUp({ puzzle, around, odds: { chances } }: Position): Cell | undefined {
  const telling = new Set([
    ...puzzle.cells.filter((cell) => chances[cell] < 1),
    ...puzzle.clues.map((clue) => clue.source),
  ]);
  const isSeenWith = (one: Cell, other: Cell): boolean =>
    around[one].every((cell) => cell === other || !telling.has(cell) || around[other].includes(cell));
  for (const { cells, mines } of puzzle.clues) {
    const hasTwin = (one: Cell): boolean =>
      cells.some((other) => other !== one && isSeenWith(one, other) && isSeenWith(other, one));
    const found = mines === 1 ? cells.find(hasTwin) : undefined;
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The safest cells of the border, and those beyond it that have the fewest unknown cells to confuse them. */
function candidates({ puzzle, around, odds: { chances } }: Position): Cell[] {
  const cluesAt = cluesByCell(puzzle.clues);
  const least = puzzle.cells.reduce((least, cell) => Math.min(least, chances[cell]), 1);
  const likely = puzzle.cells.filter((cell) => 1 - chances[cell] >= (1 - least) * NEARLY);
  const bySafety = (one: Cell, other: Cell): number => chances[one] - chances[other];
  const unknown = new Set(puzzle.cells);
  const inland = new Map<string, { cell: Cell; beyond: number }>();
  for (const cell of likely.filter((cell) => !cluesAt[cell])) {
    const beyond = around[cell].filter((other) => unknown.has(other) && !cluesAt[other]).length;
    const kind = `${beyond} ${around[cell].filter((other) => cluesAt[other])}`;
    if (!inland.has(kind)) inland.set(kind, { cell, beyond });
  }
  return [
    ...likely.filter((cell) => cluesAt[cell]).sort(bySafety).slice(0, MOST_WEIGHED.border),
    ...[...inland.values()].sort((one, other) => one.beyond - other.beyond).slice(0, MOST_WEIGHED.inland)
      .map(({ cell }) => cell),
  ].sort(bySafety);
}

function nextSafety({ cells }: Puzzle, { chances }: Odds): number {
  let least = 1;
  let second = 1;
  for (const cell of cells) {
    second = Math.min(second, Math.max(least, chances[cell]));
    least = Math.min(least, chances[cell]);
  }
  return least === 0 ? 1 : 1 - least * (1 - RUNNER_UP) - second * RUNNER_UP;
}

/** The worth of opening a cell. It stops with 0 once that cannot exceed `toBeat`, or time is up. */
function* weigh(
  { puzzle, around, counter, odds }: Position,
  cell: Cell,
  toBeat: number,
): Generator<void, number> {
  const cells = around[cell].filter((other) => puzzle.cells.includes(other));
  const safety = 1 - odds.chances[cell];
  // An answer has one cell fewer than the puzzle, and lacks the weight of its being safe.
  const scale = counter.safeWeight / odds.weight;
  let untried = safety;
  let survival = 0;
  let progress = 0;
  for (let mines = 0; mines <= cells.length && untried > 1e-9; mines++) {
    if (counter.spent || (survival + untried) * (1 + (progress + untried) * PROGRESS_BONUS) <= toBeat) {
      return 0;
    }
    const after = withClue(puzzle, { source: cell, cells, mines });
    const answer = counter.count(after);
    yield;
    if (!answer?.weight) continue;
    const share = answer.weight * scale;
    // A cell that can show only one number tells nothing, so it is a last resort.
    if (share > safety - 1e-9) return safety / 1000;
    const next = nextSafety(after, answer);
    untried -= share;
    survival += share * next;
    if (next === 1) progress += share;
  }
  return survival * (1 + progress * PROGRESS_BONUS);
}

export function* chooseGuess(position: Position): Generator<void, Cell> {
  const { puzzle, around, counter, odds } = position;
  const forced = tossUp(position);
  if (forced !== undefined) return forced;
  if (puzzle.cells.length <= ENDGAME.cells && counter.layouts(puzzle, odds) <= ENDGAME.layouts) {
    const perfect = yield* playEndgame(puzzle, around);
    if (perfect !== undefined) return perfect;
  }
  const cells = candidates(position);
  let best = { cell: cells[0], worth: 0 };
  for (const cell of cells) {
    const worth = yield* weigh(position, cell, best.worth);
    if (worth > best.worth) best = { cell, worth };
  }
  return best.cell;
}

/** For a puzzle that is too tangled to count: the cell whose worst clue is the mildest. */
export function roughGuess({ cells, mines, clues }: Puzzle): Cell {
  const risks = new Map<Cell, number>();
  for (const clue of clues) {
    for (const cell of clue.cells) {
      risks.set(cell, Math.max(risks.get(cell) ?? 0, clue.mines / clue.cells.length));
    }
  }
  const riskOf = (cell: Cell): number => risks.get(cell) ?? mines / cells.length;
  return cells.reduce((best, cell) => riskOf(cell) < riskOf(best) ? cell : best);
}
