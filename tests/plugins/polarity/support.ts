import { DIRECTIONS } from "ttycade/sdk";
import { pointAt } from "../../../core/sdk/grid.ts";
import { beside, createBoard, ITEM, itemAt, putSegment } from "../../../plugins/polarity/board.ts";
import { loadBuiltin } from "../../support/builtin.ts";

export const { game, play } = await loadBuiltin("polarity");

/** Milliseconds a step at the default speed. */
export const STEP = 200;

/** Changes the state of a game under test. */
export function alter(tester, change) {
  const { state } = tester;
  change(state);
  return tester.setState(state);
}

/**
 * The board and snake of a picture without walls: `.` floor, `L` and `D` items, `@` the head (heading right),
 * and `^>v<` a segment pointing to the next.
 */
export function positionOf(rows) {
  const board = createBoard({ width: rows[0].length, height: rows.length });
  const body = [];
  const followers = new Set();
  let head;
  rows.forEach((row, y) =>
    [...row].forEach((mark, x) => {
      const cell = (y + 1) * board.width + x + 1;
      if (mark === "L" || mark === "D") board.cells[cell] = ITEM[mark === "L" ? "light" : "dark"];
      else if (mark !== ".") {
        const link = DIRECTIONS["^>v<".indexOf(mark)] ?? "right";
        putSegment(board, cell, link);
        body.push(cell);
        if (mark === "@") head = cell;
        else followers.add(beside(board, cell, link));
      }
    })
  );
  return { board, head, tail: body.find((cell) => !followers.has(cell)), length: body.length, growth: 0 };
}

/** A game in the position of a picture, its timer just started. */
export function playing(rows, { state = {}, ...setup } = {}) {
  return alter(play(setup).press("space"), (old) => Object.assign(old, positionOf(rows), state));
}

export function headOf({ state }) {
  const { x, y } = pointAt(state.board, state.head);
  return [x, y];
}

export function itemsOf(board) {
  return [...board.cells.keys()].filter((cell) => itemAt(board, cell))
    .map((cell) => ({ cell, ...pointAt(board, cell), polarity: itemAt(board, cell) }));
}
