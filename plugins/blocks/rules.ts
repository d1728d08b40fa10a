import {
  type ApplyCall,
  every,
  type NamedMove,
  type Random,
  type Refusal,
  refuse,
  type Seated,
  type StartCall,
  type StateCall,
  type Status,
  type TickCall,
} from "ttycade/sdk";
import {
  fallTime,
  GOALS,
  isOver,
  levelOf,
  piecesPerSecond,
  placesOf,
  reachedGoal,
  timePlayed,
} from "./modes.ts";
import { KINDS, landed } from "./pieces.ts";
import { attackFor, pointsFor } from "./scoring.ts";
import { type Move, MOVES, type State, type Types, type Well } from "./types.ts";
import {
  createWell,
  hold,
  isResting,
  lock,
  outcomeOf,
  type Pace,
  raiseGarbage,
  spawn,
  steer,
  takeGarbage,
  wellDue,
} from "./well.ts";

const PREVIEWS = 5;
const COUNTDOWN = 3000;
/** A tick comes at least this often, since bots act only at ticks. Every time limit is a multiple of it. */
const BEAT = 50;

function bag(random: Random): string {
  return random.shuffle([...KINDS]).join("");
}

/** Every well gets each bag, so all have the same pieces. */
function refill({ wells }: State, random: Random): void {
  if (wells.every(({ queue }) => queue.length >= PREVIEWS)) return;
  const kinds = bag(random);
  for (const well of wells) well.queue += kinds;
}

function paceOf(state: State, well: Well): Pace {
  return { now: state.now, fallTime: fallTime(state, well) };
}

export function start({ options: { mode, players = [] }, random }: StartCall<Types>): State {
  const versus = mode === "versus";
  const state: State = { mode, seats: players, wells: [], startsAt: versus ? COUNTDOWN : null, now: 0 };
  const queue = bag(random);
  state.wells = Array.from({ length: versus ? 2 : 1 }, () => createWell(queue));
  for (const well of state.wells) well.fallAt = (state.startsAt ?? 0) + fallTime(state, well);
  return state;
}

/** Locks a seat's piece, with all that follows: points, garbage and the next piece. */
function settle({ state, random, emit }: TickCall<Types>, seat: number, fell: number): void {
  const well = state.wells[seat];
  const level = levelOf(state, well);
  const clear = lock(well);
  const points = level * pointsFor(clear);
  well.points += points;
  emit({ ...clear, seat, piece: well.piece, fell, points });
  if (state.mode === "versus") {
    const attack = attackFor(clear);
    const left = takeGarbage(well, attack).reduce((rest, cancelled) => rest - cancelled, attack);
    well.sent += attack;
    if (left > 0) state.wells[1 - seat].incoming.push(left);
    if (clear.rows.length === 0) raiseGarbage(well, random);
  }
  if (!well.out) spawn(well, paceOf(state, well));
  refill(state, random);
}

function isLegal(state: State, seat: number, move: Move, now: number): boolean {
  const well = state.wells[seat];
  if (now < (state.startsAt ?? 0)) return false;
  return move === "hold" ? well.canHold : move === "drop" || outcomeOf(well, move) !== undefined;
}

export function apply(call: ApplyCall<Types> & Seated): void | Refusal {
  const { state, move, seat, now, random, emit } = call;
  if (!MOVES.includes(move)) return refuse(`A move is one of ${MOVES.join(", ")}.`);
  if (!isLegal(state, seat, move, now)) return refuse();
  const well = state.wells[seat];
  state.now = now;
  state.startsAt ??= 0;
  if (move === "drop") {
    const from = well.piece.y;
    well.piece = landed(well.rows, well.piece);
    const fell = from - well.piece.y;
    if (fell > 0) well.spin = "none";
    well.points += 2 * fell;
    settle(call, seat, fell);
  } else if (move === "hold") {
    hold(well, paceOf(state, well));
    refill(state, random);
  } else {
    steer(well, move, paceOf(state, well));
    if (move === "down") well.points++;
  }
  if (isOver(state)) emit("over");
}

export function due({ state }: StateCall<Types>): number | undefined {
  return state.startsAt === null ? undefined : Math.min(every(BEAT, state.now), ...state.wells.map(wellDue));
}

export function tick(call: TickCall<Types>): void {
  const { state, now, emit } = call;
  state.now = now;
  state.wells.forEach((well, seat) => {
    if (well.fallAt <= now) steer(well, "down", paceOf(state, well));
    if (isResting(well) && well.lockAt! <= now) settle(call, seat, 0);
  });
  if (isOver(state)) emit("over");
}

function versusStatus(state: State): Status {
  const { seats, wells } = state;
  const score = wells[Math.max(0, seats.findIndex((seat) => !seat.bot))].sent;
  if (!isOver(state)) return { score };
  const places = placesOf(state);
  const won = seats.every((seat) => seat.bot) || !seats[places.indexOf(1)].bot;
  return {
    score,
    outcome: !places.includes(2) ? "draw" : won ? "won" : "lost",
    seats: wells.map(({ sent }, seat) => ({ score: sent, place: places[seat] })),
  };
}

export function status({ state }: StateCall<Types>): Status {
  const { mode, wells: [well] } = state;
  if (mode === "versus") return versusStatus(state);
  const score = mode === "sprint" ? timePlayed(state, state.now) : well.points;
  const { lines, quads, spins } = well;
  const stats = { Lines: lines, "Pieces/s": piecesPerSecond(state, well), Quads: quads, "T-spins": spins };
  if (!isOver(state)) return { score, stats };
  const won = reachedGoal(state);
  return {
    score,
    outcome: won ? "won" : "lost",
    headline: !won ? "Topped out" : mode === "ultra" ? "Time is up" : `${GOALS[mode].lines} lines cleared`,
    stats,
  };
}

/** Nobody, and no bot, sees past the previews. */
export function view({ state }: StateCall<Types>): State {
  return { ...state, wells: state.wells.map((well) => ({ ...well, queue: well.queue.slice(0, PREVIEWS) })) };
}

export function moves({ state, seat }: StateCall<Types> & Seated): NamedMove<Move>[] {
  return MOVES.filter((move) => isLegal(state, seat, move, state.now)).map((move) => ({ move, name: move }));
}
