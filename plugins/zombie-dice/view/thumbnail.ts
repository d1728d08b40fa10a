import type { ThumbnailCall } from "ttycade/sdk";
import type { Types } from "../types.ts";
import { dieWidth, drawDie, LARGE, SMALL } from "./die.ts";
import { drawPortrait, PORTRAIT } from "./portraits.ts";

/** The opponent's portrait, or in any other game a die. */
export function thumbnail({ state: { opponent }, canvas, look }: ThumbnailCall<Types>): void {
  if (!opponent) {
    const height = LARGE * Math.floor(Math.min(canvas.width / dieWidth(LARGE), canvas.height / LARGE)) ||
      SMALL;
    const die = canvas.viewport({ width: dieWidth(height), height });
    return drawDie(die, look, die.bounds, { color: "G", face: "brain" }, {});
  }
  const { width, height } = PORTRAIT;
  const scale = Math.max(1, Math.floor(Math.min(canvas.width / width, canvas.height / height)));
  const frame = canvas.viewport({ width: width * scale, height: height * scale });
  drawPortrait(frame, look, opponent.zombie, { x: 0, y: 0 }, scale);
}
