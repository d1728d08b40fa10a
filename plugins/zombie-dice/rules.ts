import {
  type ApplyCall,
  type Random,
  type Refusal,
  refuse,
  type StartCall,
  type StateCall,
  type Status,
} from "ttycade/sdk";
import {
  ALL_DICE,
  colorsOf,
  type DieColor,
  FACES,
  FATAL_SHOTGUNS,
  GOAL,
  HAND_SIZE,
  openingPosition,
  type Position,
  type Rules,
} from "./dice.ts";
import { findOpponent, savedAfter } from "./ladder/opponent.ts";
import { isZombie, zombieName } from "./ladder/zombies.ts";
import type { State, Table, Turn, Types } from "./types.ts";

// Players who never bank could otherwise grow the state without end.
const MAX_DECISIONS = 500;

function newTurn(rules: Rules, seat: number): Turn {
  return { ...openingPosition(rules), seat, rolls: 0, brainDice: "", dice: [] };
}

export function start({ options: { players, rules }, saved }: StartCall<Types>): State {
  const opponent = findOpponent(players, saved);
  return {
    rules,
    players: players.map(({ name, bot }) => (
      {
        name: isZombie(bot) ? zombieName(name) : name,
        person: !bot,
        score: 0,
        turns: 0,
        bestTurn: 0,
        busts: 0,
        latest: null,
      }
    )),
    round: 1,
    tiedAt: 0,
    turn: newTurn(rules, 0),
    previous: null,
    winner: null,
    decisions: [],
    ...opponent && { opponent },
  };
}

export function scoresOf({ players }: Table): number[] {
  return players.map((player) => player.score);
}

export function topScore(table: Table): number {
  return Math.max(...scoresOf(table));
}

export function isBust({ shotguns }: Position): boolean {
  return shotguns.length >= FATAL_SHOTGUNS;
}

export function apply(call: ApplyCall<Types>): void | Refusal {
  const { state, move } = call;
  if (move !== "roll" && move !== "stop") return refuse('A move is "roll" or "stop".');
  const { seat, rolls, brains, shotguns, runners, cup } = state.turn;
  if (move === "stop" && rolls === 0) return refuse("A turn starts with a roll.");
  if (rolls > 0 && state.players[seat].person) {
    state.decisions.push([move, state.round, seat, scoresOf(state), brains, shotguns, runners, cup]);
    if (state.decisions.length > MAX_DECISIONS) state.decisions.shift();
  }
  if (move === "roll") roll(call);
  else bank(call);
}

function drawDie({ rules, turn }: Table, random: Random): DieColor {
  if (rules === "column") return ALL_DICE[random.int(ALL_DICE.length)] as DieColor;
  const color = turn.cup[random.int(turn.cup.length)] as DieColor;
  turn.cup = turn.cup.replace(color, "");
  return color;
}

function roll(call: ApplyCall<Types>): void {
  const { state: table, random, emit } = call;
  const { turn, rules } = table;
  const { seat } = turn;
  const player = table.players[seat];
  if (turn.rolls++ === 0) player.turns++;

  const refilled = rules === "official" && turn.cup.length + turn.runners.length < HAND_SIZE;
  if (refilled) {
    turn.cup += turn.brainDice;
    turn.brainDice = "";
  }
  const hand = colorsOf(turn.runners);
  while (hand.length < HAND_SIZE) hand.push(drawDie(table, random));
  turn.dice = hand.map((color) => ({ color, face: random.pick(FACES[color]) }));
  turn.runners = "";
  for (const { color, face } of turn.dice) {
    if (face === "runner") turn.runners += color;
    else if (face === "shotgun") turn.shotguns += color;
    else {
      turn.brainDice += color;
      turn.brains++;
    }
  }

  const { dice, brains, rolls } = turn;
  emit({ type: "roll", seat, dice, refilled, brains, shotguns: turn.shotguns.length });
  if (isBust(turn)) {
    player.busts++;
    player.latest = "bust";
    emit({ type: "bust", seat, rolls, brains });
    endTurn(table);
  } else if (rules === "column" && player.score + brains >= GOAL) bank(call);
}

function bank({ state: table, emit }: ApplyCall<Types>): void {
  const { seat, brains } = table.turn;
  const player = table.players[seat];
  player.score += brains;
  player.bestTurn = Math.max(player.bestTurn, brains);
  player.latest = brains;
  emit({ type: "bank", seat, brains, score: player.score });
  endTurn(table);
}

function endTurn(table: Table): void {
  const { players, rules, turn } = table;
  const top = topScore(table);
  let next = players.findIndex((player, seat) => seat > turn.seat && player.score >= table.tiedAt);
  if (top >= GOAL && (next < 0 || rules === "column")) {
    const scores = scoresOf(table);
    next = scores.indexOf(top);
    if (next === scores.lastIndexOf(top)) table.winner = next;
    else {
      table.tiedAt = top;
      table.round++;
    }
  } else if (next < 0) {
    next = 0;
    table.round++;
  }
  table.previous = turn;
  table.turn = newTurn(rules, next);
}

export function headline({ players }: Table, winner: number): string {
  const { name, score, turns } = players[winner];
  // Stored results hold these words and are verified against them, so the number has no separators.
  return players.length > 1
    ? `${name} wins`
    : `${score} brains in ${turns} ${turns === 1 ? "turn" : "turns"}`;
}

export function status({ state: table }: StateCall<Types>): Status {
  const { players, winner } = table;
  const ranked = winner !== null && players[winner].person
    ? players[winner]
    : players.find((player) => player.person) ?? players[0];
  const score = ranked.turns;
  const stats = { "Brains": ranked.score, "Best turn": ranked.bestTurn, "Busts": ranked.busts };
  const seats = players.map((player) => ({
    score: player.turns,
    place: 1 + players.filter((other) => other.score > player.score).length,
  }));
  if (winner === null) return { score, stats, seats, turn: table.turn.seat };
  const outcome = players[winner].person || !ranked.person ? "won" : "lost";
  const saved = savedAfter(table);
  return {
    score,
    stats,
    seats,
    outcome,
    winners: [winner],
    headline: headline(table, winner),
    ...saved && { saved },
  };
}
