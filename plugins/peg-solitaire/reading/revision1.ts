// How revision 1 read a drawn board. Its runs hold the drawing, so they replay this way, misreadings and all.
import { Refusal, refuse } from "ttycade/sdk";
import { type Board, EMPTY, PEG } from "../board.ts";
import { assembleSlanted, isStaggered, pitchOf } from "./grid.ts";
import type { Row } from "./sketch.ts";
import { readTarget, withTarget } from "./target.ts";

export function readRevision1Board(text: string, typedTarget: string | undefined): Board | Refusal {
  let lines = text.split(/\r\n?|\n/).filter((line) => line.trim() !== "");
  if (/^\s*a b( [c-i])*\s*$/.test(lines[0])) {
    lines = lines.slice(1).map((line) => line.replace(/^(\s*)\d/, "$1 "));
  }
  if (lines.some((line) => /[^\soOxX*●.·]/.test(line))) {
    return refuse("Revision 1 could not read this board.");
  }
  const rows = lines.filter((line) => line.trim() !== "").map((line): Row => {
    const spaced = line.split("\t").reduce((left, right) => left + " ".repeat(8 - left.length % 8) + right);
    const marks = [...spaced.matchAll(/\S/g)].map((found) => ({
      x: found.index,
      symbol: ".·".includes(found[0]) ? EMPTY : PEG,
    }));
    return { name: "A line", marks };
  });
  const pitch = pitchOf(rows);
  const staggered = isStaggered(rows, pitch);
  const cells = assembleSlanted(rows, pitch, staggered ? pitch / 2 : 0);
  if (cells instanceof Refusal) return cells;
  const target = readTarget(typedTarget);
  if (target instanceof Refusal) return target;
  return withTarget({ rows: cells, lattice: staggered ? "triangular" : "square" }, target, "The board");
}
