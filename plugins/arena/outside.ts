// Battlesnake's HTTP protocol, so that a server written for that game plays here unchanged.
import {
  isDirection,
  type Json,
  type OutsideCall,
  type OutsideProtocol,
  type OutsideRequest,
  refuse,
} from "ttycade/sdk";
import { FOOD_CHANCE, SHRINK_STEPS } from "./placement.ts";
import { flipped } from "./reading.ts";
import type { Move, View } from "./types.ts";

const TIMEOUT = 500;
const MAX_SHOUT = 256;

/** A text field of a reply, which may be any JSON. */
function textIn(reply: Json | undefined, field: string): string | undefined {
  const value = (reply as Record<string, Json> | null | undefined)?.[field];
  return typeof value === "string" ? value.slice(0, MAX_SHOUT) : undefined;
}

function snakeIn({ state, exchanges }: OutsideCall<View>, seat: number): Json {
  const { name, health } = state.snakes[seat];
  const body = flipped(state, state.snakes[seat].body);
  const { hello, reply, latency = 0 } = exchanges[seat] ?? {};
  const moved = state.step > 0;
  return {
    id: `snake-${seat + 1}`,
    name,
    health,
    body,
    head: body[0],
    length: body.length,
    latency: String(moved ? latency : 0),
    shout: moved ? textIn(reply, "shout") ?? "" : "",
    squad: "",
    customizations: {
      color: textIn(hello, "color") ?? "#888888",
      head: textIn(hello, "head") ?? "default",
      tail: textIn(hello, "tail") ?? "default",
    },
  };
}

function request(path: string, call: OutsideCall<View>): OutsideRequest {
  const { state, id, seat } = call;
  const { rules, width, height } = state;
  const hasFood = rules !== "constrictor";
  const settings = {
    foodSpawnChance: hasFood ? FOOD_CHANCE : 0,
    minimumFood: hasFood ? 1 : 0,
    hazardDamagePerTurn: state.hazardDamage,
    royale: { shrinkEveryNTurns: rules === "royale" ? SHRINK_STEPS : 0 },
    squad: { allowBodyCollisions: false, sharedElimination: false, sharedHealth: false, sharedLength: false },
  };
  const ruleset = { name: rules, version: "v1.0.0", settings };
  const body = {
    game: {
      id,
      ruleset,
      map: rules === "royale" ? "royale" : "standard",
      timeout: TIMEOUT,
      source: "custom",
    },
    turn: state.step,
    board: {
      width,
      height,
      food: flipped(state, state.food),
      hazards: flipped(state, state.hazards),
      snakes: state.snakes.flatMap(({ death }, other) => death ? [] : [snakeIn(call, other)]),
    },
    you: snakeIn(call, seat),
  };
  return { path, body, timeout: TIMEOUT };
}

export const outside: OutsideProtocol<Move, View> = {
  hello: { path: "/", timeout: TIMEOUT },
  round: ({ state }) => state.phase === "playing" ? state.round : undefined,
  start: (call) => request("/start", call),
  ask: (call) => call.state.snakes[call.seat].death ? undefined : request("/move", call),
  move({ reply }) {
    const go = textIn(reply, "move");
    return isDirection(go) ? { go } : refuse('its reply had no "move" of up, down, left or right');
  },
  miss: ({ state, seat }) => ({ go: state.step === 0 ? "up" : state.snakes[seat].heading }),
  end: (call) => request("/end", call),
};
