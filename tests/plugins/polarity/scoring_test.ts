import assert from "node:assert/strict";
import * as fc from "fast-check";
import { createTally, grade, scoreItem } from "../../../plugins/polarity/scoring.ts";

function afterEating(letters) {
  const tally = createTally();
  for (const letter of letters) scoreItem(tally, letter === "L" ? "light" : "dark");
  return tally;
}

Deno.test("meals score as they do in the original", () => {
  for (
    const [eaten, ...expected] of [
      ["LLD", 30, 0, 0, 0],
      ["LLL", 130, 1, 1, 1],
      ["LLLDDD", 360, 2, 2, 2],
      ["LLLLLL", 360, 2, 2, 2],
      ["LLLLD", 150, 0, 1, 1],
      ["LLLDDDLLDDD", 510, 1, 2, 3],
      ["LLL".repeat(9), 51_370, 9, 9, 9],
      ["DDD".repeat(10), 77_000, 10, 10, 10],
    ]
  ) {
    const { score, chain, maxChain, chains } = afterEating(eaten);
    assert.deepEqual([score, chain, maxChain, chains], expected, eaten);
  }
});

Deno.test("the bonus doubles from 100 and stays at 25,600", () => {
  const bonus = (n) => afterEating("LLL".repeat(n)).score - afterEating("LLL".repeat(n - 1)).score - 30;
  assert.deepEqual([1, 2, 3, 8, 9, 10, 40].map(bonus), [100, 200, 400, 12_800, 25_600, 25_600, 25_600]);
});

Deno.test("the item that breaks a triple is the first of the next", () => {
  assert.deepEqual(afterEating("LLD").triple, { polarity: "dark", count: 1 });
  assert.equal(afterEating("LDDD").chain, 1);
});

Deno.test("any meal scores what its runs of one colour add up to", () => {
  const meals = fc.array(fc.constantFrom("L", "D", "LLL", "DDD"), { maxLength: 60, size: "max" });
  const property = fc.property(meals, (parts) => {
    const eaten = parts.join("");
    let score = 10 * eaten.length;
    let chain = 0;
    for (const [run] of eaten.matchAll(/L+|D+/g)) {
      for (let left = run.length; left >= 3; left -= 3) score += 100 * 2 ** Math.min(chain++, 8);
      if (run.length % 3 !== 0) chain = 0;
    }
    assert.equal(afterEating(eaten).score, score);
  });
  fc.assert(property, { seed: 1 });
});

Deno.test("a game without a chain is graded Dot eater, however long", () => {
  assert.equal(grade({ score: 9_999_999, maxChain: 0 }, 740, 740), "Dot eater");
});

Deno.test("a grade takes a length or a score above its threshold", () => {
  for (
    const [below, above, length, score] of [
      ["C", "B", 148, 28_300],
      ["B", "A", 370, 200_500],
      ["A", "S", 592, 1_578_100],
    ]
  ) {
    assert.equal(grade({ score, maxChain: 1 }, length, 740), below);
    assert.equal(grade({ score: 130, maxChain: 1 }, length + 1, 740), above);
    assert.equal(grade({ score: score + 1, maxChain: 1 }, 7, 740), above);
  }
});

Deno.test("grades compare lengths exactly, and round items and triples down", () => {
  // With 77 cells: 20% is 15.4, there are 38 items and 12 triples, and B is above 380 + 2,400.
  assert.deepEqual([15, 16].map((length) => grade({ score: 130, maxChain: 1 }, length, 77)), ["C", "B"]);
  assert.deepEqual([2780, 2781].map((score) => grade({ score, maxChain: 1 }, 7, 77)), ["C", "B"]);
});
