import { type BotCall, DIRECTIONS } from "ttycade/sdk";
import { beside, innerArea, ITEM, itemAt, type Polarity } from "../board.ts";
import { nextHeading } from "../rules.ts";
import { TRIPLE } from "../scoring.ts";
import type { Move, State, Types } from "../types.ts";
import { Outlook, type Route } from "./outlook.ts";
import { type Escape, findEscape, routesToItems } from "./routes.ts";

interface Memory {
  /** The rest of the plan. */
  route: Route;
  /** Steps planned since the last meal that lead to none. */
  waited: number;
}

type Planning = Generator<void, Route | undefined, void>;

const ROOMY: Escape = { throughItems: false, slack: 4 };
const TIGHT: Escape = { throughItems: false, slack: 0 };
const HUNGRY: Escape = { throughItems: true, slack: 0 };
const BOTH: Polarity[] = ["light", "dark"];
const CANDIDATES = 8;
const DETOUR = 24;
const PATIENCE = 2;

/** The colours that keep the chain: the triple's, or between triples any that is sure to last for three. */
function chainColours({ board, tally: { triple }, endgame }: State): Polarity[] {
  if (triple.count > 0) return [triple.polarity];
  return BOTH.filter((polarity) =>
    polarity === endgame || board.cells.filter((content) => content === ITEM[polarity]).length >= TRIPLE
  );
}

/** The route to the nearest item of these colours that leaves a way out. */
function* findMeal(outlook: Outlook, colours: Polarity[], escape: Escape): Planning {
  let tried = 0;
  for (const route of routesToItems(outlook)) {
    if (!colours.includes(itemAt(outlook.board, route[route.length - 1])!)) continue;
    if (findEscape(outlook.afterMeal(route), escape)) return route;
    if (++tried === CANDIDATES) break;
    yield;
  }
}

/** Tries plans from the best to the last resort. Only the first three keep the chain. */
function* plan({ state, memory, random }: BotCall<Types, Memory>): Planning {
  const outlook = Outlook.of(state);
  const colours = chainColours(state);
  const waited = memory.waited ?? 0;
  const patience = innerArea(state.board) * PATIENCE;
  memory.waited = 0;
  const meal = (yield* findMeal(outlook, colours, ROOMY)) ?? (yield* findMeal(outlook, colours, TIGHT));
  if (meal) return meal;
  // Circling by a different way each time reshapes the coil, until a meal is safe to reach.
  const detour = findEscape(outlook, { ...TIGHT, slack: random.int(DETOUR) }) ?? findEscape(outlook, TIGHT);
  const wait = (route: Route): Route => (memory.waited = waited + route.length, route);
  if (detour && waited < patience) return wait(detour);
  const anyMeal = (yield* findMeal(outlook, colours, HUNGRY)) ?? (yield* findMeal(outlook, BOTH, TIGHT)) ??
    (yield* findMeal(outlook, BOTH, HUNGRY));
  if (anyMeal) return anyMeal;
  if (detour && waited < 2 * patience) return wait(detour);
  const [nearest] = routesToItems(outlook);
  return (detour ? undefined : findEscape(outlook, HUNGRY)) ?? nearest ??
    outlook.sides.map((side) => state.head + side).filter((cell) => outlook.isFree(cell, true)).slice(0, 1);
}

function* chainer(call: BotCall<Types, Memory>): Generator<void, Move | undefined, void> {
  const { state, memory } = call;
  const { board, head } = state;
  if (!state.timer) return "start";
  if (memory.route?.[0] === head) memory.route.shift();
  if (!memory.route?.length) {
    const route = (yield* plan(call)) ?? [];
    // A meal brings new items, so no plan holds beyond one.
    memory.route = route.slice(0, route.findIndex((cell) => itemAt(board, cell)) + 1 || route.length);
  }
  const { route } = memory;
  const meal = itemAt(board, route[route.length - 1]);
  if (meal && meal !== state.polarity) return "flip";
  const turn = DIRECTIONS.find((direction) => beside(board, head, direction) === route[0]);
  return turn === nextHeading(state) ? undefined : turn;
}

export const bots = { chainer };
