import type { Assets, Hint, StateCall } from "ttycade/sdk";
import { type Board, flipped, type Jump } from "./board.ts";
import { jumpName } from "./notation.ts";
import { puzzleOf, restOfSolution } from "./puzzles/campaign.ts";
import { type Finding, type Proof, solve } from "./solver/solve.ts";
import type { State, Types } from "./types.ts";

const REMEMBERED = 4096;

const SHORT_REASONS: Record<Proof["by"], string> = {
  stalemate: "no peg can jump",
  class: "parity rules out a lone peg there",
  pagoda: "the pegs cannot all be gathered in",
  table: "every line of play fails",
  search: "every line of play fails",
};

const findings = new Map<string, Finding>();

function keyOf({ rows, target, lattice }: Board): string {
  return [lattice, target, ...rows].join("/");
}

/** Remembers each position of a solution too, so that following a hint never leads to "unknown". */
function* solveOnce(board: Board, assets: Assets): Generator<void, Finding> {
  const known = findings.get(keyOf(board));
  if (known) return known;
  const finding = yield* solve(board, assets);
  if (findings.size > REMEMBERED) findings.clear();
  findings.set(keyOf(board), finding);
  if (finding.verdict !== "winnable") return finding;
  finding.solution.forEach((jump, at) => {
    board = { ...board, rows: flipped(board, jump) };
    findings.set(keyOf(board), { verdict: "winnable", solution: finding.solution.slice(at + 1) });
  });
  return finding;
}

/** In the campaign, a position on the way to par needs no search. */
export function parFinding(state: State, assets: Assets): Finding | undefined {
  const solution = state.campaign && restOfSolution(puzzleOf(state.campaign.puzzle, assets), state);
  return solution && { verdict: "winnable", solution };
}

export function* hint({ state, assets }: StateCall<Types>): Generator<void, Hint<Jump>> {
  const finding = parFinding(state, assets) ?? (yield* solveOnce(state, assets));
  const { verdict } = finding;
  if (verdict === "lost") return { verdict, text: `Lost: ${SHORT_REASONS[finding.proof.by]}.` };
  if (verdict === "unknown") return { verdict, text: "Unknown: the search ran out." };
  const [move] = finding.solution;
  return move ? { verdict, move, text: `Winnable: jump ${jumpName(move)}.` } : { verdict, text: "Solved." };
}
