// Every way that the dice can lie during a turn (a node), and where a roll leads from each.
//
// A roll takes two steps, which needs far fewer edges than one would. A node with under three runners draws:
// it leads to nodes whose three runners are the hand, and which must be rolled. Those throw.
import { FATAL_SHOTGUNS, HAND_SIZE, type Position, type Rules, SMALLEST_REFILL } from "../dice.ts";
import { ALL_COUNTS, type Counts, countsOf, drawsAt, partsOf, sizeOf, throwsOf } from "./chances.ts";

/** Nodes are ordered so that an edge which gains no brain leads to an earlier one. */
export interface TurnGraph {
  readonly size: number;
  readonly nodes: ReadonlyMap<number, number>;
  /** By node: the brain dice on the table. */
  readonly brainDice: Uint8Array;
  /** A turn's points equal its brain dice, or exceed them by at least this. */
  readonly smallestRefill: number;
  /** By node: the chances that its throw is a bust, and that it is all runners. Neither has an edge. */
  readonly bust: Float64Array;
  readonly repeat: Float64Array;
  /** By node: where its edges end, and so where the next node's begin. */
  readonly edgeEnds: Int32Array;
  /** By edge: `node` after a draw, and `(1 + brains gained) * size + node` after a throw. */
  readonly targets: Int32Array;
  readonly chances: Float64Array;
}

const NODES_PER_SLICE = 256;
const graphs: Partial<Record<Rules, TurnGraph>> = {};

function keyOf(shotguns: Counts, runners: Counts, cup: Counts): number {
  return shotguns << 18 | runners << 9 | cup;
}

export function nodeOf(graph: TurnGraph, { shotguns, runners, cup }: Position): number {
  return graph.nodes.get(keyOf(countsOf(shotguns), countsOf(runners), countsOf(cup)))!;
}

function* numberNodes(rules: Rules): Generator<void, Map<number, number>> {
  const largestFirst = (pile: Counts, most: number): Counts[] =>
    partsOf(pile).filter((part) => sizeOf(part) <= most).sort((a, b) => sizeOf(b) - sizeOf(a) || a - b);
  const nodes = new Map<number, number>();
  for (const shotguns of largestFirst(ALL_COUNTS, FATAL_SHOTGUNS - 1)) {
    for (
      const runners of largestFirst(rules === "official" ? ALL_COUNTS - shotguns : ALL_COUNTS, HAND_SIZE)
    ) {
      for (const cup of rules === "official" ? partsOf(ALL_COUNTS - shotguns - runners) : [0]) {
        nodes.set(keyOf(shotguns, runners, cup), nodes.size);
      }
    }
    yield;
  }
  return nodes;
}

function* build(rules: Rules): Generator<void, TurnGraph> {
  const nodes = yield* numberNodes(rules);
  const { size } = nodes;
  const brainDice = new Uint8Array(size);
  const bust = new Float64Array(size);
  const repeat = new Float64Array(size);
  const edgeEnds = new Int32Array(size);
  const targets: number[] = [];
  const chances: number[] = [];
  for (const [key, node] of nodes) {
    const shotguns = key >> 18;
    const runners = key >> 9 & 0o777;
    const cup = key & 0o777;
    if (rules === "official") brainDice[node] = sizeOf(ALL_COUNTS - shotguns - runners - cup);
    if (sizeOf(runners) < HAND_SIZE) {
      for (const draw of drawsAt(rules, shotguns, runners, cup)) {
        targets.push(nodes.get(keyOf(shotguns, runners + draw.hand, draw.cup))!);
        chances.push(draw.chance);
      }
    } else {
      for (const result of throwsOf(runners)) {
        if (sizeOf(shotguns + result.shotguns) >= FATAL_SHOTGUNS) bust[node] += result.chance;
        else if (result.runners === runners) repeat[node] = result.chance;
        else {
          const next = nodes.get(keyOf(shotguns + result.shotguns, result.runners, cup))!;
          targets.push((1 + result.brains) * size + next);
          chances.push(result.chance);
        }
      }
    }
    edgeEnds[node] = targets.length;
    if (node % NODES_PER_SLICE === 0) yield;
  }
  return {
    size,
    nodes,
    brainDice,
    smallestRefill: rules === "official" ? SMALLEST_REFILL : 0,
    bust,
    repeat,
    edgeEnds,
    targets: Int32Array.from(targets),
    chances: Float64Array.from(chances),
  };
}

export function* turnGraph(rules: Rules): Generator<void, TurnGraph> {
  return graphs[rules] ??= yield* build(rules);
}
