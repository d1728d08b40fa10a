import {
  type Analysis,
  type AnalyzeCall,
  type Direction,
  DIRECTIONS,
  parseJson,
  Refusal,
  refuse,
} from "ttycade/sdk";
import { hunt } from "./bots/hunter.ts";
import { Position } from "./bots/position.ts";
import { BadField, EXPECTED, flipped, type Item, type NamedBoard, readItem } from "./reading.ts";
import { advance, living } from "./step.ts";
import type { Types } from "./types.ts";

function afterStep(board: NamedBoard, moves: Direction[]): Analysis {
  advance(board, moves);
  const fates = board.snakes.map(({ id, body, health, death }) => {
    const [{ x, y }] = flipped(board, body);
    return death
      ? `${id} is out (${death.cause})`
      : `${id} is at ${x},${y} with health ${health} and length ${body.length}`;
  });
  return {
    text: `${fates.join("; ") || "No snakes"}.`,
    data: {
      snakes: living(board).map(({ id, health, body }) => ({ id, health, body: flipped(board, body) })),
      food: flipped(board, board.food),
      eliminated: Object.fromEntries(
        board.snakes.flatMap(({ id, death }) => death ? [[id, death.cause]] : []),
      ),
    },
  };
}

function* choice(board: NamedBoard, you: number): Generator<void, Analysis> {
  const position = new Position(board);
  const ways = position.safeWays(you);
  if (ways.length === 0) return { text: "hunter goes up, but no move survives.", data: { move: "up" } };
  const move = DIRECTIONS[yield* hunt(position, you, ways)];
  return { text: `hunter goes ${move}.`, data: { move } };
}

export function* analyze({ text }: AnalyzeCall<Types>): Generator<void, Analysis[] | Refusal> {
  if (text.trim() === "") return refuse(`The file is empty: give ${EXPECTED}.`);
  const parsed = parseJson(text);
  if (parsed instanceof Refusal) return parsed;
  const items: Item[] = [];
  for (const value of Array.isArray(parsed) ? parsed : [parsed]) {
    try {
      items.push(readItem(value));
    } catch (error) {
      if (!(error instanceof BadField)) throw error;
      return refuse(Array.isArray(parsed) ? `Item ${items.length + 1}: ${error.message}` : error.message);
    }
    yield;
  }
  const analyses: Analysis[] = [];
  for (const item of items) {
    analyses.push("moves" in item ? afterStep(item.board, item.moves) : yield* choice(item.board, item.you));
    yield;
  }
  return analyses;
}
