// Line mode: the position and its moves in words.
import {
  boardLines,
  type DescribeCall,
  type Description,
  formatCount,
  type NamedMove,
  type StateCall,
} from "ttycade/sdk";
import {
  across,
  type Board,
  complement,
  type Jump,
  jumped,
  jumpsFrom,
  jumpsOf,
  landing,
  origin,
  pegsOf,
} from "./board.ts";
import { holeName, jumpName, layoutTitle } from "./notation.ts";
import { puzzleOf } from "./puzzles/campaign.ts";
import { isTriangle, looksTriangular } from "./reading/grid.ts";
import type { Types } from "./types.ts";

/** The board under its column letters, each row after its number. A triangular one keeps its columns upright. */
export function drawingLines({ rows, lattice }: Board): string[] {
  // Said only where the shape would suggest the other grid, to a person or to `readDrawing`.
  const isPlain = lattice === "square" ? !looksTriangular(rows) : isTriangle(rows);
  const grid = isPlain ? "" : `  (${lattice} grid)`;
  const [letters, ...lines] = boardLines(rows);
  return [letters + grid, ...lines];
}

export function readingLine(facts: readonly string[]): string {
  return `Read as: ${facts.map((fact) => fact.replace(/^\. /, "full stop ")).join(", ")}.`;
}

function directionOf({ lattice }: Board, jump: Jump): string {
  const right = across(lattice, landing(jump)) - across(lattice, origin(jump));
  const words = [
    ["up", "", "down"][Math.sign(jump[2] - jump[0]) + 1],
    ["left", "", "right"][Math.sign(right) + 1],
  ];
  return words.join(" ").trim();
}

export function moves({ state }: StateCall<Types>): NamedMove<Jump>[] {
  return jumpsOf(state).map((move) => {
    const from = holeName(origin(move));
    const to = holeName(landing(move));
    const aliases = [
      ...[" ", " to ", ",", ">", "->", "x"].map((link) => from + link + to),
      `${from} ${directionOf(state, move)}`,
    ];
    if (jumpsFrom(state, origin(move)).length === 1) aliases.push(from);
    return { move, name: jumpName(move), aliases };
  });
}

/** A screen reader passes over spaces and full stops, so the picture is also given as a list of holes. */
function listing(board: Board): string {
  const pegs = pegsOf(board);
  const empties = pegsOf(complement(board));
  const [label, holes] = pegs.length <= empties.length ? ["Pegs", pegs] : ["Empty", empties];
  return `${label}: ${holes.map(holeName).join(", ")}.`;
}

export function describe({ state, events, assets }: DescribeCall<Types>): Description {
  const { campaign } = state;
  const puzzle = campaign && puzzleOf(campaign.puzzle, assets);
  const lines = events.map((jump) =>
    `${holeName(origin(jump))} jumps over ${holeName(jumped(jump))} to ${holeName(landing(jump))}.`
  );
  if (state.jumps === 0) {
    lines.push(`${puzzle?.name ?? layoutTitle(state.layout)} board: o is a peg, a full stop an empty hole.`);
    if (state.reading) lines.push(readingLine(state.reading));
    if (campaign) lines.push("A chain of jumps by one peg is one move.");
    if (state.lattice === "triangular") lines.push("Pegs also jump along diagonals such as a1, b2, c3.");
  }
  lines.push(...drawingLines(state), listing(state));
  lines.push(`${formatCount(pegsOf(state).length, "peg")} left; the target is ${holeName(state.target)}.`);
  if (campaign) lines.push(`${formatCount(campaign.moves, "move")} made; par is ${puzzle!.par}.`);
  const jumps = jumpsOf(state);
  if (jumps.length > 0) lines.push(`Jumps: ${jumps.map(jumpName).join(", ")}.`);
  return { text: lines.join("\n"), prompt: "Your jump?" };
}
