import { type Bot, type BotCall, DIRECTIONS, type Thinking } from "ttycade/sdk";
import type { Types, View } from "../types.ts";
import { hunt } from "./hunter.ts";
import { Position } from "./position.ts";

/** Picks one of the ways that do not kill at once. There are at least two, in a random order. */
type Chooser = (position: Position, ways: number[], call: BotCall<Types, unknown, View>) => Thinking<number>;

/** `straightAt` is the due time of a step for which the bot has chosen to go straight on. */
function botOf(choose: Chooser): Bot<Types, { straightAt: number }, View> {
  return function* (call) {
    const { state, seat, random, memory } = call;
    const { death, heading } = state.snakes[seat];
    const { go, turns } = state.orders!;
    if (state.phase !== "playing" || death || go) return;
    if (memory.straightAt === state.due && turns.length === 0) return;
    const position = new Position(state);
    const ways = random.shuffle(position.safeWays(seat));
    if (ways.length === 0) return;
    const choice = ways.length === 1 ? ways[0] : choose(position, ways, call);
    const direction = DIRECTIONS[typeof choice === "number" ? choice : yield* choice];
    // Going straight on takes no move, which keeps runs small.
    if (direction !== heading || turns.length > 0 || !state.snakes[seat].automatic) return { go: direction };
    memory.straightAt = state.due;
  };
}

const wander: Chooser = (position, ways, { state, seat, random }) => {
  const straight = DIRECTIONS.indexOf(state.snakes[seat].heading);
  return ways.find((way) => position.food[position.target(seat, way)]) ??
    (ways.includes(straight) && random.chance(0.7) ? straight : ways[0]);
};

/** The way to the nearest food, of those that leave room for the whole body. It ignores the others' plans. */
const seekFood: Chooser = (position, ways, { seat }) => {
  const worths = ways.map((way) => {
    const cell = position.target(seat, way);
    const eats = position.food[cell] === 1;
    const hurt = eats ? 0 : position.damage[cell] / 4;
    position.step(position.heads.map((head, snake) => snake === seat ? cell : head));
    const { cells, foodDistance } = position.territories([seat])[seat];
    position.stepBack();
    const walk = eats ? 0 : Math.min(foodDistance, 100);
    return 1000 * Math.min(cells, position.lengths[seat]) - walk - hurt;
  });
  return ways[worths.indexOf(Math.max(...worths))];
};

export const bots = {
  wanderer: botOf(wander),
  glutton: botOf(seekFood),
  hunter: botOf((position, ways, { seat }) => hunt(position, seat, ways)),
};
