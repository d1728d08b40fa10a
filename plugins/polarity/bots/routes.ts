// The chainer's searches: for items, and for a way out.
import { itemAt } from "../board.ts";
import { GROWTH_PER_ITEM } from "../rules.ts";
import type { Outlook, Route } from "./outlook.ts";

const STRETCH_TRIES = 3;

function trace(cameFrom: Int32Array, head: number, end: number): Route {
  const route: Route = [];
  for (let cell = end; cell !== head; cell = cameFrom[cell]) route.push(cell);
  return route.reverse();
}

/** The shortest route to each item that can be reached without crossing another, nearest first. */
export function* routesToItems(outlook: Outlook): Generator<Route> {
  const { board, head, opens, sides } = outlook;
  const cameFrom = new Int32Array(opens.length);
  cameFrom[head] = head;
  for (let frontier = [head], steps = 1; frontier.length > 0; steps++) {
    const reached: number[] = [];
    for (const cell of frontier) {
      for (const side of sides) {
        const next = cell + side;
        if (cameFrom[next] !== 0 || opens[next] > steps) continue;
        cameFrom[next] = cell;
        if (itemAt(board, next)) yield trace(cameFrom, head, next);
        else reached.push(next);
      }
    }
    frontier = reached;
  }
}

/** Bends a route sideways over free floor, two cells at a time, until it has `length` steps or cannot bend. */
function stretch(outlook: Outlook, route: Route, length: number): Route {
  const used = new Set(route);
  const isSpare = (cell: number): boolean => outlook.isFree(cell, false) && !used.has(cell);
  const done = [outlook.head];
  const ahead = route.toReversed();
  while (ahead.length > 0) {
    const from = done[done.length - 1];
    const to = ahead[ahead.length - 1];
    const side = done.length + ahead.length > length
      ? undefined
      : outlook.sides.find((side) => isSpare(from + side) && isSpare(to + side));
    if (side === undefined) done.push(ahead.pop()!);
    else {
      used.add(from + side).add(to + side);
      ahead.push(to + side, from + side);
    }
  }
  return done.slice(1);
}

export interface Escape {
  /** Whether the route may eat on the way. */
  throughItems: boolean;
  /** Steps to have in hand, against growth from items that are yet to appear. */
  slack: number;
}

/**
 * A route that joins the snake's own trail behind the tail. From there it can circle for ever, so a position
 * that has one is safe.
 */
export function findEscape(outlook: Outlook, { throughItems, slack }: Escape): Route | undefined {
  const { board, head, opens, sides } = outlook;
  const cameFrom = new Int32Array(opens.length);
  // How much nearer the tail has come by the time the head is in a cell. A meal holds it back.
  const gained = new Int32Array(opens.length);
  const early: { doorstep: number; exit: number; lacking: number }[] = [];
  for (const queue = [head]; queue.length > 0;) {
    const cell = queue.shift()!;
    for (const side of sides) {
      const next = cell + side;
      if (outlook.isBody(next) && next !== head) {
        const lacking = opens[next] + slack - gained[cell] - 1;
        if (lacking <= 0) return [...trace(cameFrom, head, cell), next];
        early.push({ doorstep: cell, exit: next, lacking });
      } else if (cameFrom[next] === 0 && outlook.isFree(next, throughItems)) {
        cameFrom[next] = cell;
        gained[next] = gained[cell] + 1 - (itemAt(board, next) ? GROWTH_PER_ITEM : 0);
        queue.push(next);
      }
    }
  }
  early.sort((a, b) => a.lacking - b.lacking);
  for (const { doorstep, exit, lacking } of early.slice(0, STRETCH_TRIES)) {
    const direct = [...trace(cameFrom, head, doorstep), exit];
    const route = stretch(outlook, direct, direct.length + lacking);
    if (route.length >= direct.length + lacking) return route;
  }
}
