import { formatChance, type Hint, type StateCall } from "ttycade/sdk";
import { best, type Bid, chanceOf, raises } from "./bids.ts";
import { biddingOf } from "./rules.ts";
import type { Move, Types, View } from "./types.ts";

/** The moves that are most likely to be right, judged by the hand alone. */
export function likeliestMoves(view: View): Move[] {
  const bidding = biddingOf(view);
  const chance = (bid: Bid): number => chanceOf(bid, view.hand, bidding);
  const moves: Move[] = [...raises(bidding), ...bidding.standing ? ["call" as const] : []];
  return best(moves, (move) => move === "call" ? 1 - chance(bidding.standing!) : chance(move));
}

export function hint({ state: view }: StateCall<Types, View>): Hint<Move> {
  const bidding = biddingOf(view);
  const move = likeliestMoves(view).at(-1)!;
  const rate = (bid: Bid): string =>
    `${bid.count}x${bid.face} is ${formatChance(chanceOf(bid, view.hand, bidding))}`;
  const advice = move === "call" ? "Call." : `${rate(move)}${bidding.standing ? "" : " likely"}.`;
  return { text: bidding.standing ? `${rate(bidding.standing)} likely. ${advice}` : advice, move };
}
