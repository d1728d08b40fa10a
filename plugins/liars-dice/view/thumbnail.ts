import { drawDie, type ThumbnailCall } from "ttycade/sdk";
import type { Types, View } from "../types.ts";

/** Two dice that a player knows, and one that they do not. */
const FACES = [5, 5, undefined];

export function thumbnail({ canvas, look }: ThumbnailCall<Types, View>): void {
  const width = Math.min(Math.floor((canvas.width - 2) / FACES.length), 2 * canvas.height, 14);
  const height = Math.min(canvas.height, Math.max(3, Math.ceil(width / 2)));
  const row = canvas.viewport({ width: FACES.length * (width + 1) - 1, height });
  FACES.forEach((face, at) =>
    drawDie(row, look, { x: at * (width + 1), y: 0, width, height }, face, {
      color: face ? "text" : "purple",
    })
  );
}
