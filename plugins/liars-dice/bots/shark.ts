// The shark weighs every hand that an opponent may hold by how well it explains their bids, and then makes
// the move that does best against the next player's likely answers. Its bluffs come out of that.
import type { BotCall } from "ttycade/sdk";
import { best, type Bid, type Bidding, chanceOfAtLeast, countOf, leastRaises, raises } from "../bids.ts";
import { biddingOf, nextSeat } from "../rules.ts";
import type { Move, Types, View } from "../types.ts";

/** A hand that someone may hold. */
interface Guess {
  /** By face, how many of its dice count for it. */
  held: number[];
  weight: number;
}

/** How sharply players are taken to prefer the move that is most likely to be right. */
const SHARPNESS = 14;
/** The weight left to a hand that does not explain a bid, since others bluff too. */
const DOUBT = 0.02;
/** The chance of keeping its dice once a bid has passed to a third player. */
const PASSED_ON = 0.8;
/** Moves this close in value are mixed, so that its bids are hard to read. */
const NOISE = 0.04;

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Every sorted hand of a size, weighted by the number of rolls that give it. */
function allHands(size: number, wild: boolean): Guess[] {
  let hands = [{ dice: [] as number[], weight: 1 }];
  for (let length = 1; length <= size; length++) {
    hands = hands.flatMap(({ dice, weight }) =>
      [1, 2, 3, 4, 5, 6].slice((dice.at(-1) ?? 1) - 1).map((die) => (
        { dice: [...dice, die], weight: weight * length / (1 + countOf(dice, die, false)) }
      ))
    );
  }
  return hands.map(({ dice, weight }) => ({
    held: [0, 1, 2, 3, 4, 5, 6].map((face) => countOf(dice, face, wild)),
    weight,
  }));
}

/** For a player with `size` dice: how strongly a hand draws them to a move, after the standing bid. */
function appealFor(
  size: number,
  { total, wild }: Bidding,
): (guess: Guess, move: Move, standing?: Bid) => number {
  const chances = Array.from(
    { length: total + 1 },
    (_, needed) => chanceOfAtLeast(needed, total - size, wild),
  );
  const ofBid = chances.map((chance) => Math.exp(SHARPNESS * chance));
  const ofCall = chances.map((chance) => Math.exp(SHARPNESS * (1 - chance)));
  const needed = ({ held }: Guess, { count, face }: Bid): number => Math.max(0, count - held[face]);
  return (guess, move, standing) =>
    move === "call" ? ofCall[needed(guess, standing!)] : ofBid[needed(guess, move)];
}

function answersTo(standing: Bid | undefined, bidding: Bidding): Move[] {
  return [...standing ? ["call" as const] : [], ...leastRaises({ ...bidding, standing })];
}

/** What a seat may hold, given its bids in this round. The weights add up to 1. */
function readHand(view: View, seat: number): Guess[] {
  const bidding = biddingOf(view);
  const { dice } = view.players[seat];
  const appeal = appealFor(dice, bidding);
  const guesses = allHands(dice, view.wild);
  view.bids.forEach((bid, at) => {
    if (bid.seat !== seat) return;
    const before = view.bids[at - 1];
    const answers = answersTo(before, bidding);
    for (const guess of guesses) {
      guess.weight *= DOUBT + appeal(guess, bid) / sum(answers.map((move) => appeal(guess, move, before)));
    }
  });
  const total = sum(guesses.map(({ weight }) => weight));
  return guesses.map(({ held, weight }) => ({ held, weight: weight / total }));
}

/** By count, the chance that some hands together hold at least so many of a face. */
function chancesOfAtLeast(hands: Guess[][], face: number, total: number): number[] {
  let chances = Array.from({ length: total + 1 }, (_, count): number => count === 0 ? 1 : 0);
  for (const guesses of hands) {
    const exactly: number[] = [];
    for (const { held, weight } of guesses) exactly[held[face]] = (exactly[held[face]] ?? 0) + weight;
    const before = chances;
    chances = before.map((_, count) =>
      sum(exactly.map((chance, held) => chance * before[Math.max(0, count - held)]))
    );
  }
  return chances;
}

export function* shark(
  { state: view, seat, random }: BotCall<Types, unknown, View>,
): Generator<void, Move, void> {
  const { players, hand, wild } = view;
  const bidding = biddingOf(view);
  const { standing, total } = bidding;
  const next = nextSeat(view, seat);
  const guesses = readHand(view, next);
  const others: Guess[][] = [];
  for (const [other, { dice }] of players.entries()) {
    if (dice > 0 && other !== seat && other !== next) others.push(readHand(view, other));
    yield;
  }
  const byFace = [0, 1, 2, 3, 4, 5, 6].map((face) => (
    { own: countOf(hand, face, wild), rest: chancesOfAtLeast(others, face, total) }
  ));
  /** The weight with which a bid is true, where the next player's hands have these weights. */
  const truth = ({ count, face }: Bid, weights: number[]): number => {
    const { own, rest } = byFace[face];
    return sum(guesses.map(({ held }, at) => weights[at] * rest[Math.max(0, count - own - held[face])]));
  };
  const appeal = appealFor(players[next].dice, bidding);

  /** The chance of not losing a die after making a bid. */
  const valueOf = (bid: Bid): number => {
    const answers = answersTo(bid, bidding);
    const totals = guesses.map((guess) => sum(answers.map((move) => appeal(guess, move, bid))));
    return sum(answers.map((answer) => {
      const weights = guesses.map((guess, at) => guess.weight * appeal(guess, answer, bid) / totals[at]);
      if (answer === "call") return truth(bid, weights);
      if (others.length > 0) return PASSED_ON * sum(weights);
      const replies = leastRaises({ ...bidding, standing: answer }).map((reply) => truth(reply, weights));
      return Math.max(sum(weights) - truth(answer, weights), ...replies);
    }));
  };

  const choices: { move: Move; value: number }[] = [];
  if (standing) {
    choices.push({
      move: "call",
      value: 1 - truth(standing, guesses.map(({ weight }) => weight)),
    });
  }
  const highest = Math.max((standing?.count ?? 0) + 2, Math.ceil(total / 3));
  for (const bid of raises(bidding).filter(({ count }) => count <= highest)) {
    choices.push({ move: bid, value: valueOf(bid) });
    yield;
  }
  return best(choices, ({ value }) => value + NOISE * random.next())[0].move;
}
