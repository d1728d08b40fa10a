// An alpha-beta search, deepened until its budget is spent. It assumes the worst of the nearest rival: that it
// sees each move before answering it. Snakes farther off just keep moving.
import { NONE, type Position } from "./position.ts";

/** For one move, in cells flooded. Counting work instead of time gives the same move on every machine. */
const BUDGET = 100_000;
/** What a step of the search costs besides flooding, in the same unit. */
const STEP_COST = 12;
/** The work between two yields: about half a millisecond. */
const SLICE = 12_000;
const MAX_DEPTH = 20;

const WIN = 100_000;
const DRAW = -WIN / 2;
/** A head that meets a longer one dies only if the other snake guesses right. */
const GAMBLE = WIN / 10;

class Search {
  spent = 0;
  #nextYield = SLICE;
  readonly #position: Position;
  readonly #me: number;
  readonly #others: number[];

  constructor(position: Position, me: number) {
    this.#position = position;
    this.#me = me;
    this.#others = position.heads.flatMap((head, snake) => snake === me || head === NONE ? [] : [snake]);
  }

  /** The worth of going that way, against the best answer. Outside `alpha` to `beta` it is only a bound. */
  *worth(way: number, depth: number, alpha: number, beta: number): Generator<void, number> {
    const position = this.#position;
    const me = this.#me;
    const rival = this.#nearestRival();
    const targets = position.heads.map((_, snake) =>
      snake === me || snake === rival ? NONE : this.#drift(snake)
    );
    targets[me] = position.target(me, way);
    const answers = rival === NONE ? [] : position.safeWays(rival).map((way) => position.target(rival, way));
    // The answers that come closest are the likeliest to cut the search short.
    answers.sort((a, b) => position.distance(a, targets[me]) - position.distance(b, targets[me]));
    let worst = Infinity;
    for (const answer of answers.length > 0 ? answers : [NONE]) {
      if (rival !== NONE) targets[rival] = answer;
      position.step(targets);
      const value = this.#leafValue(depth - 1) ??
        (yield* this.#best(depth - 1, alpha, Math.min(beta, worst)));
      worst = Math.min(worst, value);
      position.stepBack();
      if (this.spent > this.#nextYield) {
        this.#nextYield = this.spent + SLICE;
        yield;
      }
      if (worst <= alpha) break;
    }
    return worst;
  }

  /** Whether a snake that the search does not move with care could win a meeting of heads that way. */
  isContested(way: number): boolean {
    const position = this.#position;
    const { heads, lengths } = position;
    const rival = this.#nearestRival();
    return this.#others.some((other) =>
      other !== rival && lengths[other] >= lengths[this.#me] &&
      position.distance(heads[other], position.target(this.#me, way)) === 1
    );
  }

  /** The value of the position, if the search ends here. */
  #leafValue(depth: number): number | undefined {
    const position = this.#position;
    const { heads, time } = position;
    const alone = this.#others.length > 0 && this.#others.every((other) => heads[other] === NONE);
    this.spent += STEP_COST;
    if (heads[this.#me] === NONE) return alone ? DRAW : time - WIN + GAMBLE;
    if (alone) return WIN - time;
    if (position.safeWays(this.#me).length === 0) return time - WIN;
    return depth === 0 || this.spent > BUDGET ? this.#estimate() : undefined;
  }

  *#best(depth: number, alpha: number, beta: number): Generator<void, number> {
    let best = -Infinity;
    for (const way of this.#position.safeWays(this.#me)) {
      best = Math.max(best, yield* this.worth(way, depth, Math.max(alpha, best), beta));
      if (best >= beta) break;
    }
    return best;
  }

  /** Room counts most, then being the longer snake, then having food within reach. */
  #estimate(): number {
    const position = this.#position;
    const { heads, lengths, healths, area } = position;
    const me = this.#me;
    const others = this.#others.filter((other) => heads[other] !== NONE);
    const territories = position.territories([...others, me].sort((a, b) => lengths[b] - lengths[a]));
    this.spent += area;
    const { cells, food, foodDistance } = territories[me];
    let theirCells = 0, theirLength = 0;
    for (const other of others) {
      theirCells += territories[other].cells / others.length;
      theirLength = Math.max(theirLength, lengths[other]);
    }
    const lead = lengths[me] - (theirLength || lengths[me]);
    const walk = Math.min(foodDistance, 25);
    const hunger = Math.max(0, walk + 25 - healths[me]);
    const cramp = Math.max(0, Math.min(lengths[me], 30) - cells);
    return (cells - theirCells) * 120 / area + 4 * lead + 14 * Math.min(lead, 3) + 2 * Math.min(food, 4) -
      (lead < 3 ? 0.6 : 0.1) * walk - 4 * hunger - 6 * cramp + healths[me] / 20 - 40 * others.length;
  }

  #nearestRival(): number {
    const position = this.#position;
    let rival = NONE, least = Infinity;
    for (const other of this.#others) {
      if (position.heads[other] === NONE) continue;
      const distance = position.distance(position.heads[other], position.heads[this.#me]);
      if (distance < least) [rival, least] = [other, distance];
    }
    return rival;
  }

  #drift(snake: number): number {
    const position = this.#position;
    if (position.heads[snake] === NONE) return NONE;
    for (let way = 0; way < 4; way++) if (position.isSafe(snake, way)) return position.target(snake, way);
    return NONE;
  }
}

/** The best of some safe ways. Of equals it takes the first. */
export function* hunt(position: Position, me: number, ways: readonly number[]): Generator<void, number> {
  const search = new Search(position, me);
  let order = [...ways];
  for (let depth = 1; depth <= MAX_DEPTH && order.length > 1; depth++) {
    let best = order[0], bestWorth = -Infinity;
    for (const way of order) {
      const risk = search.isContested(way) ? GAMBLE : 0;
      const worth = (yield* search.worth(way, depth, bestWorth + risk, Infinity)) - risk;
      if (search.spent > BUDGET) return best;
      if (worth > bestWorth) [best, bestWorth] = [way, worth];
    }
    order = [best, ...order.filter((way) => way !== best)];
    if (bestWorth > WIN / 2) break;
  }
  return order[0];
}
