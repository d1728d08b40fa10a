// The match: orders, rounds and results. What happens within one step is in step.ts.
import {
  type ApplyCall,
  type Direction,
  DIRECTIONS,
  isDirection,
  type NamedMove,
  queueTurn,
  type Random,
  type Refusal,
  refuse,
  type Seated,
  type StartCall,
  type StateCall,
  type Status,
  type TickCall,
  type ViewerCall,
} from "ttycade/sdk";
import { addFood, inward, shrink, SHRINK_STEPS, startingFood, startingPlaces } from "./placement.ts";
import { advance, FULL_HEALTH, HAZARD_DAMAGE, living } from "./step.ts";
import type { Move, Orders, Player, State, Table, Types, View } from "./types.ts";

/** In milliseconds, like the two below. */
export const STEP_TIMES = { slowest: 600, slow: 240, normal: 150, fast: 100, hurried: 50 };
const COUNTDOWN_TIME = 3000;
export const SCORES_TIME = 4500;
/** So many drawn rounds in a row end the match, which snakes that mirror each other would never do. */
const MAX_DRAWS = 5;

function startRound(state: State, random: Random, now: number): void {
  const { table } = state;
  const places = startingPlaces(table, table.snakes.length, random);
  table.snakes.forEach((snake, seat) => {
    snake.body = [0, 1, 2].map(() => ({ ...places[seat] }));
    snake.health = FULL_HEALTH;
    snake.death = null;
    // A Battlesnake that misses its first move goes up. That would send some people straight into the wall.
    snake.heading = snake.automatic ? "up" : inward(table, places[seat]);
  });
  table.food = table.rules === "constrictor" ? [] : startingFood(table, places, random);
  table.hazards = [];
  table.phase = "playing";
  table.round++;
  table.step = 0;
  table.winner = null;
  table.hurried = false;
  table.due = now + COUNTDOWN_TIME;
  state.orders = table.snakes.map(() => ({ turns: [], go: null }));
}

export function start({ options: { players, size, rounds, pace, rules }, random }: StartCall<Types>): State {
  const snakes = players.map(({ name, bot }): Player => ({
    name,
    body: [],
    health: 0,
    death: null,
    heading: "up",
    automatic: bot !== undefined,
    wins: 0,
    knockouts: 0,
  }));
  const table: Table = {
    ...size,
    rules,
    hazardDamage: HAZARD_DAMAGE,
    step: 0,
    food: [],
    hazards: [],
    snakes,
    pace,
    goal: rounds,
    phase: "playing",
    round: 0,
    winner: null,
    draws: 0,
    hurried: false,
    due: 0,
  };
  const state = { table, seats: players, orders: [] };
  startRound(state, random, 0);
  return state;
}

/** Whether a seat that is out may speed up the rest of the round. */
export function canHurry(table: Table, seat: number): boolean {
  return table.phase === "playing" && !table.hurried && table.snakes[seat].death !== null &&
    living(table).every((snake) => snake.automatic);
}

/** Before the first step a snake has no neck, so it can face any way. */
function steer({ step, snakes }: Table, seat: number, turns: Direction[], turn: Direction): boolean {
  const { heading } = snakes[seat];
  if (step > 0) return queueTurn(turns, heading, turn);
  if (turn === turns[0]) return false;
  turns[0] = turn;
  return true;
}

export function apply({ state, move, seat }: ApplyCall<Types> & Seated): void | Refusal {
  const { table } = state;
  if (move === "hurry") {
    if (!canHurry(table, seat)) return refuse();
    table.hurried = true;
    return;
  }
  const direction = typeof move === "object" ? move?.go : move;
  if (!isDirection(direction)) return refuse('A move is a direction, {"go": a direction} or "hurry".');
  if (table.phase !== "playing" || table.snakes[seat].death) return refuse();
  const orders = state.orders[seat];
  if (typeof move === "object") state.orders[seat] = { turns: [], go: direction };
  else if (steer(table, seat, orders.turns, direction)) orders.go = null;
  else return refuse();
}

export function due({ state }: StateCall<Types>): number {
  return state.table.due;
}

function obey(snake: Player, orders: Orders): Direction {
  const order = orders.go ?? orders.turns.shift();
  if (order) {
    snake.heading = order;
    snake.automatic = orders.go !== null;
    orders.go = null;
  }
  return snake.heading;
}

function endRound({ state: { table }, now, emit }: TickCall<Types>, survivor?: Player): void {
  table.draws = survivor ? 0 : table.draws + 1;
  if (survivor) {
    survivor.wins++;
    table.winner = table.snakes.indexOf(survivor);
  }
  table.phase = survivor?.wins === table.goal || table.draws === MAX_DRAWS ? "over" : "scores";
  table.due = now + SCORES_TIME;
  if (table.phase === "over") emit("over");
}

export function tick(call: TickCall<Types>): void {
  const { state, random, now } = call;
  const { table, orders } = state;
  if (table.phase === "scores") return startRound(state, random, now);
  advance(table, table.snakes.map((snake, seat) => obey(snake, orders[seat])));
  for (const { death } of table.snakes) {
    if (death?.step === table.step && death.by !== undefined) table.snakes[death.by].knockouts++;
  }
  const survivors = living(table);
  if (survivors.length <= 1) return endRound(call, survivors[0]);
  if (table.rules !== "constrictor") addFood(table, random);
  if (table.rules === "royale" && table.step % SHRINK_STEPS === 0) shrink(table, random);
  if (table.hurried) table.hurried = survivors.every((snake) => snake.automatic);
  table.due = now + STEP_TIMES[table.hurried ? "hurried" : table.pace];
}

export function status({ state: { table, seats } }: StateCall<Types>): Status {
  const { snakes } = table;
  const score = snakes[Math.max(0, seats.findIndex((seat) => !seat.bot))].wins;
  if (table.phase !== "over") return { score };
  const results = snakes.map(({ wins }) => ({
    score: wins,
    place: 1 + snakes.filter((other) => other.wins > wins).length,
  }));
  const people = results.filter((_, seat) => !seats[seat].bot);
  const won = people.length === 0 || people.some(({ place }) => place === 1);
  return {
    score,
    outcome: results.every(({ place }) => place === 1) ? "draw" : won ? "won" : "lost",
    seats: results,
    stats: { "Rounds played": table.round },
  };
}

export function view({ state, seat }: ViewerCall<Types>): View {
  const { table, orders } = state;
  if (seat !== undefined) return { ...table, orders: orders[seat] };
  // People who share a keyboard see this picture, and must see where they aim during the countdown.
  const snakes = table.step > 0
    ? table.snakes
    : table.snakes.map((snake, at) => ({ ...snake, heading: orders[at].turns[0] ?? snake.heading }));
  return { ...table, snakes, orders: null };
}

export function moves({ state, seat }: StateCall<Types, View> & Seated): NamedMove<Move>[] {
  if (state.phase !== "playing" || state.snakes[seat].death) return [];
  return DIRECTIONS.filter((turn) => steer(state, seat, [...state.orders!.turns], turn))
    .map((move) => ({ move, name: move }));
}
