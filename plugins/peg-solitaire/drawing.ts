// Reads a board drawn in text, as people type them.
import { Refusal, refuse } from "ttycade/sdk";
import {
  across,
  type Board,
  boundsOf,
  EMPTY,
  type Hole,
  holesOf,
  isHole,
  type Lattice,
  MAX_SIDE,
  PEG,
} from "./board.ts";

/** A board without its target. */
export type Shape = Omit<Board, "target">;

const PEG_MARKS = "oOxX*●";
const EMPTY_MARKS = ".·";
const TAB_STOP = 8;
const MAX_CHARACTERS = 10_000;
const SIZE_LIMIT = `a board may have at most ${MAX_SIDE} rows and ${MAX_SIDE} columns`;

/** A line of a drawing that has holes. `name` is what a refusal calls it. */
interface Line {
  name: string;
  index: number;
  marks: { x: number; cell: string }[];
}

function readLine(text: string, name: string, index: number): Line | Refusal {
  const marks: Line["marks"] = [];
  let x = 0;
  for (const character of text) {
    if (PEG_MARKS.includes(character)) marks.push({ x, cell: PEG });
    else if (EMPTY_MARKS.includes(character)) marks.push({ x, cell: EMPTY });
    else if (character.trim() !== "") {
      const code = character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
      const shown = /[\p{L}\p{N}\p{P}\p{S}]/u.test(character) ? `"${character}"` : `the character U+${code}`;
      return refuse(`${name} has ${shown}: draw a peg as o, an empty hole as a full stop, and nothing else.`);
    }
    if (marks.length > MAX_SIDE) return refuse(`${name} is too wide: ${SIZE_LIMIT}.`);
    x += character === "\t" ? TAB_STOP - x % TAB_STOP : 1;
  }
  return { name, index, marks };
}

function readLines(texts: readonly string[], nameOf: (index: number) => string): Line[] | Refusal {
  const lines: Line[] = [];
  for (const [index, text] of texts.entries()) {
    const line = readLine(text, nameOf(index), index);
    if (line instanceof Refusal) return line;
    if (line.marks.length > 0) lines.push(line);
  }
  return lines;
}

/** The columns from one hole to the next: more than one where the drawing is spaced out. */
function pitchOf(lines: readonly Line[]): number {
  const gaps = lines.flatMap(({ marks }) => marks.slice(1).map(({ x }, at) => x - marks[at].x));
  return gaps.length > 0 ? Math.min(...gaps) : 1;
}

function assemble(
  lines: readonly Line[],
  lattice: Lattice,
  place: (line: Line, x: number) => Hole,
): Shape | Refusal {
  const grid: string[][] = [];
  for (const line of lines) {
    for (const { x, cell } of line.marks) {
      const [row, column] = place(line, x);
      if (!Number.isInteger(column)) {
        return refuse(`${line.name} is out of line with the other rows: space and indent all rows alike.`);
      }
      if (row >= MAX_SIDE || column >= MAX_SIDE) return refuse(`${line.name} goes too far: ${SIZE_LIMIT}.`);
      (grid[row] ??= [])[column] = cell;
    }
  }
  const width = Math.max(...Array.from(grid, (cells = []) => cells.length));
  const rows = Array.from(
    grid,
    (cells = []) => Array.from({ length: width }, (_, at) => cells[at] ?? " ").join(""),
  );
  return { rows, lattice };
}

/** Blanks the column letters and row numbers that the game prints around a board. */
function withoutLabels(texts: readonly string[]): readonly string[] {
  const top = texts.findIndex((text) => text.trim() !== "");
  if (!/^\s*a b( [c-i])*\s*$/.test(texts[top] ?? "")) return texts;
  return texts.map((text, index) => index === top ? "" : text.replace(/^(\s*)\d/, "$1 "));
}

/**
 * Reads a text file. Margins do not count. Rows that each lie half a hole off the one above make a triangular
 * lattice.
 */
function readDrawing(text: string): Shape | Refusal {
  if (text.length > MAX_CHARACTERS) return refuse(`The drawing is too long: ${SIZE_LIMIT}.`);
  const lines = readLines(withoutLabels(text.split(/\r\n?|\n/)), (index) => `Line ${index + 1}`);
  if (lines instanceof Refusal) return lines;
  if (lines.length === 0) {
    return refuse("The board is blank: draw a peg as o and an empty hole as a full stop.");
  }

  const gapAbove = (row: number): number => lines[row].index - lines[row - 1].index;
  const apart = lines.find((_, row) => row > 1 && gapAbove(row) !== gapAbove(1));
  if (apart) {
    return refuse(
      `${apart.name} is spaced unlike the rows above it: draw one board, without a blank line in it.`,
    );
  }
  const pitch = pitchOf(lines);
  const staggered = lines.length > 1 &&
    lines.every(({ marks }, row) =>
      row === 0 || Math.abs(marks[0].x - lines[row - 1].marks[0].x) % pitch === pitch / 2
    );
  const slant = staggered ? pitch / 2 : 0;
  const left = Math.min(...lines.map(({ marks }, row) => marks[0].x + row * slant));
  return assemble(lines, staggered ? "triangular" : "square", (line, x) => {
    const row = lines.indexOf(line);
    return [row, (x + row * slant - left) / pitch];
  });
}

/** Reads rows from a list. Margins count, since the list's target and its solution are given by position. */
export function readRows(texts: readonly string[], lattice: Lattice, owner: string): Shape | Refusal {
  if (texts.length > MAX_SIDE) return refuse(`${owner} has ${texts.length} rows: ${SIZE_LIMIT}.`);
  const lines = readLines(texts, (index) => `${owner}, row ${index + 1},`);
  if (lines instanceof Refusal) return lines;
  if (lines.length === 0) {
    return refuse(`${owner} has no holes: draw a peg as o and an empty hole as a full stop.`);
  }
  const pitch = pitchOf(lines);
  return assemble(lines, lattice, (line, x) => [line.index, x / pitch]);
}

/** Reads `--target`: ROW,COL from zero, or a hole's name such as d4. */
export function readTarget(text: string | undefined): Hole | undefined | Refusal {
  if (text === undefined) return undefined;
  const numbers = /^[\s[(]*(\d+)\s*[,\s]\s*(\d+)[\s\])]*$/.exec(text);
  if (numbers) return [Number(numbers[1]), Number(numbers[2])];
  const name = /^([a-z])([1-9])$/.exec(text.trim().toLowerCase());
  if (name) return [Number(name[2]) - 1, name[1].charCodeAt(0) - 97];
  return refuse(`--target cannot be "${text}": give ROW,COL counted from 0, such as 3,3.`);
}

/** Completes a shape with its target, by default the centre. `owner` is what a refusal calls the board. */
export function withTarget(shape: Shape, chosen: Hole | undefined, owner: string): Board | Refusal {
  const cells = shape.rows.join("");
  if (!cells.includes(PEG)) return refuse(`${owner} has no pegs: draw each as o.`);
  if (!cells.includes(EMPTY)) return refuse(`${owner} has no empty hole: draw one as a full stop.`);
  const { left, right, top, bottom } = boundsOf(shape);
  const target = chosen ??
    holesOf(shape).find((hole) =>
      hole[0] === (top + bottom) / 2 && across(shape.lattice, hole) === (left + right) / 2
    );
  if (!target) return refuse(`${owner} has no centre hole: name the last peg's hole with --target ROW,COL.`);
  const board = { ...shape, target };
  return isHole(board, target)
    ? board
    : refuse(`${owner} has no hole at its target ${target}: count rows and columns from 0.`);
}

/** Reads a drawn board and its `--target`. */
export function readBoard(text: string, typedTarget: string | undefined): Board | Refusal {
  const target = readTarget(typedTarget);
  if (target instanceof Refusal) return target;
  const shape = readDrawing(text);
  return shape instanceof Refusal ? shape : withTarget(shape, target, "The board");
}
