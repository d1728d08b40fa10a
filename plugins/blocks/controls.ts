import type { InputCall } from "ttycade/sdk";
import type { Move, Types } from "./types.ts";

export function input({ input }: InputCall<Types>): Move | undefined {
  if (input.type !== "action") return undefined;
  // Rotating is the action `up`, so that each preset and each person on a shared keyboard has a key for it.
  return input.action === "up" ? "cw" : input.action as Move;
}
