// A game with levels. Play one with `ttycade plugin dev . --level 2`, change something, and save: it reloads.
// A level is only a set of options in plugin.json. The grid of levels, locks, ticks and stars come from ttycade.
import { bestLabel, defineGame, isDirection, points, refuse, samePoint, step, Tiles } from "ttycade/sdk";
import type { Canvas, Direction, Look, Point, Size } from "ttycade/sdk";
import { ROOMS } from "./rooms.ts";

const TITLE = "My Game";
// In a sprite, each # is a pixel.
const PLAYER = ["..##..", "..##..", "######", "..##..", ".#..#.", ".#..#."];
const CRATE = ["......", ".#..#.", "..##..", "..##..", ".#..#.", "......"];
const GOAL = ["......", "......", "..##..", "..##..", "......", "......"];

/** All that the rules know. It must be plain JSON: no classes, Maps, undefined or shared objects. */
interface State {
  rows: string[];
  player: Point;
  crates: Point[];
  moves: number;
}

function sizeOf(rows: string[]): Size {
  return { width: rows[0].length, height: rows.length };
}

function floorAt({ rows }: State, { x, y }: Point): string {
  return rows[y]?.[x] ?? "#";
}

function crateAt({ crates }: State, point: Point): Point | undefined {
  return crates.find((crate) => samePoint(crate, point));
}

/** Tiles are as large as the canvas allows. A `shape` is for large ones, and a `glyph` for small ones and ASCII. */
function drawRoom(state: State, canvas: Canvas, look: Look): void {
  const tiles = Tiles.fit(sizeOf(state.rows), canvas, look, { wholeCells: canvas.height > 8 });
  for (const point of points(sizeOf(state.rows))) {
    const floor = floorAt(state, point);
    const isGoal = floor === ".";
    if (floor === "#") tiles.set(point, { color: "faint" });
    else if (crateAt(state, point)) {
      tiles.set(point, { color: isGoal ? "green" : "orange", shape: CRATE, glyph: isGoal ? "<>" : "[]" });
    } else if (samePoint(point, state.player)) tiles.set(point, { shape: PLAYER, glyph: "@", ink: "cyan" });
    else if (isGoal) tiles.set(point, { shape: GOAL, glyph: "()", ink: "green" });
  }
  tiles.draw(canvas.viewport(tiles));
}

export default defineGame<{ state: State; move: Direction; options: { room: string } }>({
  start({ options }) {
    const rows = [...ROOMS[options.room]];
    const find = (mark: string): Point[] => points(sizeOf(rows)).filter(({ x, y }) => rows[y][x] === mark);
    return { rows, player: find("@")[0], crates: find("$"), moves: 0 };
  },

  apply({ state, move }) {
    // A move can come from someone else's run file, so check it before changing anything.
    if (!isDirection(move)) return refuse();
    const next = step(state.player, move);
    const beyond = step(next, move);
    const crate = crateAt(state, next);
    if (floorAt(state, next) === "#") return refuse();
    if (crate && (floorAt(state, beyond) === "#" || crateAt(state, beyond))) {
      return refuse("It will not budge.");
    }
    if (crate) Object.assign(crate, beyond);
    state.player = next;
    state.moves++;
  },

  // Winning ticks the level and opens the next. Winning within its `par` earns a star.
  status: ({ state }) =>
    state.crates.every((crate) => floorAt(state, crate) === ".")
      ? { score: state.moves, outcome: "won", headline: "All stowed" }
      : { score: state.moves },

  input({ input }) {
    if (input.type === "action" && isDirection(input.action)) return input.action;
  },

  // `level` is missing if the room was chosen as an option, and `best` until it has been won.
  draw({ state, canvas, look, level, best }) {
    const { width, height } = canvas;
    const record = bestLabel(best, undefined).text;
    const figures = [`Moves ${state.moves}`, level?.par && `Par ${level.par}`, record].filter(Boolean);
    canvas.text(width >> 1, 0, level?.name ?? TITLE, { fg: "accent", bold: true, align: "center" });
    drawRoom(state, canvas.region({ x: 0, y: 1, width, height: height - 2 }), look);
    canvas.text(width >> 1, height - 1, figures.join("   "), { fg: "muted", align: "center" });
  },

  // Optional. The picture on a level's card.
  thumbnail: ({ state, canvas, look }) => drawRoom(state, canvas, look),
});
