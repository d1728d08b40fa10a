import assert from "node:assert/strict";
import { alter, headOf, play, positionOf, STEP } from "./support.ts";

function finished(seed, options, bot = "chainer") {
  const tester = play({ seed: `${seed}`, options, bot });
  tester.playOut(100_000);
  return tester;
}

function botIn(rows, triple) {
  return alter(play({ bot: "chainer" }), (state) => {
    Object.assign(state, positionOf(rows), { timer: { since: 0, steps: 0 } });
    state.tally.triple = triple;
  });
}

function untilItEats(tester) {
  while (tester.status.score === 0 && !tester.run.over) tester.wait(STEP / 2);
  return tester;
}

Deno.test("the chainer earns an S on the standard board, by length and by score", () => {
  const { score, stats } = finished(0, {}).status;
  assert.ok(stats.Length > 592 && score > 1_578_100 && stats["Max chain"] > 80, JSON.stringify(stats));
});

Deno.test("the chainer fills most of a small board and ends its games, with either kind of turn", () => {
  for (const turns of ["instant", "steady"]) {
    for (const [size, area] of [["6x4", 24], ["7x5", 35], ["17x8", 136]]) {
      const total = [0, 1, 2, 3, 4, 5].reduce(
        (sum, seed) => sum + finished(seed, { size, turns }).status.stats.Length,
        0,
      );
      assert.ok(total / 6 > 0.75 * area, `${size} ${turns}: ${total / 6}`);
    }
  }
});

Deno.test("the chainer passes nearer items to finish its triple", () => {
  const rows = ["..........", "..........", ">>@.L...D.", "..........", ".........."];
  const tester = untilItEats(botIn(rows, { polarity: "dark", count: 2 }));
  assert.deepEqual([headOf(tester), tester.status.score], [[9, 3], 110]);
});

Deno.test("the chainer starts no triple in a colour that cannot finish it", () => {
  const rows = ["........D.", "..........", ">>@.L...D.", "....L.....", "........D."];
  assert.equal(untilItEats(botIn(rows, { polarity: "light", count: 0 })).state.tally.triple.polarity, "dark");
});

Deno.test("the chainer keeps out of a dead end, even for the nearest item", () => {
  const pocket = ["L.@.......", ">>^.......", "^<<<<<<...", ".........L", ".........."];
  assert.deepEqual(headOf(untilItEats(botIn(pocket, { polarity: "light", count: 1 }))), [10, 4]);
});

Deno.test("the chainer's turns keep the game's pace", () => {
  const tester = play({ bot: "chainer" }).wait(20_000);
  const { moves } = tester.run;
  let steps = 0;
  for (let time = 0; time < 100 * STEP; time += STEP / 4) {
    const { head } = tester.state;
    if (tester.wait(STEP / 4).state.head !== head) steps++;
  }
  assert.ok(tester.run.moves > moves + 10 && (steps === 100 || steps === 101), `${steps}`);
});

Deno.test("the random bot plays to an end", () => {
  for (const turns of ["instant", "steady"]) {
    assert.equal(finished(0, { turns }, "random").status.outcome, "lost");
  }
});
