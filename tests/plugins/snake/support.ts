import { createBoard, neighbor, setLink } from "../../../plugins/snake/board.ts";
import { DIRECTIONS } from "../../../core/sdk/mod.ts";
import { loadBuiltin } from "../../support/builtin.ts";

export const { game, play } = await loadBuiltin("snake");

/** Changes some fields of a tester's state. Bots forget their notes, as after a resume. */
export function edit(tester, changes) {
  return tester.setState({ ...tester.state, ...changes });
}

/** A game under way, with the snake on the given `[x, y]` cells, tail first. */
export function arrange({ body, food, heading, ...setup }) {
  const tester = play({ ...setup, options: { size: "6x4", ...setup.options } });
  const board = createBoard(tester.state.board, tester.state.board.wrap);
  const cellOf = ([x, y]) => y * board.width + x;
  const cells = body.map(cellOf);
  const links = cells.slice(1).map((next, at) =>
    DIRECTIONS.find((way) => neighbor(board, cells[at], way) === next)
  );
  heading ??= links.at(-1);
  cells.forEach((cell, at) => setLink(board, cell, links[at] ?? heading));
  const ends = { tail: cells[0], head: cells.at(-1), length: cells.length };
  return edit(tester, { board, ...ends, heading, food: cellOf(food), phase: "playing", due: 100 });
}

/** Lets exactly this many steps fall due, or fewer if the game ends. */
export function steps(tester, count = 1) {
  const { run } = tester;
  for (let left = count; left > 0 && !run.over; left--) tester.wait(run.due - run.now);
  return tester;
}

export function headOf({ state: { head, board } }) {
  return [head % board.width, Math.floor(head / board.width)];
}
