// One step of all the snakes. Nothing here is left to chance, so `analyze` can use it too.
import { contains, type Direction, type Point, samePoint, step } from "ttycade/sdk";
import type { Board, Death, Snake } from "./types.ts";

export const FULL_HEALTH = 100;
export const HAZARD_DAMAGE = 14;

/** The next cell in a direction. It is off the board where that is a wall. */
export function ahead({ width, height, rules }: Board, from: Point, direction: Direction): Point {
  const to = step(from, direction);
  return rules === "wrapped" ? { x: (to.x + width) % width, y: (to.y + height) % height } : to;
}

export function includes(cells: readonly Point[], cell: Point, from = 0): boolean {
  for (let at = from; at < cells.length; at++) if (samePoint(cells[at], cell)) return true;
  return false;
}

export function living<Kind extends Snake>({ snakes }: Board<Kind>): Kind[] {
  return snakes.filter((snake) => !snake.death);
}

function feed(snake: Snake): void {
  snake.health = FULL_HEALTH;
  snake.body.push({ ...snake.body[snake.body.length - 1] });
}

function eatOrStarve(board: Board, snake: Snake): void {
  const head = snake.body[0];
  if (includes(board.food, head)) return feed(snake);
  let hazards = 0;
  for (const hazard of board.hazards) if (samePoint(hazard, head)) hazards++;
  snake.health = Math.max(0, snake.health - 1 - hazards * board.hazardDamage);
  if (snake.health === 0) snake.death = { cause: hazards > 0 ? "hazard" : "out-of-health", step: board.step };
  else if (!contains(board, head)) snake.death = { cause: "wall-collision", step: board.step };
}

function collision({ snakes, step }: Board, snake: Snake): Death | null {
  const { body } = snake;
  if (includes(body, body[0], 1)) return { cause: "snake-self-collision", step };
  let by = snakes.findIndex((other) => other !== snake && !other.death && includes(other.body, body[0], 1));
  if (by >= 0) return { cause: "snake-collision", step, by };
  snakes.forEach((other, index) => {
    const meets = other !== snake && !other.death && samePoint(other.body[0], body[0]);
    if (meets && other.body.length >= (snakes[by] ?? snake).body.length) by = index;
  });
  return by >= 0 ? { cause: "head-collision", step, by } : null;
}

/** Moves each living snake in the direction at its index. It adds no food and no hazard. */
export function advance(board: Board, directions: readonly Direction[]): void {
  const movers = living(board);
  board.step++;
  board.snakes.forEach((snake, index) => {
    if (snake.death) return;
    snake.body.unshift(ahead(board, snake.body[0], directions[index]));
    snake.body.pop();
    eatOrStarve(board, snake);
  });
  for (const { body } of movers) {
    if (includes(board.food, body[0])) board.food = board.food.filter((food) => !samePoint(food, body[0]));
  }
  // All are judged before any is marked, so snakes that collide in the same step still stop each other.
  const deaths = movers.map((snake) => snake.death ?? collision(board, snake));
  movers.forEach((snake, index) => snake.death = deaths[index]);

  if (board.rules !== "constrictor") return;
  board.food = [];
  for (const snake of living(board)) {
    const { body } = snake;
    if (body.length > 1 && samePoint(body[body.length - 1], body[body.length - 2])) {
      snake.health = FULL_HEALTH;
    } else feed(snake);
  }
}
