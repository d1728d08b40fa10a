// A grid of one-way streets on which it is easy to tell whether a snake can still fill the board.
//
// Cut the board into 2×2 blocks. A cell has two exits: clockwise round its block, or across into the next.
// Every cell thus touches two posts, the middle of its block and the nearest point where four blocks meet
// (all such points on the edge count as one post). A step keeps one post and changes the other, which draws
// a fence between the two. Two cells, twins, share both exits and so the same pair of possible fences.
//
// A cycle of these streets visits every cell exactly when its fences close no loop, and any loop-free set of
// fences can be completed to such a cycle. A snake's fences hang together, so it closes no loop as long as it
// reaches each post either for the first time or back along the fence by which it left.
//
// A spare row or column is visited by detours from the edge, which the snake must take. Where both are spare,
// the corner is an alternative to its diagonal neighbour, and each cycle leaves one of the two out.
import { contains, type Direction, DIRECTIONS, type Point, pointAt, type Size, step } from "ttycade/sdk";
import { NOWHERE } from "../board.ts";

/** Cells, then the wall, posts and pairs of twins are numbered in one series, to share a set of bits. */
export interface Track {
  /** The number of cells, which is also the number of the wall. */
  readonly area: number;
  /** The length of the series. */
  readonly count: number;
  /** The cell that each street leads to, or `NOWHERE`. Streets `2 * cell` and `2 * cell + 1` leave a cell. */
  readonly exits: Int32Array;
  /** The two streets into each cell, or `NOWHERE`. */
  readonly entries: Int32Array;
  /** The two posts of each cell. Street `2 * cell + side` changes the post at that `side`. */
  readonly posts: Int32Array;
  /** Each cell's twin, or `NOWHERE` on the edge, where a step draws no fence. */
  readonly twins: Int32Array;
  /** The number that a cell shares with its twin. */
  readonly pairs: Int32Array;
  /** The four cells around each cell, or the wall. */
  readonly around: Int32Array;
}

/** The directions in which streets leave a point: round the block first. */
function waysOut(board: Size, blocks: Size, point: Point): Direction[] {
  const oddX = point.x % 2 === 1;
  const oddY = point.y % 2 === 1;
  if (point.y === blocks.height) return [oddX || point.x === blocks.width ? "left" : "up"];
  if (point.x === blocks.width) {
    if (!oddY) return ["down"];
    return point.y === board.height - 2 ? ["left", "down"] : ["left"];
  }
  const horizontal = oddY ? "left" : "right";
  const vertical = oddX ? "down" : "up";
  const [round, across]: Direction[] = oddX === oddY ? [horizontal, vertical] : [vertical, horizontal];
  if (contains(blocks, step(point, across))) return [round, across];
  return [contains(board, step(point, across)) ? across : round];
}

export function* layTrack(board: Size): Generator<void, Track, void> {
  const area = board.width * board.height;
  const columns = board.width >> 1;
  const rows = board.height >> 1;
  const blocks = { width: 2 * columns, height: 2 * rows };
  const cellAt = (point: Point): number => contains(board, point) ? point.y * board.width + point.x : area;
  const edgePost = area + 1;
  const firstMiddle = edgePost + columns * rows;
  let count = firstMiddle + columns * rows;

  const table = (perCell: number): Int32Array => new Int32Array(perCell * area).fill(NOWHERE);
  const [exits, entries, posts, twins, pairs, around] = [2, 2, 2, 1, 1, 4].map(table);
  for (let cell = 0; cell < area; cell++) {
    const point = pointAt(board, cell);
    const { x, y } = point;
    const onEdge = x === 0 || y === 0 || x >= blocks.width - 1 || y >= blocks.height - 1;
    posts[2 * cell] = edgePost + (onEdge ? 0 : (y + 1 >> 1) * columns + (x + 1 >> 1));
    posts[2 * cell + 1] = firstMiddle + Math.min(y >> 1, rows - 1) * columns + Math.min(x >> 1, columns - 1);
    DIRECTIONS.forEach((way, side) => around[4 * cell + side] = cellAt(step(point, way)));

    const ways = waysOut(board, blocks, point);
    ways.forEach((way, side) => {
      const next = exits[2 * cell + side] = cellAt(step(point, way));
      entries[entries[2 * next] === NOWHERE ? 2 * next : 2 * next + 1] = 2 * cell + side;
    });
    if (ways.length === 2 && contains(blocks, point)) {
      const twin = twins[cell] = cellAt(step(step(point, ways[0]), ways[1]));
      pairs[cell] = twin < cell ? pairs[twin] : count++;
    }
    if (cell % 1024 === 1023) yield;
  }
  return { area, count, exits, entries, posts, twins, pairs, around };
}
