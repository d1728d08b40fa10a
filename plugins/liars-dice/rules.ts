import {
  type ApplyCall,
  type Random,
  type Refusal,
  refuse,
  type Seated,
  type StartCall,
  type StateCall,
  type Status,
  type ViewerCall,
} from "ttycade/sdk";
import { type Bidding, countOf, facesOf, leastCount } from "./bids.ts";
import type { Move, State, Table, Types, View } from "./types.ts";

function roll({ players }: Table, random: Random): number[][] {
  return players.map(({ dice }) => Array.from({ length: dice }, () => 1 + random.int(6)).sort());
}

export function start({ options: { players, dice, wild }, random }: StartCall<Types>): State {
  const table = {
    wild,
    dice,
    players: players.map(({ name }) => ({ name, dice })),
    round: 1,
    turn: 0,
    bids: [],
  };
  return { table, hands: roll(table, random), people: players.flatMap(({ bot }, seat) => bot ? [] : [seat]) };
}

export function view({ state: { table, hands }, seat }: ViewerCall<Types>): View {
  return { ...table, hand: seat === undefined ? [] : hands[seat] };
}

export function biddingOf({ wild, players, bids }: Table): Bidding {
  return { wild, total: players.reduce((sum, { dice }) => sum + dice, 0), standing: bids.at(-1) };
}

/** The first seat after this one that still has dice. */
export function nextSeat({ players }: Table, seat: number): number {
  do seat = (seat + 1) % players.length; while (players[seat].dice === 0);
  return seat;
}

function faultOf(move: Move, { wild, total, standing }: Bidding): string | undefined {
  if (move === "call") return standing ? undefined : "There is no bid to call yet.";
  const { count, face } = move ?? {};
  if (wild && face === 1) return "Ones are wild, and cannot be bid.";
  if (!Number.isInteger(count) || count < 1 || !facesOf(wild).includes(face)) {
    return 'A move is a count and a face, or "call".';
  }
  if (count > total) return `There are only ${total} dice.`;
  if (count < leastCount(standing, face)) return "Raise the count, or the face at the same count.";
}

export function apply(call: ApplyCall<Types> & Seated): void | Refusal {
  const { state: { table }, move, seat, emit } = call;
  const fault = faultOf(move, biddingOf(table));
  if (fault) return refuse(fault);
  if (move === "call") return showDice(call);
  const bid = { seat, count: move.count, face: move.face };
  table.bids.push(bid);
  table.turn = nextSeat(table, seat);
  emit({ type: "bid", bid });
}

function showDice({ state, seat: caller, random, emit }: ApplyCall<Types> & Seated): void {
  const { table, hands } = state;
  const { players, bids, wild } = table;
  const bid = bids.at(-1)!;
  const found = countOf(hands.flat(), bid.face, wild);
  const loser = found >= bid.count ? caller : bid.seat;
  const playing = players.filter(({ dice }) => dice > 0).length;
  const isOut = --players[loser].dice === 0;
  if (isOut) players[loser].place = playing;
  table.showdown = { hands, bids, caller, found, loser };
  table.bids = [];
  table.turn = isOut ? nextSeat(table, loser) : loser;
  emit({ type: "call", showdown: table.showdown });
  if (isOut && playing === 2) {
    table.winner = table.turn;
    state.hands = players.map(() => []);
    return;
  }
  table.round++;
  state.hands = roll(table, random);
  state.hands.forEach((hand, seat) => emit({ type: "roll", hand }, [seat]));
}

export function status({ state: { table, people } }: StateCall<Types>): Status {
  const { players, round, turn, winner } = table;
  const seats = players.map(({ dice, place }) => ({
    score: dice,
    place: place ?? 1 + players.filter((other) => other.dice > dice).length,
  }));
  const score = Math.max(
    ...players.map(({ dice }, seat) => people.length === 0 || people.includes(seat) ? dice : 0),
  );
  const standing = { score, seats, stats: { Rounds: round } };
  return winner === undefined ? { ...standing, turn } : { ...standing, outcome: score > 0 ? "won" : "lost" };
}
