import type { InputCall } from "ttycade/sdk";
import type { Move, Types } from "./types.ts";

/** In milliseconds: longer than the usual interval of a key that repeats, and shorter than a finger's double tap. */
const DROP_GUARD = 100;

export function input({ ui, input, time }: InputCall<Types>): Move | undefined {
  if (input.type !== "action") return undefined;
  const isDrop = input.action === "drop";
  // Such a drop comes from a key that is held down, or was meant for the piece that has just locked.
  const isAccident = isDrop && time - (ui.guardedSince ?? -Infinity) < DROP_GUARD;
  ui.guardedSince = isDrop ? time : undefined;
  if (isAccident) return undefined;
  // Rotating is the action `up`, so that each preset and each person on a shared keyboard has a key for it.
  return input.action === "up" ? "cw" : input.action as Move;
}
