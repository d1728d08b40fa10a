import {
  type ApplyCall,
  contains,
  formatCount,
  indexAt,
  isPoint,
  pointName,
  type Refusal,
  refuse,
  type StartCall,
  type Status,
  type StatusCall,
  type ViewerCall,
} from "ttycade/sdk";
import {
  cleared,
  COVERED,
  EXPLODED,
  FLAG,
  isNumber,
  markedAround,
  MINE,
  neighborTable,
  WRONG_FLAG,
} from "./board.ts";
import { layMines, mostMines } from "./laying.ts";
import type { Cell, Move, State, Types, View } from "./types.ts";

const LEVELS = {
  beginner: { width: 9, height: 9, mines: 10 },
  intermediate: { width: 16, height: 16, mines: 40 },
  expert: { width: 30, height: 16, mines: 99 },
};
/** The share of mines on a custom board that names no count: that of the intermediate level. */
const USUAL_DENSITY = 40 / 256;

export function start({ options: { level, size, mines, guessing } }: StartCall<Types>): State | Refusal {
  const board = level !== "custom"
    ? LEVELS[level]
    : { ...size!, mines: mines || Math.round(size!.width * size!.height * USUAL_DENSITY) };
  const most = mostMines(board, guessing);
  if (board.mines > most) {
    const name = `A board of ${board.width}x${board.height}`;
    if (guessing) return refuse(`${name} holds at most ${most} mines, not ${board.mines}.`);
    return refuse(
      `${name} without guesses holds at most ${most} mines, not ${board.mines}. ` +
        `With --guessing it holds ${mostMines(board, true)}.`,
    );
  }
  return {
    ...board,
    level,
    guessing,
    cells: COVERED.repeat(board.width * board.height),
    moves: 0,
    layout: "",
  };
}

/** Why a move on the board cannot be made, if it cannot. */
export function faultOf(view: View, move: Move): string | undefined {
  const cell = indexAt(view, move);
  const mark = view.cells[cell];
  const name = pointName(move);
  if (move.do !== "chord") {
    if (isNumber(mark)) return `${name} is open already.`;
    if (move.do === "flag") return view.moves === 0 ? "Open a cell first: the first is safe." : undefined;
    return mark === FLAG ? `${name} has a flag: take it off first.` : undefined;
  }
  if (!isNumber(mark)) return "A chord is played on a number.";
  if (markedAround(view, cell, COVERED).length === 0) return `Nothing is left to open around ${name}.`;
  const flags = markedAround(view, cell, FLAG).length;
  return flags === Number(mark)
    ? undefined
    : `The ${mark} at ${name} has ${formatCount(flags, "flag")} around it.`;
}

/** Opens cells, and all around each that has no mine beside it. Returns those that it opened. */
function open(state: State, marks: string[], cells: Cell[]): Cell[] {
  const around = neighborTable(state);
  const opened: Cell[] = [];
  const uncover = (cell: Cell): void => {
    if (marks[cell] !== COVERED) return;
    marks[cell] = state.layout[cell] === MINE ? EXPLODED : state.layout[cell];
    opened.push(cell);
  };
  cells.forEach(uncover);
  for (const cell of opened) if (marks[cell] === "0") around[cell].forEach(uncover);
  return opened;
}

function finalMark(mark: string, isMine: boolean, won: boolean): string {
  if (mark === COVERED && isMine) return won ? FLAG : MINE;
  return mark === FLAG && !isMine ? WRONG_FLAG : mark;
}

export function apply({ state, move, random, emit }: ApplyCall<Types>): Refusal | undefined {
  if (!isPoint(move) || !contains(state, move) || !["open", "flag", "chord"].includes(move.do)) {
    return refuse();
  }
  const fault = faultOf(state, move);
  if (fault) return refuse(fault);
  const cell = indexAt(state, move);
  const layout = state.layout || layMines(state, cell, random);
  if (!layout) return refuse("No board without guesses starts there: try another cell.");

  state.layout = layout;
  state.last = cell;
  state.moves++;
  const marks = state.cells.split("");
  if (move.do === "flag") marks[cell] = marks[cell] === FLAG ? COVERED : FLAG;
  const targets = move.do === "chord" ? markedAround(state, cell, COVERED) : move.do === "open" ? [cell] : [];
  const opened = open(state, marks, targets);
  state.cells = marks.join("");
  emit({ move, opened });

  const lost = opened.some((cell) => layout[cell] === MINE);
  if (!lost && cleared(state) < 1) return undefined;
  state.outcome = lost ? "lost" : "won";
  state.cells = marks.map((mark, cell) => finalMark(mark, layout[cell] === MINE, !lost)).join("");
  return undefined;
}

/** The board's 3BV: the fewest cells that must be opened to clear it without chords. */
function leastClicks(state: State): number {
  const marks: string[] = Array(state.layout.length).fill(COVERED);
  let clicks = 0;
  for (const kind of [/0/g, /[1-8]/g]) {
    for (const { index } of state.layout.matchAll(kind)) if (open(state, marks, [index]).length > 0) clicks++;
  }
  return clicks;
}

/** Everyone sees the status, so it says nothing of the layout until the game is over. */
export function status({ state, now }: StatusCall<Types>): Status {
  const { outcome, moves } = state;
  if (!outcome) return { score: now };
  if (outcome === "lost") {
    const stats = { Cleared: `${Math.min(99, Math.floor(100 * cleared(state)))}%`, Clicks: moves };
    return { score: now, outcome, headline: "You hit a mine", stats };
  }
  const least = leastClicks(state);
  const pace = now > 0 && { "3BV/s": Math.round(least * 100_000 / now) / 100 };
  return { score: now, outcome, headline: "Cleared!", stats: { "3BV": least, ...pace, Clicks: moves } };
}

export function view({ state: { layout: _secret, ...known } }: ViewerCall<Types>): View {
  return known;
}
