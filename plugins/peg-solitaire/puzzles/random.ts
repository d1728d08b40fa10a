// Stored runs depend on the puzzle that each seed gives, so a change here needs a new revision of the rules.
import type { Random } from "ttycade/sdk";
import { type Board, EMPTY, holesOf, jumped, landing, linesFrom, origin, PEG } from "../board.ts";
import { layoutBoard } from "./layouts.ts";

const WIDTH = 8;
// Up to this many pegs, blind steps seldom run out of room.
const LOOSE_PEGS = 14;

/** A position on the English board, made by taking jumps back from the win, and so always winnable. */
export function randomPuzzle(pegCount: number, random: Random): Board {
  const english = layoutBoard("english");
  const side = english.rows.length;
  const place = ([row, column]: readonly number[]): number => row * side + column;
  const lines = holesOf(english).flatMap((hole) => linesFrom(english, hole))
    .map((jump) => [origin(jump), jumped(jump), landing(jump)].map(place));
  const middle = (side - 1) / 2;
  const remoteness = (at: number): number =>
    Math.abs(Math.floor(at / side) - middle) + Math.abs(at % side - middle);
  const last = [...english.rows.join("").replaceAll(PEG, EMPTY)];
  last[place(english.target)] = PEG;

  /** What hinders further steps back: empty holes far out, and empty holes beside pegs. */
  function raggedness(cells: readonly string[]): number {
    let total = 0;
    for (let at = 0; at < cells.length; at++) {
      if (cells[at] !== EMPTY) continue;
      const column = at % side;
      const pegsBeside = Number(cells[at - side] === PEG) + Number(cells[at + side] === PEG) +
        Number(column > 0 && cells[at - 1] === PEG) + Number(column < side - 1 && cells[at + 1] === PEG);
      total += remoteness(at) * remoteness(at) + 2 * pegsBeside;
    }
    return total;
  }

  function stepBack(positions: readonly string[][]): string[][] {
    const earlier = new Map<string, { cells: string[]; rating: number; order: number }>();
    for (const later of positions) {
      for (const [from, over, to] of lines) {
        if (later[to] !== PEG || later[from] !== EMPTY || later[over] !== EMPTY) continue;
        const cells = [...later];
        cells[from] = cells[over] = PEG;
        cells[to] = EMPTY;
        const rating = (pegCount > LOOSE_PEGS ? raggedness(cells) : 0) + random.int(2 * (36 - pegCount));
        earlier.set(cells.join(""), { cells, rating, order: earlier.size });
      }
    }
    return [...earlier.values()].sort((a, b) => a.rating - b.rating || a.order - b.order).slice(0, WIDTH)
      .map(({ cells }) => cells);
  }

  for (;;) {
    let positions = [last];
    for (let pegs = 1; pegs < pegCount; pegs++) positions = stepBack(positions);
    if (positions.length === 0) continue;
    const cells = random.pick(positions).join("");
    return { ...english, rows: english.rows.map((_, row) => cells.slice(row * side, (row + 1) * side)) };
  }
}
