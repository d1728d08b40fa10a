import {
  type ApplyCall,
  type Direction,
  DIRECTIONS,
  isDirection,
  type NamedMove,
  queueTurn,
  type Refusal,
  refuse,
  type StartCall,
  type StateCall,
  type Status,
  type TickCall,
} from "ttycade/sdk";
import { beside, createBoard, FLOOR, innerArea, isSolid, itemAt, linkAt, putSegment } from "./board.ts";
import { FIRST_SERIAL, replenishItems, scatterItems } from "./items.ts";
import { breaksTriple, createTally, grade, scoreItem } from "./scoring.ts";
import type { Move, State, Types } from "./types.ts";

const FIRST_GROWTH = 2;
export const GROWTH_PER_ITEM = 2;

export function start({ options, random }: StartCall<Types>): State {
  const board = createBoard(options.size);
  const head = Math.floor(board.height / 2) * board.width + Math.floor(board.width / 4);
  putSegment(board, head, "right");
  const state: State = {
    board,
    head,
    tail: head,
    length: 1,
    growth: FIRST_GROWTH,
    polarity: "light",
    serial: FIRST_SERIAL,
    endgame: null,
    tally: createTally(),
    pulsing: false,
    speed: options.speed,
    timer: null,
    queue: options.turns === "steady" ? [] : null,
    hit: null,
  };
  scatterItems(state, random);
  return state;
}

function heading({ board, head }: State): Direction {
  return linkAt(board, head);
}

export function hasWon({ board, length }: State): boolean {
  return length === innerArea(board);
}

export function isOver(state: State): boolean {
  return state.hit !== null || hasWon(state);
}

function canTurn({ board, head }: State, direction: Direction): boolean {
  return !isSolid(board, beside(board, head, direction));
}

/** The way that the next timed step goes: the first waiting turn that can be taken, else straight on. */
export function nextHeading(state: State): Direction {
  return state.queue?.find((turn) => canTurn(state, turn)) ?? heading(state);
}

function eat({ state, random, emit }: TickCall<Types>): void {
  const { tally, polarity, endgame } = state;
  if (tally.chain > 0 && breaksTriple(tally, polarity)) emit("lostChain");
  const completed = scoreItem(tally, polarity);
  state.pulsing ||= completed;
  emit(completed ? "chained" : "ate");
  replenishItems(state, random);
  if (state.endgame !== endgame) emit("endgame");
  if (hasWon(state)) emit("won");
}

function growOrMoveTail(state: State): void {
  if (state.growth > 0) {
    state.growth--;
    state.length++;
    return;
  }
  const { board, tail } = state;
  state.tail = beside(board, tail, linkAt(board, tail));
  board.cells[tail] = FLOOR;
  state.pulsing = false;
}

function stepToward(call: TickCall<Types>, direction: Direction): void {
  const { state } = call;
  const { board } = state;
  const next = beside(board, state.head, direction);
  const item = itemAt(board, next);
  putSegment(board, state.head, direction);
  if (isSolid(board, next) || (item && item !== state.polarity)) {
    state.hit = next;
    call.emit("crashed");
    return;
  }
  putSegment(board, state.head = next, direction);
  if (item) state.growth += GROWTH_PER_ITEM;
  growOrMoveTail(state);
  if (item) eat(call);
}

function steer(call: TickCall<Types>, direction: Direction): void | Refusal {
  const { state, now } = call;
  if (state.queue && state.timer) {
    return queueTurn(state.queue, heading(state), direction) ? undefined : refuse();
  }
  if (!canTurn(state, direction)) return refuse();
  state.timer = { since: now, steps: 0 };
  // The first direction bypasses `queueTurn`: a snake of one cell has no back to turn on.
  if (state.queue) state.queue.push(direction);
  else stepToward(call, direction);
}

export function apply(call: ApplyCall<Types>): void | Refusal {
  const { state, move, now } = call;
  if (isDirection(move)) return steer(call, move);
  if (move === "flip" && state.timer) state.polarity = state.polarity === "light" ? "dark" : "light";
  else if (move === "start" && !state.timer) state.timer = { since: now, steps: 0 };
  else return refuse(`A move here is up, down, left, right or ${state.timer ? "flip" : "start"}.`);
}

/** Counting from the timer's start keeps a fractional period from drifting. */
export function due({ state: { timer, speed } }: StateCall<Types>): number | undefined {
  return timer ? timer.since + Math.round((timer.steps + 1) * 1000 / speed) : undefined;
}

export function tick(call: TickCall<Types>): void {
  const { state } = call;
  const direction = nextHeading(state);
  // Turns into wall or body go with the one that is taken, and all go if none is.
  if (state.queue?.length) state.queue.splice(0, state.queue.indexOf(direction) + 1 || state.queue.length);
  state.timer!.steps++;
  stepToward(call, direction);
}

export function status({ state }: StateCall<Types>): Status {
  const { tally, length } = state;
  if (!isOver(state)) return { score: tally.score };
  const area = innerArea(state.board);
  return {
    score: tally.score,
    outcome: hasWon(state) ? "won" : "lost",
    headline: hasWon(state) ? "BOARD FILLED" : "GAME OVER",
    stats: {
      "Area": `${Math.floor(length * 100 / area)}%`,
      "Max chain": tally.maxChain,
      "Grade": grade(tally, length, area),
      "Chains": tally.chains,
      "Length": length,
    },
  };
}

export function moves({ state }: StateCall<Types>): NamedMove<Move>[] {
  const { queue, timer } = state;
  const turns = DIRECTIONS.filter((turn) =>
    queue && timer ? queueTurn([...queue], heading(state), turn) : canTurn(state, turn)
  );
  return [...turns, timer ? "flip" as const : "start" as const].map((move) => ({ move, name: move }));
}
