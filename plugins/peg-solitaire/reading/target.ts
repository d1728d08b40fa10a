import { type Refusal, refuse } from "ttycade/sdk";
import {
  across,
  type Board,
  boundsOf,
  EMPTY,
  type Hole,
  holesOf,
  isHole,
  PEG,
  type Shape,
} from "../board.ts";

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
