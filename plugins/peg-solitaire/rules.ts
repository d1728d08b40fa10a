import { type ApplyCall, Refusal, refuse, type StartCall, type StateCall, type Status } from "ttycade/sdk";
import {
  type Board,
  flipped,
  hasPeg,
  type Hole,
  isHole,
  isWon,
  type Jump,
  jumped,
  jumpsFrom,
  jumpsOf,
  landing,
  linesFrom,
  origin,
  pegsOf,
  sameHole,
} from "./board.ts";
import { holeName } from "./notation.ts";
import { CAMPAIGN, puzzleOf } from "./puzzles/campaign.ts";
import { layoutBoard } from "./puzzles/layouts.ts";
import { randomPuzzle } from "./puzzles/random.ts";
import { readDrawing, readHints } from "./reading/drawing.ts";
import { readRevision1Board } from "./reading/revision1.ts";
import type { State, Types } from "./types.ts";

function drawnBoard(
  text: string,
  { options, revision }: StartCall<Types>,
): Omit<State, "layout" | "jumps"> | Refusal {
  if (revision === 1) return readRevision1Board(text, options.target);
  const hints = readHints(options);
  const read = hints instanceof Refusal ? hints : readDrawing(text, hints);
  return read instanceof Refusal ? read : { ...read.board, reading: read.facts };
}

export function start(call: StartCall<Types>): State | Refusal {
  const { options, random, assets } = call;
  const { layout } = options;
  if (options.board === undefined) {
    const stray = (["target", "marks", "lattice"] as const).find((name) => options[name] !== undefined);
    if (stray) return refuse(`--${stray} applies only with --board: each layout has its own.`);
    if (layout === CAMPAIGN) {
      const puzzle = options.puzzle!;
      const { rows, target, lattice } = puzzleOf(puzzle, assets).board;
      return {
        rows: [...rows],
        target: [...target],
        lattice,
        layout,
        jumps: 0,
        campaign: { puzzle, moves: 0 },
      };
    }
    return {
      ...layout === "random" ? randomPuzzle(options.pegs!, random) : layoutBoard(layout),
      layout,
      jumps: 0,
    };
  }
  if (layout === CAMPAIGN) return refuse("--board cannot be used in the campaign: choose another layout.");
  const board = drawnBoard(options.board, call);
  if (board instanceof Refusal) return board;
  if (jumpsOf(board).length === 0) {
    return refuse("No peg on the board can jump: draw two pegs and an empty hole in a line.");
  }
  return { ...board, layout: "custom", jumps: 0 };
}

/** Why no jump can start from a hole, if none can. */
export function originFault(board: Board, from: Hole): string | undefined {
  if (!hasPeg(board, from)) return `There is no peg on ${holeName(from)}.`;
  return jumpsFrom(board, from).length === 0 ? `The peg on ${holeName(from)} cannot jump.` : undefined;
}

/** Why a move is not a legal jump, if it is not. */
function faultOf(board: Board, jump: Jump): string | undefined {
  if (
    !Array.isArray(jump) || jump.length !== 4 || !jump.every(Number.isInteger) || !isHole(board, origin(jump))
  ) {
    return "That is not a jump.";
  }
  const from = origin(jump);
  const to = landing(jump);
  const stuck = originFault(board, from);
  if (stuck) return stuck;
  if (!isHole(board, to)) return "There is no hole to land in.";
  if (!linesFrom(board, from).some((line) => sameHole(to, landing(line)))) {
    return "Jump straight over one neighbour.";
  }
  if (!hasPeg(board, jumped(jump))) return `There is no peg on ${holeName(jumped(jump))} to jump.`;
  return hasPeg(board, to) ? `The hole ${holeName(to)} is not empty.` : undefined;
}

export function apply({ state, move, emit }: ApplyCall<Types>): void | Refusal {
  const reason = faultOf(state, move);
  if (reason) return refuse(reason);
  state.rows = flipped(state, move);
  state.jumps++;
  if (state.campaign) {
    if (!sameHole(origin(move), state.campaign.mover)) state.campaign.moves++;
    state.campaign.mover = landing(move);
  }
  emit(move);
}

export function status({ state }: StateCall<Types>): Status {
  const pegs = pegsOf(state).length;
  const score = state.campaign?.moves ?? pegs;
  if (jumpsOf(state).length > 0) return { score };
  const stats = { Jumps: state.jumps };
  if (isWon(state)) return { score, outcome: "won", headline: "Solved!", stats };
  return {
    score,
    outcome: "lost",
    headline: pegs === 1 ? "One peg, off target" : "No jumps left",
    stats: state.campaign ? { "Pegs left": pegs, ...stats } : stats,
  };
}
