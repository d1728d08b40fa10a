import { type Bot, contains, DIRECTIONS } from "ttycade/sdk";
import { ahead, includes, living } from "../step.ts";
import type { Arena, View } from "../types.ts";

const wanderer: Bot<Arena, unknown, View> = ({ state, seat, random }) => {
  const { body, death } = state.snakes[seat];
  if (state.phase !== "playing" || death || state.orders!.go) return;
  const safe = DIRECTIONS.filter((direction) => {
    const cell = ahead(state, body[0], direction);
    return contains(state, cell) && living(state).every(({ body }) => !includes(body.slice(0, -1), cell));
  });
  if (safe.length > 0) return { go: random.pick(safe) };
};

export const bots = { wanderer };
