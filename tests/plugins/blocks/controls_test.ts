import assert from "node:assert/strict";
import { arrange, play, VERSUS, wellOf } from "./support.ts";

function tap(game, keys, times, interval) {
  for (let count = 0; count < times; count++) game.press(...keys).wait(interval);
  return game;
}

Deno.test("a drop key that the keyboard repeats drops no more pieces until it is let go", () => {
  for (const interval of [0, 30, 90]) {
    const game = tap(play(), ["space"], 20, interval);
    assert.equal(wellOf(game).pieces, 1);
    assert.equal(wellOf(game.wait(100).press("space")).pieces, 2);
  }
});

Deno.test("fast play loses no drop, even if a network delivers its keys together", () => {
  assert.equal(wellOf(tap(play(), ["space"], 5, 100)).pieces, 5);
  assert.equal(wellOf(tap(play(), ["left", "space"], 5, 0)).pieces, 5);
});

Deno.test("a drop that comes just too late for a piece spares the next", () => {
  const game = arrange(play().press("left"), { piece: ["O", 4, 1] }).press("down").wait(550);
  assert.equal(wellOf(game).pieces, 1);
  assert.equal(wellOf(game.press("space")).pieces, 1);
});

Deno.test("one player's drop does not hold up the other's", () => {
  const game = play({ options: VERSUS }).wait(3000).press("space", "enter");
  assert.deepEqual(game.state.wells.map(({ pieces }) => pieces), [1, 1]);
});
