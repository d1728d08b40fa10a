import { type Direction, mix, opposite, type Point, step, type ThumbnailCall, Tiles } from "ttycade/sdk";
import type { Types, View } from "../types.ts";
import { colorOf } from "./looks.ts";

const SCENE = { width: 7, height: 5 };
const SNAKES: [tail: Point, path: Direction[]][] = [
  [{ x: 0, y: 0 }, ["down", "down", "right"]],
  [{ x: 6, y: 4 }, ["up", "up", "left"]],
  [{ x: 6, y: 0 }, ["left", "left", "left"]],
  [{ x: 0, y: 4 }, ["right", "right", "right"]],
];

/** Snakes start as single cells, so this is four of them closing in on one food. */
export function thumbnail({ canvas, look }: ThumbnailCall<Types, View>): void {
  const tiles = Tiles.fit(SCENE, canvas, look);
  SNAKES.forEach(([point, path], seat) => {
    let behind: Direction[] = [];
    for (const way of path) {
      tiles.set(point, { color: colorOf(seat), joins: [...behind, way] });
      behind = [opposite(way)];
      point = step(point, way);
    }
    tiles.set(point, { color: mix(colorOf(seat), "text", 0.5), joins: behind });
  });
  tiles.set({ x: 3, y: 2 }, { shape: [".##.", "####", "####", ".##."], glyph: "●", ink: "red" });
  tiles.draw(canvas.viewport(tiles));
}
