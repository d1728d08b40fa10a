import type { Random } from "ttycade/sdk";
import { type Bid, chanceOf, countOf, leastRaises, raises } from "./bids.ts";
import { biddingOf, type Move, type View } from "./rules.ts";

/** The items that score highest. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item[] {
  const scores = items.map(score);
  const top = Math.max(...scores);
  return items.filter((_, at) => scores[at] >= top - 1e-12);
}

/** The moves that are most likely to be right, judged by the hand alone. */
export function likeliestMoves(view: View): Move[] {
  const bidding = biddingOf(view);
  const chance = (bid: Bid): number => chanceOf(bid, view.hand, bidding);
  const moves: Move[] = [...raises(bidding), ...bidding.standing ? ["call" as const] : []];
  return best(moves, (move) => move === "call" ? 1 - chance(bidding.standing!) : chance(move));
}

/** Of moves that are equally likely it calls, or else bids the highest count, which leaves the least room. */
export function odds(view: View, random: Random): Move {
  const moves = likeliestMoves(view);
  return random.pick(best(moves, (move) => move === "call" ? Infinity : move.count));
}

/** Bids only on a face that it holds, and only what it believes. */
export function honest(view: View): Move {
  const { hand, wild } = view;
  const bidding = biddingOf(view);
  const held = (bid: Bid): number => countOf(hand, bid.face, wild);
  const believed = leastRaises(bidding).filter((bid) => held(bid) > 0 && chanceOf(bid, hand, bidding) >= 0.5);
  const bid = best(believed, held).at(-1);
  return bid ? { count: Math.max(bid.count, held(bid)), face: bid.face } : "call";
}
