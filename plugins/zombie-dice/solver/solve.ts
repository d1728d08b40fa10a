// Plays one turn perfectly, given what each way of ending it is worth.
import { HAND_SIZE, type Position, type Rules } from "../dice.ts";
import type { Move } from "../types.ts";
import { nodeOf, type TurnGraph, turnGraph } from "./turn_graph.ts";

/** What a turn is played for. */
export interface Stake {
  readonly rules: Rules;
  /** Stakes with the same rules and name have the same worth. */
  readonly name: string;
  /** The worth of banking so many brains, which never falls as they rise. A bust is worth what none are. */
  worth(brains: number): number;
}

/** What each move is worth, with the best play after it. */
export interface Verdict {
  roll: number;
  stop: number;
  best: Move;
}

/** A turn is assumed to stop here. Reaching it means emptying the cup twice without a third shotgun. */
export const MAX_BRAINS = 32;

/** The fewest brains at which stopping is taken for granted, as more would add nothing or pass the limit. */
function ceilingOf(stake: Stake): number {
  const most = stake.worth(MAX_BRAINS + HAND_SIZE);
  let brains = 1;
  while (brains < MAX_BRAINS && stake.worth(brains) < most) brains++;
  return brains;
}

/**
 * Works out every node for one count of brains. `values` is five rows of nodes: the worth of rolling at this
 * count, then the worth of the better move at this count and at the next three. This fills the first two.
 */
function solveRow(graph: TurnGraph, values: Float64Array, brains: number, stop: number, lost: number): void {
  const { size, brainDice, smallestRefill, bust, repeat, edgeEnds, targets, chances } = graph;
  for (let node = 0; node < size; node++) {
    const returned = brains - brainDice[node];
    if (returned !== 0 && returned < smallestRefill) continue;
    let roll = bust[node] * lost;
    for (let edge = node === 0 ? 0 : edgeEnds[node - 1], end = edgeEnds[node]; edge < end; edge++) {
      roll += chances[edge] * values[targets[edge]];
    }
    // Three runners bring the same choice again: either stop then, or roll until something happens.
    const again = repeat[node];
    if (again > 0) roll += again * Math.max(stop, roll / (1 - again));
    values[node] = roll;
    values[size + node] = roll > stop ? roll : stop;
  }
}

/** Goes from the ceiling down to `fewest` brains, and shows `visit` the worth of rolling at each count. */
function* descend(
  graph: TurnGraph,
  stake: Stake,
  fewest: number,
  visit?: (brains: number, rolls: Float64Array) => void,
): Generator<void, Float64Array> {
  const { size } = graph;
  const ceiling = Math.max(ceilingOf(stake), fewest + 1);
  const values = new Float64Array((2 + HAND_SIZE) * size);
  for (let over = 0; over < HAND_SIZE; over++) {
    values.fill(stake.worth(ceiling + over), (1 + over) * size, (2 + over) * size);
  }
  for (let brains = ceiling - 1; brains >= fewest; brains--) {
    values.copyWithin(2 * size, size, (1 + HAND_SIZE) * size);
    solveRow(graph, values, brains, stake.worth(brains), stake.worth(0));
    visit?.(brains, values);
    yield;
  }
  return values;
}

export function* weigh(stake: Stake, position: Position): Generator<void, Verdict> {
  const graph = yield* turnGraph(stake.rules);
  const roll = (yield* descend(graph, stake, position.brains))[nodeOf(graph, position)];
  const stop = stake.worth(position.brains);
  const nothingToLose = stop === stake.worth(0);
  return { roll, stop, best: nothingToLose || roll > stop ? "roll" : "stop" };
}

/** By stake, then by count of brains: a bit for each node, set where rolling is better. */
const policies = new Map<string, Uint8Array[]>();

function* solvePolicy(graph: TurnGraph, stake: Stake): Generator<void, Uint8Array[]> {
  const policy: Uint8Array[] = [];
  yield* descend(graph, stake, 0, (brains, rolls) => {
    const stop = stake.worth(brains);
    const bits = policy[brains] = new Uint8Array((graph.size + 7) >> 3);
    for (let node = 0; node < graph.size; node++) if (rolls[node] > stop) bits[node >> 3] |= 1 << (node & 7);
  });
  return policy;
}

/** The move that `weigh` finds best. Each stake is solved once, so that bots can play thousands of games. */
export function* bestMove(stake: Stake, position: Position): Generator<void, Move> {
  if (stake.worth(position.brains) === stake.worth(0)) return "roll";
  if (position.brains >= MAX_BRAINS) return (yield* weigh(stake, position)).best;
  const graph = yield* turnGraph(stake.rules);
  const key = `${stake.rules} ${stake.name}`;
  if (!policies.has(key)) policies.set(key, yield* solvePolicy(graph, stake));
  const bits = policies.get(key)![position.brains];
  if (!bits) return "stop";
  const node = nodeOf(graph, position);
  return bits[node >> 3] >> (node & 7) & 1 ? "roll" : "stop";
}
