import type { BotCall } from "ttycade/sdk";
import type { Jump } from "./board.ts";
import { parFinding } from "./hint.ts";
import { bestEffort, solve } from "./solver/solve.ts";
import type { Types } from "./types.ts";

/** Plays a solution or, without one, the longest line that it can find. */
function* solver(
  { state, assets, memory }: BotCall<Types, { plan: Jump[] }>,
): Generator<void, Jump | undefined> {
  if (!memory.plan?.length) {
    const finding = parFinding(state, assets) ?? (yield* solve(state, assets));
    memory.plan = finding.verdict === "winnable" ? finding.solution : yield* bestEffort(state);
  }
  return memory.plan.shift();
}

export const bots = { solver };
