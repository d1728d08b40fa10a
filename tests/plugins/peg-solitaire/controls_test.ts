import assert from "node:assert/strict";
import { flipped, holesOf, jumpsOf } from "../../../plugins/peg-solitaire/board.ts";
import { holeName } from "../../../plugins/peg-solitaire/notation.ts";
import { LAYOUTS, play } from "./support.ts";

const cursorOf = (tester) => /Cursor (\w\d)/.exec(tester.screen().join("\n"))[1];
const movesOf = (tester) => tester.recording.entries.filter(({ move }) => move).map(({ move }) => move);

/** The cell of a hole on a square board, going by the labels. */
function cellOf(tester, name) {
  const lines = tester.screen();
  const x = lines.findLast((line) => /a +b +c/.test(line)).indexOf(name[0]);
  return { x, y: lines.findIndex((line) => line.trimStart().startsWith(name[1])) };
}

Deno.test("the cursor starts central and stops at the edge", () => {
  const starts = ["english", "german", "asymmetric", "triangle"].map((layout) =>
    cursorOf(play({ options: { layout } }))
  );
  assert.deepEqual(starts, ["d4", "e5", "d5", "b3"]);
  assert.equal(cursorOf(play().press("up", "up", "up", "up", "left", "left")), "c1");
});

Deno.test("the cursor can reach every hole, also across a gap", () => {
  for (
    const options of [...LAYOUTS.slice(0, 6).map((layout) => ({ layout })), {
      board: "oo.  .\n  .",
      target: "0,0",
    }]
  ) {
    const setup = { options, size: { width: 39, height: 11 } };
    const routes = new Map([[cursorOf(play(setup)), []]]);
    for (const route of routes.values()) {
      for (const key of ["up", "down", "left", "right"]) {
        const hole = cursorOf(play(setup).press(...route, key));
        if (!routes.has(hole)) routes.set(hole, [...route, key]);
      }
    }
    assert.deepEqual([...routes.keys()].sort(), holesOf(play(setup).state).map(holeName).sort());
  }
});

Deno.test("a direction jumps the selected peg and carries the cursor, which an undo leaves there", () => {
  const tester = play().press("up", "up", "space", "down");
  assert.deepEqual(movesOf(tester), [[1, 3, 3, 3]]);
  assert.equal(cursorOf(tester.press("left")), "c4");
  assert.deepEqual([tester.press("u").status.score, cursorOf(tester)], [32, "c4"]);
  assert.equal(tester.press("ctrl+r").status.score, 31);
});

Deno.test("selecting again cancels", () => {
  const tester = play().press("up", "up", "enter", "enter", "down");
  assert.deepEqual([movesOf(tester), cursorOf(tester)], [[], "d3"]);
});

Deno.test("a wrong choice is explained, and a wrong direction keeps the selection", () => {
  const tester = play();
  assert.equal(tester.press("enter").notice, "There is no peg on d4.");
  assert.equal(tester.press("up", "enter").notice, "The peg on d3 cannot jump.");
  assert.equal(tester.press("up", "enter", "up").notice, "There is no hole to land in.");
  assert.equal(tester.press("down").status.score, 31);
});

Deno.test("on the triangle a landing is chosen, then confirmed", () => {
  const tester = play({ options: { layout: "triangle" } }).press("left", "enter", "up");
  assert.deepEqual([movesOf(tester), cursorOf(tester)], [[], "a1"]);
  assert.deepEqual(movesOf(tester.press("enter")), [[2, 0, 0, 0]]);
});

Deno.test("each of six landings can be chosen", () => {
  const options = { board: "  . . .\n . o o .\n. o o o .\n . o o .\n  . . ." };
  const chosen = new Set();
  const keys = ["up", "down", "left", "right"];
  for (const route of keys.flatMap((one) => [[one], ...keys.map((other) => [one, other])])) {
    for (const move of movesOf(play({ options }).press("enter", ...route, "enter"))) chosen.add(String(move));
  }
  assert.deepEqual(
    [...chosen].sort(),
    jumpsOf(play({ options }).state).filter(([a, b]) => a === 2 && b === 2).map(String).sort(),
  );
  assert.equal(chosen.size, 6);
});

Deno.test("a click on a peg and on its landing jumps, and so does a drag, at every scale", () => {
  for (
    const [width, height, colors] of [[39, 11, 256], [60, 15, 256], [80, 23, 16], [80, 23, 256], [
      200,
      59,
      256,
    ]]
  ) {
    const tester = play({ size: { width, height }, look: { colors } });
    tester.click(cellOf(tester, "d2")).click(cellOf(tester, "d4")).drag(
      cellOf(tester, "b3"),
      cellOf(tester, "d3"),
    );
    assert.deepEqual(movesOf(tester), [[1, 3, 3, 3], [2, 1, 2, 3]]);
  }
});

Deno.test("a second click, a right click or a click off the board cancels, and another peg takes over", () => {
  const [d2, d4, f4] = ["d2", "d4", "f4"].map((name) => cellOf(play(), name));
  for (const cancel of [[d2], [d4, "right"], [{ x: 0, y: 0 }]]) {
    assert.deepEqual(movesOf(play().click(d2).click(...cancel).click(d4)), []);
  }
  assert.deepEqual(movesOf(play().click(d2).click(f4).click(d4)), [[3, 5, 3, 3]]);
});

Deno.test("the hint names a jump, or calls the position lost and then rewinds", () => {
  const tester = play();
  assert.match(tester.press("i").notice, /^Winnable: jump (d2|b4|f4|d6)-d4\.$/);
  // The shortest way to lose is four jumps; the fifth comes after it.
  const jumps = [[1, 3, 3, 3], [4, 3, 2, 3], [3, 1, 3, 3], [2, 3, 4, 3], [2, 1, 2, 3]];
  const winnable = jumps.slice(0, 3).reduce(
    (board, jump) => ({ ...board, rows: flipped(board, jump) }),
    tester.state,
  );
  for (const jump of jumps) tester.move(jump);
  assert.match(tester.press("u", "ctrl+r", "i").notice, /^Lost: /);
  assert.equal(tester.press("i").notice, "Went back 2 moves, to the last winnable position.");
  assert.deepEqual(tester.state.rows, winnable.rows);
});
