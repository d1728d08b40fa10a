import type { InputCall } from "ttycade/sdk";
import type { Move, Types } from "./types.ts";

export function input({ input }: InputCall<Types>): Move | undefined {
  if (input.type === "pointer") {
    return input.phase === "down" && input.button === "left" ? input.target : undefined;
  }
  // Whoever hurries the dice along has not seen them yet, and must not roll again by accident.
  if (input.type !== "action" || (input.skipped && input.action === "roll")) return undefined;
  return input.action as Move;
}
