import type { Assets } from "ttycade/sdk";
import { type Board, complement, flipped, isWon, type Jump, jumpsOf, landing, sameHole } from "../board.ts";
import { beamSearch } from "./beam.ts";
import { isEnglish, openTable, TABLE_ASSET, TABLE_PEGS } from "./english_table.ts";
import { Field } from "./field.ts";
import { FullSearch } from "./full_search.ts";
import { Pagodas } from "./pagodas.ts";
import { type ClassClash, findClassClash } from "./position_class.ts";
import { createRatings } from "./rating.ts";

/** Up to this many pegs the search goes on until it knows, on any board. */
export const EXACT_PEGS = 20;

const QUICK_WIDTHS = [32, 96];
const BEST_EFFORT_WIDTH = 256;
// Beams find wins and the full search proves losses, so they take turns, each with about the same effort.
const ROUNDS = [
  { slices: 8, width: 384 },
  { slices: 32, width: 1536 },
  { slices: 128, width: 6144 },
  { slices: 512, width: 16384 },
];

export type Proof =
  | { by: "stalemate" | "pagoda" | "table" | "search" }
  | { by: "class"; clash: ClassClash };

export type Finding =
  | { verdict: "winnable"; solution: Jump[] }
  | { verdict: "lost"; proof: Proof }
  | { verdict: "unknown" };

/** Decides whether a position can be won. Its effort is counted in steps, so the answer is the same anywhere. */
export function* solve(board: Board, assets: Assets): Generator<void, Finding> {
  if (isWon(board)) return { verdict: "winnable", solution: [] };
  if (jumpsOf(board).length === 0) return { verdict: "lost", proof: { by: "stalemate" } };
  const clash = findClassClash(board);
  if (clash) return { verdict: "lost", proof: { by: "class", clash } };

  const field = new Field(board);
  for (const width of QUICK_WIDTHS) {
    const solution = yield* tryBeams(field, width);
    if (solution) return { verdict: "winnable", solution };
  }
  const pagodas = new Pagodas(field);
  if (pagodas.learn(field.start)) return { verdict: "lost", proof: { by: "pagoda" } };

  const english = isEnglish(board);
  if (english && field.pegCount >= TABLE_PEGS.least && field.pegCount <= TABLE_PEGS.most) {
    const finding = yield* consultTable(board, assets);
    if (finding) return finding;
  }
  return yield* search(field, pagodas, english || field.pegCount <= EXACT_PEGS);
}

function* tryBeams(field: Field, width: number, pagodas?: Pagodas): Generator<void, Jump[] | undefined> {
  for (const rating of createRatings(field)) {
    const line = yield* beamSearch(field, rating, width, pagodas);
    if (line.length === field.pegCount - 1 && sameHole(field.board.target, landing(line.at(-1)!))) {
      return line;
    }
  }
  return undefined;
}

/** The longest line of play that a short search finds, for a position without a known win. */
export function* bestEffort(board: Board): Generator<void, Jump[]> {
  const field = new Field(board);
  return yield* beamSearch(field, createRatings(field)[0], BEST_EFFORT_WIDTH);
}

function* search(field: Field, pagodas: Pagodas, untilKnown: boolean): Generator<void, Finding> {
  const full = new FullSearch(field, pagodas);
  for (const { slices, width } of ROUNDS) {
    yield* full.run(slices);
    if (full.result !== undefined) break;
    const solution = yield* tryBeams(field, width, pagodas);
    if (solution) return { verdict: "winnable", solution };
  }
  if (untilKnown) yield* full.run(Infinity);
  if (full.result === undefined) return { verdict: "unknown" };
  return full.result
    ? { verdict: "winnable", solution: full.result }
    : { verdict: "lost", proof: { by: "search" } };
}

/**
 * The table holds the positions that are both winnable and reachable from the standard start, so one that it
 * lacks is lost only if it is reachable. That can be decided: a jump turns peg, peg, hole into hole, hole, peg,
 * so if it leads from A to B, it also leads from B's complement to A's. The start's complement is the lone peg
 * in the centre. Hence a position is reachable exactly when its complement, of at most 12 pegs, is winnable.
 */
function* consultTable(board: Board, assets: Assets): Generator<void, Finding | undefined> {
  const inTable = openTable(assets.bytes(TABLE_ASSET));
  yield;
  if (!inTable(board)) {
    const { verdict } = yield* solve(complement(board), assets);
    return verdict === "winnable" ? { verdict: "lost", proof: { by: "table" } } : undefined;
  }
  const opening: Jump[] = [];
  for (;;) {
    const jump = jumpsOf(board).find((jump) => inTable({ ...board, rows: flipped(board, jump) }));
    if (!jump) break;
    opening.push(jump);
    board = { ...board, rows: flipped(board, jump) };
  }
  const field = new Field(board);
  const rest = yield* search(field, new Pagodas(field), true);
  return rest.verdict === "winnable"
    ? { verdict: "winnable", solution: [...opening, ...rest.solution] }
    : undefined;
}
