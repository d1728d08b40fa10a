import assert from "node:assert/strict";
import * as fc from "fast-check";
import { resolveOptions, STANDARD_WINDOW } from "../../../core/engine/game/options.ts";
import { jumpsOf, pegsOf } from "../../../plugins/peg-solitaire/board.ts";
import { ttycade } from "../../support/cli.ts";
import { assertSolves, fixture, game, judge, LAYOUTS, play } from "./support.ts";

const REFERENCE = [...JSON.parse(fixture("layouts")), ...JSON.parse(fixture("triangle"))];
const REFERENCE_NAMES = { diamond: "diamond-24-64", triangle: "triangle-00-00", rhombus: "english-diamond" };

for (const layout of LAYOUTS) {
  Deno.test(`${layout} starts as in the reference, whose solution wins it`, () => {
    const names = REFERENCE_NAMES[layout] ? [REFERENCE_NAMES[layout]] : [layout, `english-${layout}`];
    const { rows, target, solution } = REFERENCE.find(({ name }) => names.includes(name));
    const tester = play({ options: { layout } });
    assert.deepEqual([tester.state.rows, tester.state.target], [rows, target]);
    for (const jump of solution) assert.equal(tester.move(jump), undefined);
    assert.deepEqual(tester.status, {
      score: 1,
      outcome: "won",
      headline: "Solved!",
      stats: { Jumps: solution.length },
    });
  });

  Deno.test(`the solver bot wins ${layout}`, () => {
    assert.equal(play({ options: { layout }, bot: "solver" }).wait(60_000).status.outcome, "won");
  });
}

Deno.test("layouts answer to their other names", () => {
  for (const { name, rows } of REFERENCE.filter(({ kind }) => kind === "puzzle")) {
    assert.deepEqual(play({ options: { layout: name } }).state.rows, rows);
  }
  assert.equal(play({ options: { layout: "european" } }).state.layout, "french");
});

Deno.test("an illegal move is refused with its cause", () => {
  const tester = play({ options: { board: "ooo.\no.o.\n.o..", target: "0,0" } });
  assert.equal(tester.move([1, 1, 1, 3]), "There is no peg on b2.");
  assert.equal(tester.move([2, 1, 2, 3]), "The peg on b3 cannot jump.");
  assert.equal(tester.move([0, 1, 2, 1]), "There is no peg on b2 to jump.");
  assert.equal(tester.move([0, 0, 0, 2]), "The hole c1 is not empty.");
  assert.equal(tester.move([0, 1, 2, 3]), "Jump straight over one neighbour.");
  assert.equal(tester.move([0, 1, -2, 1]), "There is no hole to land in.");
  assert.equal(tester.run.moves, 0);
});

Deno.test("only the listed jumps are accepted, whatever a run file holds", () => {
  const near = fc.array(fc.integer({ min: -1, max: 5 }), { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(fc.constantFrom("english", "triangle"), fc.oneof(near, fc.jsonValue()), (layout, move) => {
      const tester = play({ options: { layout } });
      const before = tester.state;
      const legal = jumpsOf(before).some((jump) => JSON.stringify(jump) === JSON.stringify(move));
      assert.equal(tester.move(move) === undefined, legal);
      if (!legal) assert.deepEqual(tester.state, before);
    }),
    { seed: 1, numRuns: 400 },
  );
});

Deno.test("a last peg off the target loses, and undo is still on offer", () => {
  const tester = play({ options: { board: ".oo.", target: "0,0" } });
  tester.move([0, 1, 0, 3]);
  assert.deepEqual([tester.status.outcome, tester.status.headline], ["lost", "One peg, off target"]);
  assert.deepEqual(tester.press("u").status, { score: 2 });
});

Deno.test("the game ends when no jump is left, scoring the pegs", () => {
  const tester = play({ options: { board: "oo..o" } });
  tester.move([0, 0, 0, 2]);
  assert.deepEqual(tester.status, {
    score: 2,
    outcome: "lost",
    headline: "No jumps left",
    stats: { Jumps: 1 },
  });
});

Deno.test("a random puzzle has the pegs asked for and can be won", () => {
  for (let pegs = 2; pegs <= 30; pegs++) {
    const { state } = play({ options: { layout: "random", pegs }, seed: `puzzle ${pegs}` });
    assert.equal(pegsOf(state).length, pegs);
    assertSolves(state, judge(state).solution);
  }
});

Deno.test("a seed gives the same puzzle for ever, and another seed another", () => {
  const puzzle = (seed, pegs) => play({ options: { layout: "random", pegs }, seed }).state.rows.join("|");
  assert.equal(puzzle("a", 12), "  ..o  |  ..o  |.o.....|.o.o.oo|.....o.|  .oo  |  .oo  ");
  assert.equal(puzzle("a", 24), "  ooo  |  oo.  |ooo.ooo|oo..ooo|oo....o|  ooo  |  oo.  ");
  assert.notEqual(puzzle("b", 12), puzzle("a", 12));
});

Deno.test("a typed layout and a typed board are refused together, and a typed one beats a saved one", () => {
  const resolve = (typed, saved) => resolveOptions(game.manifest, typed, { window: STANDARD_WINDOW }, saved);
  assert.throws(
    () => resolve({ layout: "german", board: "oo." }),
    /--board cannot be used with the layout "german": leave one out/,
  );
  assert.deepEqual(resolve({ layout: "german" }, { board: "oo.", target: "a1" }), { layout: "german" });
  assert.deepEqual(resolve({ layout: "german", board: "" }, { board: "oo." }), { layout: "german" });
  assert.deepEqual(resolve({ board: "oo." }, { layout: "german" }), { layout: "german", board: "oo." });
});

Deno.test("a run of revision 1 replays as its board was read then, and ranks with new runs", async () => {
  // The first release recorded it, and took the triangle for a square grid.
  const path = new URL("../../fixtures/peg-misread.jsonl", import.meta.url).pathname;
  assert.equal((await ttycade(["verify", path])).code, 0);
  const { options: { board, target }, ranking } = JSON.parse(Deno.readTextFileSync(path).split("\n")[0]);
  const { run, state } = play({ options: { board, target } });
  assert.equal(state.lattice, "triangular");
  assert.deepEqual(run.header.ranking, ranking);
});

Deno.test("a drawn board alone takes a target, and must have a jump", () => {
  assert.equal(play({ options: { board: "oo.o", target: "0,1" } }).state.layout, "custom");
  assert.throws(() => play({ options: { target: "0,3" } }), /--target applies only with --board/);
  assert.throws(() => play({ options: { board: "o.o" } }), /No peg on the board can jump/);
});

Deno.test("the solver bot plays a lost board out", () => {
  const { status } = play({ options: { board: "oo.oo" }, bot: "solver" }).wait(10_000);
  assert.deepEqual([status.outcome, status.score], ["lost", 2]);
});
