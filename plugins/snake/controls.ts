import { type InputCall, isDirection } from "ttycade/sdk";
import type { Move, Types } from "./types.ts";

export function input({ input }: InputCall<Types>): Move | undefined {
  if (input.type !== "action") return undefined;
  return isDirection(input.action) ? input.action : "start";
}
