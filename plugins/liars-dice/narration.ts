// The game in words, for line mode and the picture.
import {
  type DescribeCall,
  type Description,
  formatCount,
  type NamedMove,
  type StateCall,
} from "ttycade/sdk";
import { type Bid, raises } from "./bids.ts";
import { biddingOf } from "./rules.ts";
import type { Event, Move, Showdown, Types, View } from "./types.ts";

const NUMBERS =
  ("no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen " +
    "sixteen seventeen eighteen nineteen").split(" ");

function numberWord(count: number): string {
  return NUMBERS[count] ?? (count < 30 ? "twenty" : "thirty") + (count % 10 ? `-${NUMBERS[count % 10]}` : "");
}

function faceWord({ count, face }: Bid): string {
  return NUMBERS[face] + (count === 1 ? "" : face === 6 ? "es" : "s");
}

/** "three fours". */
export function bidText(bid: Bid): string {
  return `${numberWord(bid.count)} ${faceWord(bid)}`;
}

export function diceText(count: number): string {
  return formatCount(count, "die", "dice");
}

export function moves({ state: view }: StateCall<Types, View>): NamedMove<Move>[] {
  const bids = raises(biddingOf(view)).map((bid) => {
    const { count, face } = bid;
    const word = numberWord(count);
    const faces = [faceWord({ count: 1, face }), faceWord({ count: 2, face }), `${face}s`];
    const aliases = [String(count), word, ...word.includes("-") ? [word.replace("-", " ")] : []]
      .flatMap((many) => faces.map((what) => `${many} ${what}`));
    return {
      move: bid,
      name: `${count}x${face}`,
      aliases: [...aliases, `${count} ${face}`],
    };
  });
  return view.bids.length > 0 ? [{ move: "call", name: "call", aliases: ["c", "liar"] }, ...bids] : bids;
}

/** What a call costs its loser. */
export function lossText({ hands, loser }: Showdown): string {
  return hands[loser].length > 1 ? "loses a die" : "is out";
}

function eventLines({ players }: View, event: Event): string[] {
  if (event.type === "roll") return [];
  if (event.type === "bid") return [`${players[event.bid.seat].name} bids ${bidText(event.bid)}.`];
  const { hands, bids, caller, found, loser } = event.showdown;
  const bid = bids.at(-1)!;
  return [
    `${players[caller].name} calls ${players[bid.seat].name}'s ${bidText(bid)}.`,
    ...hands.flatMap((hand, seat) => hand.length > 0 ? [`  ${players[seat].name}: ${hand.join(" ")}`] : []),
    `That makes ${bidText({ count: found, face: bid.face })}, so the bid was ${found >= bid.count}. ` +
    `${players[loser].name} ${lossText(event.showdown)}.`,
  ];
}

function roundLines(view: View): string[] {
  const { round, players, wild, hand } = view;
  const counts = players.filter(({ dice }) => dice > 0).map(({ name, dice }) => `${name} (${dice})`);
  const total = diceText(biddingOf(view).total);
  return [
    `Round ${round}, with ${total}: ${counts.join(", ")}.${wild ? " Ones are wild." : ""}`,
    ...hand.length > 0 ? [`Your dice: ${hand.join(" ")}.`] : [],
  ];
}

export function describe({ state: view, events }: DescribeCall<Types, View>): Description {
  const { bids, winner } = view;
  const lastCall = events.findLastIndex(({ type }) => type === "call");
  const linesOf = (some: readonly Event[]): string[] => some.flatMap((event) => eventLines(view, event));
  // With nothing to report, the game has just begun or been resumed.
  const lines = events.length === 0
    ? [...roundLines(view), ...linesOf(bids.map((bid) => ({ type: "bid", bid })))]
    : [
      ...linesOf(events.slice(0, lastCall + 1)),
      ...lastCall >= 0 && winner === undefined ? ["", ...roundLines(view)] : [],
      ...linesOf(events.slice(lastCall + 1)),
    ];
  const [lowest] = raises(biddingOf(view));
  const bid = lowest && `${lowest.count}x${lowest.face} or more`;
  const choices = bids.length === 0 ? `Bid ${bid}` : bid ? `Bid ${bid}, or call` : "Call";
  return { text: lines.join("\n"), prompt: `You have ${view.hand.join(" ")}. ${choices}:` };
}
