import { formatChance, type Hint, pointAt, pointName, type StateCall } from "ttycade/sdk";
import { distance, FLAG, isOnBorder, moveAt } from "./board.ts";
import { firstCell, nearest } from "./bots.ts";
import { type Deduction, Logic } from "./logic.ts";
import { Counter } from "./solver/chances.ts";
import { chooseGuess, roughGuess } from "./solver/guess.ts";
import { deduceAll, type Puzzle, puzzleOf, regionsOf } from "./solver/puzzle.ts";
import type { Cell, Move, Types, View } from "./types.ts";

const MOST_NAMED = 4;
/** A move has 1,000 characters, and a longer proof than this is no help to anyone. */
const MOST_SHOWN = 150;

interface Proof {
  cell: Cell;
  /** Those that say it, then those that prove the mines on which they rely. */
  numbers: Cell[];
  /** The numbers are not enough without the count of mines. */
  counts?: boolean;
}

/** Gives a function that adds to some numbers all those on which they rely. */
function tracer({ around }: Logic, deductions: Deduction[]): (numbers: Cell[]) => Cell[] {
  const reasons = new Map(
    deductions.flatMap(({ safe, mines }, at) => [...safe, ...mines].map((cell) => [cell, at])),
  );
  return (numbers) => {
    const all = new Set(numbers);
    for (const number of all) {
      for (const cell of around[number]) {
        deductions[reasons.get(cell)!]?.numbers.forEach((other) => all.add(other));
      }
    }
    return [...all];
  };
}

/** Drops each clue that a cell is safe without, the farthest first. */
function* neededClues(view: View, puzzle: Puzzle, cell: Cell): Generator<void, Proof> {
  const counter = new Counter(puzzle);
  const away = (source: Cell): number => distance(pointAt(view, source), pointAt(view, cell));
  const region = regionsOf(puzzle.clues).find((clues) => clues.some((clue) => clue.cells.includes(cell)));
  if (!region || !counter.proves(region, cell)) {
    return { cell, numbers: puzzle.clues.map((clue) => clue.source), counts: true };
  }
  let needed = region;
  for (const clue of region.toSorted((one, other) => away(other.source) - away(one.source))) {
    const rest = needed.filter((other) => other !== clue);
    if (counter.proves(rest, cell)) needed = rest;
    if (counter.spent) break;
    yield;
  }
  return { cell, numbers: needed.map((clue) => clue.source) };
}

function safeHint(view: View, { cell, numbers, counts }: Proof): Hint<Move> {
  const nameOf = (cell: Cell): string => pointName(pointAt(view, cell));
  const names = numbers.slice(0, MOST_NAMED).map(nameOf);
  if (numbers.length > names.length) names.push(`${numbers.length - names.length} more`);
  const reasons = counts ? [...names, "the count of mines"] : names;
  const list = reasons.join(", ").replace(/, ([^,]*)$/, " and $1");
  const flagged = view.cells[cell] === FLAG;
  return {
    text: `${nameOf(cell)} is safe${flagged ? ", despite its flag" : ""}: see ${list}.`,
    move: { ...moveAt(view, flagged ? "flag" : "open", cell), proof: numbers.slice(0, MOST_SHOWN) },
  };
}

export function* hint({ state }: StateCall<Types, View>): Generator<void, Hint<Move>> {
  if (state.moves === 0) {
    const move = moveAt(state, "open", firstCell(state));
    return { text: `Any first cell is safe: try ${pointName(move)}.`, move };
  }
  const logic = Logic.of(state);
  const deductions = deduceAll(logic);
  const withReasons = tracer(logic, deductions);
  const proofs: Proof[] = [];
  for (const { numbers, safe } of deductions.filter(({ safe }) => safe.length > 0)) {
    proofs.push({ cell: nearest(state, safe), numbers: withReasons(numbers) });
    yield;
  }
  if (proofs.length > 0) {
    const shortest = Math.min(...proofs.map(({ numbers }) => numbers.length));
    const easiest = proofs.filter(({ numbers }) => numbers.length === shortest);
    const cell = nearest(state, easiest.map((proof) => proof.cell));
    return safeHint(state, easiest.find((proof) => proof.cell === cell)!);
  }

  const puzzle = puzzleOf(state, logic);
  const counter = new Counter(puzzle);
  const odds = counter.count(puzzle);
  if (!odds?.weight) {
    const move = moveAt(state, "open", roughGuess(puzzle));
    return { text: `There are too many layouts to count. ${pointName(move)} looks safest.`, move };
  }
  const safe = puzzle.cells.filter((cell) => odds.chances[cell] === 0);
  if (safe.length > 0) {
    const proof = yield* neededClues(state, puzzle, nearest(state, safe));
    return safeHint(state, { ...proof, numbers: withReasons(proof.numbers) });
  }
  const cell = yield* chooseGuess({ puzzle, around: logic.around, counter, odds });
  const move = moveAt(state, state.cells[cell] === FLAG ? "flag" : "open", cell);
  const riskAt = (cell: Cell): string => formatChance(odds.chances[cell]);
  const inland = puzzle.cells.find((cell) => !isOnBorder(state, cell));
  const rest = inland === undefined ? "" : ` Cells beside no number: ${riskAt(inland)}.`;
  return { text: `Guess ${pointName(move)}: ${riskAt(cell)} risk. None is safe.${rest}`, move };
}

/** The chance of a mine in each covered cell, in a position where none is safe. */
export function chancesOf(view: View): Map<Cell, number> {
  const logic = Logic.of(view);
  const mines = deduceAll(logic).flatMap(({ mines }) => mines);
  const puzzle = puzzleOf(view, logic);
  const odds = new Counter(puzzle).count(puzzle);
  const chances = new Map(odds?.weight ? puzzle.cells.map((cell) => [cell, odds.chances[cell]]) : []);
  for (const cell of mines) chances.set(cell, 1);
  return chances;
}
