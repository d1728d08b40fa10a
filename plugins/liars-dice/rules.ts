import { type Random, type Refusal, refuse, type Seat, type Status } from "ttycade/sdk";
import { type Bid, type Bidding, countOf, facesOf, leastCount } from "./bids.ts";

export type Move = Bid | "call";

export interface Options {
  players: Seat[];
  dice: number;
  wild: boolean;
}

export interface SeatBid extends Bid {
  seat: number;
}

interface Player {
  name: string;
  /** How many dice the player has left. */
  dice: number;
  /** Set once the player is out. */
  place?: number;
}

/** A call, and all that it laid open. */
export interface Showdown {
  hands: number[][];
  bids: SeatBid[];
  caller: number;
  /** How many dice counted for the last bid. */
  found: number;
  loser: number;
}

/** What everyone knows. */
interface Table {
  wild: boolean;
  /** How many dice each player began with. */
  dice: number;
  players: Player[];
  round: number;
  turn: number;
  bids: SeatBid[];
  /** How the round before this one ended. */
  showdown?: Showdown;
  winner?: number;
}

export interface State {
  table: Table;
  hands: number[][];
  /** The seats that people had at the start. They decide the outcome of the run as a whole, and no more. */
  people: number[];
}

export interface View extends Table {
  /** The dice of the seat that looks. A spectator has none. */
  hand: number[];
}

export type Event =
  | { type: "bid"; bid: SeatBid }
  | { type: "call"; showdown: Showdown }
  /** For one seat alone. */
  | { type: "roll"; hand: number[] };

type Emit = (event: Event, seats?: readonly number[]) => void;

function roll({ players }: Table, random: Random): number[][] {
  return players.map(({ dice }) => Array.from({ length: dice }, () => 1 + random.int(6)).sort());
}

export function start({ players, dice, wild }: Options, random: Random): State {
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

export function view({ table, hands }: State, seat: number | undefined): View {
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

export function apply(state: State, move: Move, seat: number, random: Random, emit: Emit): void | Refusal {
  const { table } = state;
  const fault = faultOf(move, biddingOf(table));
  if (fault) return refuse(fault);
  if (move === "call") return call(state, seat, random, emit);
  const bid = { seat, count: move.count, face: move.face };
  table.bids.push(bid);
  table.turn = nextSeat(table, seat);
  emit({ type: "bid", bid });
}

function call(state: State, caller: number, random: Random, emit: Emit): void {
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

export function status({ table: { players, round, turn, winner }, people }: State): Status {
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
