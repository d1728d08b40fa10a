// Reads a board drawn in text. Runs hold the drawing, so reading one differently needs a new revision.
import { Refusal, refuse } from "ttycade/sdk";
import { type Board, EMPTY, type Hole, holesOf, type Lattice, MAX_SIDE, PEG, type Shape } from "../board.ts";
import { LAYOUT_BOARDS } from "../puzzles/layouts.ts";
import { assemble, pitchOf, placeOnGrid, SIZE_LIMIT, withGapAsHole } from "./grid.ts";
import { guessLegend, type Legend, parseLegend, strangeSymbol } from "./legend.ts";
import { BLANK, type Mark, marksIn, readSketch, type Row, type Sketch } from "./sketch.ts";
import { readTarget, withTarget } from "./target.ts";

const MAX_CHARACTERS = 10_000;
/** Far more than a board with a border of filler has, and few enough to compare each with each. */
const MAX_MARKS = 500;
const HOW_TO_DRAW = "draw a peg as o and an empty hole as a full stop";
/** What the game's own screen draws on the target, and the symbol that it has elsewhere. */
const TARGET_SYMBOLS: Record<string, string> = { "◆": "●", "◇": "·", "O": "o", "+": "." };

/** What the flags say about a drawing. */
export interface Hints {
  target?: Hole;
  legend?: Legend;
  lattice?: Lattice;
}

export interface Reading {
  board: Board;
  /** How the drawing was understood, in phrases of a few words. */
  facts: string[];
}

export function readLattice(text: string): Lattice | undefined {
  return /^square/i.test(text) ? "square" : /^triang/i.test(text) ? "triangular" : undefined;
}

export function readHints(flags: { target?: string; marks?: string; lattice?: string }): Hints | Refusal {
  const target = readTarget(flags.target);
  if (target instanceof Refusal) return target;
  const legend = flags.marks === undefined ? undefined : parseLegend(flags.marks);
  if (legend instanceof Refusal) return legend;
  const lattice = readLattice(flags.lattice?.trim() ?? "");
  if (flags.lattice === undefined || lattice) return { target, legend, lattice };
  return refuse(`--lattice cannot be "${flags.lattice}": use square or triangular.`);
}

/** The rows without filler, and with the game's own symbols for pegs and empty holes. */
function translate(rows: readonly Row[], { peg, empty, outside }: Legend): Row[] | Refusal {
  const strange = strangeSymbol(rows, (symbol) => [...peg, ...empty, ...outside, BLANK].includes(symbol));
  if (strange) return refuse(`${strange}, which --marks does not name: add it there.`);
  return rows.map(({ name, marks }) => ({
    name,
    marks: marks.filter(({ symbol }) => peg.includes(symbol) || empty.includes(symbol))
      .map(({ x, symbol }) => ({ x, symbol: peg.includes(symbol) ? PEG : EMPTY })),
  }));
}

function factsOf({ lattice }: Shape, { peg, empty, outside }: Legend): string[] {
  const named = (symbols: string[]): string => symbols.join(" ").replace(BLANK, "blank") || "blank";
  const filler = outside.length > 0 ? [`${named(outside)} = no hole`] : [];
  return [`${lattice} grid`, `${named(peg)} = peg`, `${named(empty)} = empty`, ...filler];
}

function shapeOf({ rows, columnLabels }: Sketch, legend: Legend, lattice?: Lattice): Shape | Refusal {
  const translated = translate(rows, legend);
  if (translated instanceof Refusal) return translated;
  if (translated.every(({ marks }) => marks.length === 0)) {
    return refuse(`The board is blank: ${HOW_TO_DRAW}.`);
  }
  const shape = placeOnGrid(translated, legend.outside.length > 0 ? [] : columnLabels, lattice);
  return shape instanceof Refusal || legend.empty.length > 0
    ? shape
    : { ...shape, rows: withGapAsHole(shape.rows) };
}

/** A full square cut down to the first well-known board that has room for all its pegs. */
function withoutCorners(shape: Shape): Shape | undefined {
  const cells = shape.rows.join("\n");
  const mask = LAYOUT_BOARDS.map(({ rows }) => rows.join("\n")).find((mask) =>
    mask.replace(/./g, EMPTY) === cells.replaceAll(PEG, EMPTY) &&
    [...mask].every((cell, at) => cell !== " " || cells[at] === EMPTY)
  );
  if (mask) return { ...shape, rows: mask.replace(/\S/g, (_, at) => cells[at]).split("\n") };
}

/**
 * The empty hole's symbol fills the corners too if `--marks` says so, or if that leaves the start of a game. In
 * that case it is added to `legend.outside`.
 */
function settleCorners(shape: Shape, legend: Legend, hints: Hints): Shape | Refusal {
  const cut = withoutCorners(shape);
  if (legend.outside.some((symbol) => legend.empty.includes(symbol))) {
    return cut ?? refuse("The board's corners cannot be told from its empty holes: draw them as spaces.");
  }
  if (!cut || hints.legend) return shape;
  const [pegs, empties] = [PEG, EMPTY].map((cell) => cut.rows.join("").split(cell).length - 1);
  if (pegs <= empties) return shape;
  if (empties === 1) {
    legend.outside = [...legend.outside, ...legend.empty];
    return cut;
  }
  const marks = `${legend.peg.join("")},${legend.empty.join("")}`;
  return refuse(
    `It is unclear whether the corners are part of the board: add --marks '${marks}' if they are, ` +
      `or --marks '${marks},${legend.empty.join("")}' if not.`,
  );
}

/** Finds the one mark that shows the target, and gives it the symbol that it would have elsewhere. */
function takeTargetMark(rows: readonly Row[]): Mark | undefined {
  const marks = rows.flatMap((row) => row.marks);
  const count = (symbol: string): number => marks.filter((mark) => mark.symbol === symbol).length;
  const found = marks.find(({ symbol }) =>
    symbol in TARGET_SYMBOLS && count(symbol) === 1 && (symbol !== "O" || count("o") * count(".") > 0)
  );
  if (found) found.symbol = TARGET_SYMBOLS[found.symbol];
  return found;
}

/** Whether it has the labels and symbols with which line mode and `analyze` print a board. */
function isPrinted({ rows, columnLabels, rowLabels }: Sketch): boolean {
  return columnLabels[0]?.symbol === "a" && rowLabels[0] === "1" &&
    rows.every(({ marks }) => marks.every(({ symbol }) => symbol === PEG || symbol === EMPTY));
}

/** The target of the layout that starts so. The triangle is known by its shape, at any stage of play. */
function layoutTarget(shape: Shape): Hole | undefined {
  const key = (board: Shape): string => String(board.lattice === "square" ? board.rows : holesOf(board));
  return LAYOUT_BOARDS.find((layout) => key(layout) === key(shape))?.target;
}

/** Reads a text file. `hints` settle what the drawing leaves open, and overrule what it seems to say. */
export function readDrawing(text: string, hints: Hints = {}): Reading | Refusal {
  if (text.length > MAX_CHARACTERS) return refuse(`The drawing is too long: ${SIZE_LIMIT}.`);
  const sketch = readSketch(text);
  if (sketch instanceof Refusal) return sketch;
  const { rows, captions, columnLabels, rowLabels } = sketch;
  const marks = rows.flatMap((row) => row.marks);
  if (marks.length === 0) return refuse(`The board is blank: ${HOW_TO_DRAW}.`);
  if (marks.length > MAX_MARKS) return refuse(`The drawing is too large: ${SIZE_LIMIT}.`);

  const printed = isPrinted(sketch);
  const targetMark = hints.legend ? undefined : takeTargetMark(rows);
  const legend = hints.legend ?? guessLegend(rows, { owner: "The board", captions, literal: printed });
  if (legend instanceof Refusal) return legend;
  const lattice = hints.lattice ?? readLattice(/\((\w+) grid\)/.exec(captions)?.[1] ?? "");
  const whole = shapeOf(sketch, legend, lattice);
  const shape = whole instanceof Refusal || (printed && !hints.legend)
    ? whole
    : settleCorners(whole, legend, hints);
  if (shape instanceof Refusal) return shape;

  const captioned = /\btarget(?: is|:| =)? *([a-i][1-9]|\d, ?\d)\b/i.exec(captions)?.[1];
  const target = hints.target ?? readTarget(captioned) as Hole | undefined ??
    (targetMark && legend.outside.length === 0 ? holesOf(shape)[marks.indexOf(targetMark)] : undefined) ??
    (printed ? layoutTarget(shape) : undefined);
  const board = withTarget(shape, target && [...target], "The board");
  if (board instanceof Refusal) return board;
  const renamed = /^[^aA]/.test(columnLabels[0]?.symbol ?? "") || /^[^1]/.test(rowLabels);
  return { board, facts: [...factsOf(shape, legend), ...renamed ? ["a1 at top left"] : []] };
}

/** Reads rows from a list. Margins count, since the list's target and its solution are given by position. */
export function readRows(texts: readonly string[], hints: Hints, owner: string): Reading | Refusal {
  if (texts.length > MAX_SIDE) return refuse(`${owner} has ${texts.length} rows: ${SIZE_LIMIT}.`);
  const rows = texts.map((text, index) => ({ name: `${owner}, row ${index + 1},`, marks: marksIn(text) }));
  const wide = rows.find(({ marks }) => marks.length > MAX_SIDE);
  if (wide) return refuse(`${wide.name} is too wide: ${SIZE_LIMIT}.`);
  if (rows.every(({ marks }) => marks.length === 0)) return refuse(`${owner} has no holes: ${HOW_TO_DRAW}.`);
  const legend = hints.legend ?? guessLegend(rows, { owner, literal: true });
  if (legend instanceof Refusal) return legend;
  const translated = translate(rows, legend);
  const pitch = pitchOf(rows);
  const cells = translated instanceof Refusal ? translated : assemble(translated, (x) => x / pitch);
  if (cells instanceof Refusal) return cells;
  const board = withTarget({ rows: cells, lattice: hints.lattice ?? "square" }, hints.target, owner);
  return board instanceof Refusal ? board : { board, facts: factsOf(board, legend) };
}
