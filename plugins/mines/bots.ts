import { type BotCall, pointAt } from "ttycade/sdk";
import { COVERED, distance, FLAG, isNumber, markedAround, middleOf, moveAt, neighborTable } from "./board.ts";
import { Logic } from "./logic.ts";
import { Counter } from "./solver/chances.ts";
import { chooseGuess, roughGuess } from "./solver/guess.ts";
import { deduceAll, puzzleOf } from "./solver/puzzle.ts";
import type { Cell, Move, Types, View } from "./types.ts";

/** The cells that the bot has made up its mind about. */
interface Plan {
  open: Cell[];
  flag: Cell[];
}

/** Where only the first cell is safe, a corner is the likeliest to open an area. */
export function firstCell(view: View): Cell {
  return view.guessing ? 0 : middleOf(view);
}

export function nearest(view: View, cells: Cell[]): Cell {
  const last = pointAt(view, view.last ?? 0);
  const distances = cells.map((cell) => distance(pointAt(view, cell), last));
  return cells[distances.indexOf(Math.min(...distances))];
}

function* makePlan(view: View): Generator<void, Plan> {
  const logic = Logic.of(view);
  const found = deduceAll(logic);
  const flag = found.flatMap(({ mines }) => mines);
  const open = found.flatMap(({ safe }) => safe);
  if (open.length > 0) return { open, flag };
  const puzzle = puzzleOf(view, logic);
  const counter = new Counter(puzzle);
  const odds = counter.count(puzzle);
  if (!odds?.weight) return { open: [roughGuess(puzzle)], flag };
  const safe = puzzle.cells.filter((cell) => odds.chances[cell] === 0);
  if (safe.length > 0) return { open: safe, flag };
  return { open: [yield* chooseGuess({ puzzle, around: logic.around, counter, odds })], flag };
}

/** A number whose chord opens `cell` and more, all of them planned. */
function chordFor(view: View, cell: Cell, planned: Cell[]): Cell | undefined {
  return neighborTable(view)[cell].find((number) => {
    if (view.cells[number] !== String(markedAround(view, number, FLAG).length)) return false;
    const covered = markedAround(view, number, COVERED);
    return covered.length > 1 && covered.every((other) => planned.includes(other));
  });
}

/** It has no need of flags and chords, but plays as a person would for those who watch. */
function* solver({ state, memory }: BotCall<Types, Plan, View>): Generator<void, Move> {
  if (state.moves === 0) return moveAt(state, "open", firstCell(state));
  memory.open = memory.open?.filter((cell) => !isNumber(state.cells[cell]));
  if (!memory.open?.length) Object.assign(memory, yield* makePlan(state));
  memory.flag = memory.flag!.filter((cell) => state.cells[cell] === COVERED);
  const cell = nearest(state, [...memory.flag, ...memory.open!]);
  // A person who played before it may have left a flag on a safe cell.
  if (memory.flag.includes(cell) || state.cells[cell] === FLAG) return moveAt(state, "flag", cell);
  const number = chordFor(state, cell, memory.open!);
  return number === undefined ? moveAt(state, "open", cell) : moveAt(state, "chord", number);
}

export const bots = { solver };
