import { type ThumbnailCall, Tiles } from "ttycade/sdk";
import type { Kind, Types } from "../types.ts";
import { setBlock } from "./looks.ts";

// Every game starts with an empty well, so this shows one under way.
const SCENE = ["...TTT....", "....T.....", "J........I", "JJJ...SS.I", "OOZZ.SSL.I", "OO.ZZLLL.I"];

export function thumbnail({ canvas, look }: ThumbnailCall<Types>): void {
  const tiles = Tiles.fit({ width: SCENE[0].length, height: SCENE.length }, canvas, look);
  SCENE.forEach((row, y) => {
    for (const { 0: kind, index: x } of row.matchAll(/\w/g)) {
      setBlock(tiles, look, { x, y }, kind as Kind);
    }
  });
  tiles.draw(canvas.viewport(tiles));
}
