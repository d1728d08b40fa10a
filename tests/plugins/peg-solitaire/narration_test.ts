import assert from "node:assert/strict";
import { createRandom } from "../../../core/sdk/random.ts";
import { LAYOUTS, play } from "./support.ts";

Deno.test("the position is a labelled board, and also words for a screen reader", () => {
  const tester = play({ options: { layout: "cross" } });
  assert.match(tester.describe().text, /^Cross board: o is a peg/);
  tester.move([2, 3, 2, 5]);
  assert.deepEqual(tester.describe().text.split("\n"), [
    "d3 jumps over e3 to f3.",
    "  a b c d e f g",
    "1     . . .",
    "2     . o .",
    "3 . . o . . o .",
    "4 . . . o . . .",
    "5 . . . o . . .",
    "6     . . .",
    "7     . . .",
    "Pegs: d2, c3, f3, d4, d5.",
    "5 pegs left; the target is d4.",
    "Jumps: d4-d6, d5-d3.",
  ]);
});

Deno.test("a crowded board is told by its empty holes", () => {
  assert.match(play().describe().text, /^Empty: d4\.$/m);
});

Deno.test("a jump answers to its holes, its direction or, where that is clear, its peg", () => {
  const [{ name, aliases }] = play().moves();
  assert.equal(name, "d2-d4");
  for (const alias of ["d2 d4", "d2 to d4", "d2 down", "d2"]) assert.ok(aliases.includes(alias));
  assert.ok(play({ options: { layout: "triangle" } }).moves()[0].aliases.includes("a3 up right"));
});

Deno.test("no two jumps ever answer to the same words", () => {
  const random = createRandom("names");
  for (const layout of LAYOUTS) {
    for (const tester = play({ options: { layout } }); !tester.run.over;) {
      const moves = tester.moves();
      const words = moves.flatMap(({ name, aliases }) => [name, ...aliases]).map((word) =>
        word.replaceAll(" ", "")
      );
      assert.equal(new Set(words).size, words.length);
      assert.equal(tester.move(random.pick(moves).move), undefined);
    }
  }
});
