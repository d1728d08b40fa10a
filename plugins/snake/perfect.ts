import type { BotCall, Direction } from "ttycade/sdk";
import { pointOf } from "./board.ts";
import type { Move, Rules } from "./rules.ts";

const TRANSPOSED = { up: "left", left: "up", down: "right", right: "down" } as const;

function sweep(x: number, y: number, width: number, height: number): Direction {
  if (x === 0) return y === 0 ? "right" : "up";
  if (y % 2 === 0) return x === width - 1 ? "down" : "right";
  return x === 1 && y < height - 1 ? "down" : "left";
}

/** Follows one cycle through every cell. */
export function perfect({ state }: BotCall<Rules>): Move | undefined {
  const { width, height } = state.board;
  const { x, y } = pointOf(state.board, state.head);
  const way = height % 2 === 0 ? sweep(x, y, width, height) : TRANSPOSED[sweep(y, x, height, width)];
  return state.phase === "ready" || way !== (state.turns[0] ?? state.heading) ? way : undefined;
}
