// A turn-based game. Play it with `ttycade plugin dev .`, change something, and save: it reloads.
// You write the rules and the picture. Undo, autosave, replays and scores come from ttycade.
import { bestLabel, boardLines, contains, defineGame, DIRECTIONS, drawCursor, isPoint } from "ttycade/sdk";
import { moveCursor, type Point, pointName, points, refuse, samePoint, step } from "ttycade/sdk";

const TITLE = "My Game";

/** All that the rules know. It must be plain JSON: no classes, Maps, undefined or shared objects. */
interface State {
  width: number;
  height: number;
  /** Whether each light is on, as `lights[y][x]`. */
  lights: boolean[][];
  moves: number;
}

/** What only the picture and the keys need. It is never saved, and undo leaves it alone. */
interface Ui {
  cursor: Point;
}

function switchAround(state: State, middle: Point): void {
  for (const point of [middle, ...DIRECTIONS.map((direction) => step(middle, direction))]) {
    if (contains(state, point)) state.lights[point.y][point.x] = !state.lights[point.y][point.x];
  }
}

function litCount(state: State): number {
  return state.lights.flat().filter(Boolean).length;
}

// A move is the light to switch. A run stores moves, not keys.
export default defineGame<{ state: State; move: Point; ui: Ui; target: Point; options: { side: number } }>({
  // The rules. They use `random`, never Math.random or Date, so the same moves give the same game.

  start({ options: { side }, random }) {
    const lights = Array.from({ length: side }, () => Array<boolean>(side).fill(false));
    const state = { width: side, height: side, lights, moves: 0 };
    // Scrambling a dark board with real moves means that it can always be solved.
    while (litCount(state) === 0) {
      for (const point of random.shuffle(points(state)).slice(0, side)) switchAround(state, point);
    }
    return state;
  },

  apply({ state, move }) {
    // A move can come from someone else's run file, so check it before changing anything.
    if (!isPoint(move) || !contains(state, move)) return refuse("There is no light there.");
    switchAround(state, move);
    state.moves++;
  },

  // An `outcome` ends the game.
  status: ({ state }) =>
    litCount(state) > 0
      ? { score: state.moves }
      : { score: state.moves, outcome: "won", headline: "Lights out" },

  // The presentation. It may change `ui`, but never `state`.

  createUi: ({ state, previous }) => previous ?? { cursor: { x: state.width >> 1, y: state.height >> 1 } },

  // Actions are named in plugin.json. Return a move, or just change `ui`.
  input({ state, ui, input }) {
    ui.cursor = moveCursor(state, ui.cursor, input);
    const clicked = input.type === "pointer" && input.phase === "down" && input.target;
    if (clicked || (input.type === "action" && input.action === "switch")) return ui.cursor;
  },

  // Each frame starts blank. Colours such as "accent" follow the player's theme.
  draw({ state, ui, canvas, look, spectating, best }) {
    // The lights are as large as the window allows. A viewport centres them.
    const room = Math.min((canvas.height - 2) / state.height, (canvas.width / state.width - 1) / 2);
    const height = room < 3 ? 1 : Math.min(7, Math.floor(room));
    const width = Math.max(5, 2 * height + 1);
    const view = canvas.viewport({ width: canvas.width, height: state.height * height + 2 });
    const middle = view.width >> 1;
    view.text(middle, 0, TITLE, { fg: "accent", bold: true, align: "center" });
    const figures = `Lit ${litCount(state)}   Moves ${state.moves}   ${bestLabel(best, undefined).text}`;
    view.text(middle, view.height - 1, figures.trimEnd(), { fg: "muted", align: "center" });

    const board = view.viewport({ width: state.width * width, height: state.height * height });
    for (const point of points(state)) {
      const area = { x: point.x * width, y: point.y * height, width, height };
      const tile = board.region(area);
      const lit = state.lights[point.y][point.x];
      const chosen = !spectating && samePoint(point, ui.cursor);
      const fg = lit ? "yellow" : "faint";
      // Shape tells what colour does, for players who cannot see the difference.
      if (height === 1) {
        if (chosen) drawCursor(board, look, area);
        tile.text(2, 0, (look.ascii ? ".#" : "·●")[Number(lit)], { fg });
      } else {
        board.box(area, chosen ? { fg: "accent", border: "double" } : { fg });
        if (lit) tile.fill({ x: 2, y: 1, width: width - 4, height: height - 2 }, "█", { fg });
      }
      // A click in this area arrives in `input` with the point as its target.
      board.hotspot(area, point);
    }
  },

  // Optional. These two give line mode, `--plain`, for screen readers and scripts.

  moves: ({ state }) => points(state).map((move) => ({ move, name: pointName(move) })),

  describe({ state }) {
    const rows = state.lights.map((row) => row.map((lit) => lit ? "#" : "."));
    return { text: boardLines(rows).join("\n"), prompt: "Switch which light, such as b2?" };
  },
});
