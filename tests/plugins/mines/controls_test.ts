import assert from "node:assert/strict";
import { findMove } from "../../../core/screens/line_mode/typed_moves.ts";
import { play, position, rowsOf } from "./support.ts";

const ROWS = ["*..*", ".o..", "...*", "*.*."];

/** Plays steps such as "left down b2" with the mouse, and gives the board. */
function mouse(rows, ...steps) {
  const tester = position(rows, { size: { width: 39, height: 11 }, look: { colors: 0 } });
  const b2 = tester.find("1");
  for (const step of steps) {
    const [button, phase, [column, row]] = step.split(" ");
    const point = { x: b2.x + 4 * ("abcdef".indexOf(column) - 1), y: b2.y + 2 * (Number(row) - 2) };
    tester.cells();
    tester.match.act(tester.viewer.send({ type: "pointer", button, phase, ...point }));
    tester.wait(0);
  }
  assert.equal(tester.notice, undefined);
  return rowsOf(tester).join(" ");
}

Deno.test("keys open, flag and chord, and none is lost to an animation", () => {
  const tester = position(ROWS).press("up", "up", "up", "left", "left", "f", "right", "down", "space");
  assert.deepEqual(rowsOf(tester), ["F11.", "112.", "122.", "...."]);
  assert.equal(tester.press("tab", "c").notice, "A chord is played on a number.");
  assert.deepEqual(rowsOf(tester.press("tab", "f")), ["F11.", "112.", "122F", "...."]);
});

Deno.test("the left button opens where it comes up, and not off the board", () => {
  assert.equal(mouse(ROWS, "left down a1"), ".... .1.. .... ....");
  assert.equal(mouse(ROWS, "left down a1", "left drag b1", "left up b1"), ".1.. .1.. .... ....");
  assert.equal(mouse(ROWS, "left down a1", "left drag f1", "left up f1"), ".... .1.. .... ....");
});

Deno.test("the right button flags as it goes down", () => {
  assert.equal(mouse(ROWS, "right down a1"), "F... .1.. .... ....");
  assert.equal(mouse(ROWS, "right down a1", "right up a1", "right down a1"), ".... .1.. .... ....");
});

Deno.test("a number chords by the left button, the middle one, or both in any order", () => {
  for (
    const steps of [
      ["left down", "left up"],
      ["middle down", "middle up"],
      ["left down", "right down", "right up"],
      ["left down", "right down", "left up", "right up"],
      ["right down", "left down", "right up", "left up"],
    ]
  ) {
    const clicks = steps.map((step) => `${step} b2`);
    assert.equal(mouse(ROWS.with(0, "F..*"), ...clicks), "F11. 112. 122. ....");
    assert.equal(mouse(ROWS, ...clicks), ".... .1.. .... ....");
  }
});

Deno.test("both buttons on a covered cell neither open nor flag it", () => {
  assert.equal(
    mouse(ROWS, "left down a1", "right down a1", "right up a1", "left up a1"),
    ".... .1.. .... ....",
  );
});

Deno.test("clicks that overlap all count", () => {
  assert.equal(
    mouse(ROWS, "right down a1", "left down a2", "right up a2", "left drag b1", "left up b1"),
    "F1.. .1.. .... ....",
  );
  assert.equal(
    mouse(ROWS, "right down a1", "right drag b2", "left down b2", "left up b2"),
    "F11. 112. 122. ....",
  );
});

Deno.test("line mode takes a cell, a flag and a chord, and says what came of each", () => {
  const tester = position(ROWS);
  const type = (text) => {
    tester.move(findMove(tester.moves(), text).move);
    return tester.describe().text.split("\n");
  };
  assert.equal(findMove(tester.moves(), "b2"), undefined);
  assert.equal(type("B1")[0], "b1 is 1.");
  assert.equal(type("f d4")[0], "d4 has a flag.");
  assert.equal(type("unflag d4")[0], "d4 has no flag.");
  assert.equal(type("flag a1").at(-1), "4 mines left.");
  assert.deepEqual(type("b1"), [
    "c1 is 1, a2 is 1, c2 is 2.",
    "  a b c d",
    "1 F 1 1 .",
    "2 1 1 2 .",
    "3 . . . .",
    "4 . . . .",
    "4 mines left.",
  ]);
  assert.equal(type("open d1")[0], "d1 is a mine.");
});

Deno.test("no two moves share a name, even on the widest board", () => {
  const tester = play({ options: { size: "100x4", guessing: true } });
  const wide = position(["oF".repeat(50), "..".repeat(50), "..".repeat(50), "*.".repeat(50)]);
  for (const moves of [tester.moves(), wide.moves()]) {
    const names = moves.flatMap(({ name, aliases }) => [name, ...aliases]).map((name) =>
      name.replaceAll(" ", "")
    );
    assert.equal(new Set(names).size, names.length);
  }
});
