import assert from "node:assert/strict";
import * as fc from "fast-check";
import { finish } from "../../../core/base/work/work.ts";
import { createRandom } from "../../../core/sdk/random.ts";
import { complement, flipped, holesOf, isWon, jumpsOf } from "../../../plugins/peg-solitaire/board.ts";
import { layoutBoard } from "../../../plugins/peg-solitaire/puzzles/layouts.ts";
import { Field } from "../../../plugins/peg-solitaire/solver/field.ts";
import { FullSearch } from "../../../plugins/peg-solitaire/solver/full_search.ts";
import { Pagodas } from "../../../plugins/peg-solitaire/solver/pagodas.ts";
import { PositionCache } from "../../../plugins/peg-solitaire/solver/position_cache.ts";
import { findClassClash } from "../../../plugins/peg-solitaire/solver/position_class.ts";
import { solve } from "../../../plugins/peg-solitaire/solver/solve.ts";
import { soakTest } from "../../support/soak.ts";
import { analyze, assertSolves, fixture, judge, LAYOUTS, wander } from "./support.ts";

/** The plainest search there is, to judge the others by. */
function canWin(board, met = new Set()) {
  if (met.has(board.rows.join())) return false;
  met.add(board.rows.join());
  return isWon(board) || jumpsOf(board).some((jump) => canWin({ ...board, rows: flipped(board, jump) }, met));
}

for (const name of ["positions", "layouts", "triangle"]) {
  Deno.test(`analyze agrees with every reference verdict in peg-${name}.json`, () => {
    const expected = JSON.parse(fixture(name));
    const results = analyze(fixture(name)).map(({ data }) => data);
    assert.deepEqual(
      results.map(({ verdict }) => verdict),
      expected.map(({ winnable }) => winnable ? "winnable" : "lost"),
    );
    expected.forEach((board, at) => {
      if (board.winnable) assertSolves(board, results[at].solution);
      else assert.deepEqual(results[at].solution, []);
    });
  });
}

Deno.test("the centre-to-centre diamond is lost, with the reason", () => {
  const { rows } = JSON.parse(fixture("layouts")).find(({ name }) => name === "diamond");
  const [{ text, data }] = analyze(rows.join("\n"));
  assert.equal(data.verdict, "lost");
  assert.match(data.reason, /\(row \+ column\) mod 3 and the pegs count 14, 14, 12/);
  assert.match(text, /^Verdict: lost \(40 pegs, target e5\)[^]*Position class/);
});

Deno.test("every start is solved by search, without the table", () => {
  const assets = { bytes: () => assert.fail("the table was loaded") };
  for (const layout of LAYOUTS) {
    assertSolves(layoutBoard(layout), finish(solve(layoutBoard(layout), assets)).solution);
  }
});

Deno.test("on small boards of any shape, each method agrees with the plainest search", () => {
  const row = fc.string({ unit: fc.constantFrom(..."ooooo.... "), minLength: 4, maxLength: 4 });
  const shapes = fc.record({
    rows: fc.array(row, { minLength: 3, maxLength: 4 }),
    lattice: fc.constantFrom("square", "triangular"),
  });
  const tally = { winnable: 0, lost: 0, pagoda: 0 };
  fc.assert(
    fc.property(shapes, fc.constantFrom(0, 5), (shape, margin) => {
      const rows = [...Array(margin).fill("    "), ...shape.rows].map((cells) => " ".repeat(margin) + cells);
      const boards = holesOf({ rows }).map((target) => ({ ...shape, rows, target }));
      fc.pre(boards.length > 0 && jumpsOf(boards[0]).length > 0);
      for (const board of boards) {
        const winnable = canWin(board);
        const finding = finish(solve(board));
        assert.equal(finding.verdict, winnable ? "winnable" : "lost");
        tally[finding.verdict]++;
        if (finding.proof?.by === "pagoda") tally.pagoda++;

        const field = new Field(board);
        const pagodas = new Pagodas(field);
        const refuted = pagodas.learn(field.start);
        assert.equal(pagodas.refute(field.start), refuted);
        assert.ok(!(refuted && winnable));
        const full = new FullSearch(field, pagodas);
        finish(full.run(Infinity));
        if (winnable) assertSolves(board, full.result);
        else assert.equal(full.result, null);
      }
    }),
    { seed: 2, numRuns: 60 },
  );
  assert.ok(Object.values(tally).every((count) => count >= 10), JSON.stringify(tally));
});

Deno.test("pagoda functions learnt along the way never cut off a win", () => {
  for (const board of JSON.parse(fixture("positions")).filter(({ pegs }) => pegs >= 17 && pegs <= 22)) {
    const field = new Field({ ...board, lattice: "square" });
    const full = new FullSearch(field, new Pagodas(field));
    finish(full.run(Infinity));
    assert.equal(full.result !== null, board.winnable);
  }
});

Deno.test("positions from the English puzzles, and 20 pegs on the large boards, are always decided", () => {
  const random = createRandom("decided");
  const starts = [["rhombus", 21], ["double-arrow", 17], ["arrow", 14], ["french", 20], ["german", 20], [
    "asymmetric",
    20,
  ], ["diamond", 20]];
  for (const [layout, pegs] of starts) {
    for (let trial = 0; trial < 5; trial++) {
      const board = wander(layoutBoard(layout), pegs, random);
      const { verdict, solution } = judge(board);
      if (verdict !== "lost") assertSolves(board, solution);
    }
  }
});

Deno.test("an English position that the standard start cannot reach is not lost for being absent from the table", () => {
  const board = {
    ...layoutBoard("english"),
    rows: ["  ..o  ", "  o.o  ", "ooo...o", "oo..oo.", "oo.o.oo", "  ooo  ", "  ooo  "],
  };
  assert.equal(canWin(complement(board)), false);
  let loads = 0;
  const assets = { bytes: () => (loads++, new Uint8Array()) };
  assertSolves(board, finish(solve(board, assets)).solution);
  assert.equal(loads, 1);
});

Deno.test("no jump changes a position's class", () => {
  const random = createRandom("class");
  for (const layout of LAYOUTS) {
    assert.equal(findClassClash(wander(layoutBoard(layout), 1, random)), undefined);
  }
});

Deno.test("a full cache forgets positions but never invents one", () => {
  const cache = new PositionCache(4);
  for (let count = 1; count < 5000; count++) {
    const pegs = new Int32Array(9);
    pegs[count % 9] = count % 500 + 1;
    pegs[(count + 4) % 9] = count / 500;
    pegs[(count + 1) % 9] = 511;
    assert.deepEqual([cache.add(pegs), cache.add(pegs)], [true, false]);
  }
});

soakTest("a search that runs out above 20 pegs says unknown, not lost", () => {
  const rows = [
    "   ooo",
    "   ooo",
    "   oo.",
    "oo..ooooo",
    "oooo...oo",
    "oooo..ooo",
    "   ooo",
    "   ooo",
    "   ooo",
  ];
  const { verdict, solution, reason } = judge({ rows, target: [4, 4] });
  assert.deepEqual([verdict, solution], ["unknown", []]);
  assert.match(reason, /ran out/);
});
