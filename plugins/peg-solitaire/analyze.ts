import { type Analysis, type AnalyzeCall, formatCount, Refusal, wrap } from "ttycade/sdk";
import { pegsOf } from "./board.ts";
import { drawingLines, readingLine } from "./narration.ts";
import { holeName, jumpName } from "./notation.ts";
import { readDrawing, readHints, type Reading } from "./reading/drawing.ts";
import { isPositionList, readPositionList } from "./reading/position_list.ts";
import { EXACT_PEGS, type Finding, type Proof, solve } from "./solver/solve.ts";
import type { Types } from "./types.ts";

const TEXT_WIDTH = 78;

function reasonOf(proof: Proof): string {
  switch (proof.by) {
    case "stalemate":
      return "No peg can jump.";
    case "class": {
      const { colouring, counts, goal } = proof.clash;
      return `Position class: colour the holes by (${colouring}) mod 3 and the pegs count ` +
        `${counts.join(", ")}. Each jump flips the parity of all three counts, so they never become the ` +
        `${goal.join(", ")} of a lone peg on the target.`;
    }
    case "pagoda":
      return "Pagoda function: the holes can be weighted so that no jump raises the pegs' total, " +
        "and that total is already below the weight of the target.";
    case "table":
      return "It can arise from the standard English start, and is not among the winning positions that can.";
    case "search":
      return "Every line of play was searched, and none ends with one peg on the target.";
  }
}

function report({ board, facts }: Reading, finding: Finding, item?: number): Analysis {
  const { verdict } = finding;
  const solution = verdict === "winnable" ? finding.solution : [];
  const reason = verdict === "lost"
    ? reasonOf(finding.proof)
    : `The search ran out; it is sure to finish only with ${EXACT_PEGS} pegs or fewer.`;
  const detail = verdict === "winnable" ? solution.map(jumpName).join(" ") || "It is won already." : reason;
  const size = `${formatCount(pegsOf(board).length, "peg")}, target ${holeName(board.target)}`;
  const lead = item ? `Item ${item}: ` : "Verdict: ";
  // An item names its grid itself, and o and . need no explaining.
  const isPlain = String(facts.slice(1)) === "o = peg,. = empty" && (item || board.lattice === "square");
  const reading = item && isPlain ? [] : [readingLine(facts)];
  const heading = `${lead}${verdict} (${size})`;
  return {
    text: [heading, ...drawingLines(board), ...reading, ...wrap(detail, TEXT_WIDTH)].join("\n"),
    data: {
      verdict,
      solution,
      ...verdict !== "winnable" && { reason },
      ...!isPlain && { board: { ...board }, reading: reading[0] },
    },
  };
}

export function* analyze(
  { text, options, assets }: AnalyzeCall<Types>,
): Generator<void, Analysis[] | Refusal> {
  const hints = readHints(options);
  if (hints instanceof Refusal) return hints;
  const listed = isPositionList(text);
  const read = listed ? yield* readPositionList(text, hints) : readDrawing(text, hints);
  if (read instanceof Refusal) return read;
  const analyses: Analysis[] = [];
  for (const reading of [read].flat()) {
    analyses.push(
      report(reading, yield* solve(reading.board, assets), listed ? analyses.length + 1 : undefined),
    );
    yield;
  }
  return analyses;
}
