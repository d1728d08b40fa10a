import type { BotCall } from "ttycade/sdk";
import { best, type Bid, chanceOf, countOf, leastRaises } from "../bids.ts";
import { likeliestMoves } from "../hint.ts";
import { biddingOf } from "../rules.ts";
import type { Move, Types, View } from "../types.ts";
import { shark } from "./shark.ts";

/** Of moves that are equally likely it calls, or else bids the highest count, which leaves the least room. */
function odds({ state, random }: BotCall<Types, unknown, View>): Move {
  const moves = likeliestMoves(state);
  return random.pick(best(moves, (move) => move === "call" ? Infinity : move.count));
}

/** Bids only on a face that it holds, and only what it believes. */
function honest({ state }: BotCall<Types, unknown, View>): Move {
  const { hand, wild } = state;
  const bidding = biddingOf(state);
  const held = (bid: Bid): number => countOf(hand, bid.face, wild);
  const believed = leastRaises(bidding).filter((bid) => held(bid) > 0 && chanceOf(bid, hand, bidding) >= 0.5);
  const bid = best(believed, held).at(-1);
  return bid ? { count: Math.max(bid.count, held(bid)), face: bid.face } : "call";
}

export const bots = { honest, odds, shark };
