// After a game: the decisions that cost people most.
import { formatCount, type StateCall } from "ttycade/sdk";
import { figure, isAlone, isEstimate } from "./hint.ts";
import { type Verdict, weigh } from "./solver/solve.ts";
import { rivalOf, stakeAt, turnValues } from "./solver/stakes.ts";
import type { Decision, Table, Types } from "./types.ts";

const REVIEWED = 5;
// A smaller loss would be shown as two equal figures.
const NEGLIGIBLE = 0.001;

interface Mistake {
  decision: Decision;
  verdict: Verdict;
  cost: number;
}

function describeMistake(table: Table, { decision, verdict }: Mistake): string {
  const [move, round, seat, scores, brains, shotguns] = decision;
  const rival = rivalOf(scores, seat);
  const score = rival === undefined ? `on ${scores[seat]}` : `at ${scores[seat]} to ${scores[rival]}`;
  const held = `${formatCount(brains, "brain")} and ${formatCount(shotguns.length, "shotgun")}`;
  const [made, better] = move === "roll" ? ["rolled", "Stopping"] : ["stopped", "Rolling"];
  const [best, chosen] = [figure(table, verdict[verdict.best]), figure(table, verdict[move])];
  const gain = isAlone(table) ? `needs ${best} more turns on average` : `wins ${best}`;
  return `Round ${round}, ${score}: ${table.players[seat].name} ${made} with ${held}. ` +
    `${better} ${gain}, not ${chosen}.`;
}

export function* review({ state, assets }: StateCall<Types>): Generator<void, string[]> {
  const mistakes: Mistake[] = [];
  const paragraphs: string[] = [];
  for (const decision of state.decisions) {
    const [move, , seat, scores, brains, shotguns, runners, cup] = decision;
    const stake = stakeAt(turnValues(assets), state.rules, scores, seat);
    const verdict = yield* weigh(stake, { brains, shotguns, runners, cup });
    const cost = verdict[verdict.best] - verdict[move];
    if (cost >= NEGLIGIBLE) mistakes.push({ decision, verdict, cost });
  }
  state.players.forEach(({ name }, seat) => {
    const made = state.decisions.filter((decision) => decision[2] === seat).length;
    const sound = made - mistakes.filter((mistake) => mistake.decision[2] === seat).length;
    if (made > 0) paragraphs.push(`${name} chose well in ${sound} of ${formatCount(made, "decision")}.`);
  });
  if (paragraphs.length === 0) return ["No person had a decision to make."];
  if (mistakes.length > 0) paragraphs.push("What cost most:");
  for (const mistake of mistakes.sort((a, b) => b.cost - a.cost).slice(0, REVIEWED)) {
    paragraphs.push(describeMistake(state, mistake));
  }
  if (isEstimate(state)) paragraphs.push("These chances are not exact: each is against the leader alone.");
  return paragraphs;
}
