import assert from "node:assert/strict";
import { finish } from "../../../core/base/work/work.ts";
import { hint } from "../../../plugins/zombie-dice/hint.ts";
import { review } from "../../../plugins/zombie-dice/review.ts";
import { assets, bank, roll, stop, tableOf } from "./support.ts";

function hintAfter(scores, dice, rules) {
  const state = tableOf(scores, rules);
  if (dice) roll(state, dice);
  return finish(hint({ state, assets }));
}

Deno.test("the hint gives the chance of a bust, and of winning by rolling and by stopping", () => {
  assert.deepEqual(hintAfter([6, 9], "Ys Ys Rb"), {
    move: "roll",
    text: "Bust 61%. Win: roll 14.2%, stop 13.0%. Best to roll.",
  });
});

Deno.test("before the first roll the hint offers no stop", () => {
  assert.equal(hintAfter([0, 0]).text, "Bust 2%. Win: roll 46.5%. Best to roll.");
});

Deno.test("the hint says when it is not exact, and names the leader that it plays against", () => {
  assert.match(
    hintAfter([6, 2, 9], "Ys Ys Rb").text,
    /roll ~14\.2%, stop ~13\.0%\. Not exact: against Cy alone/,
  );
  assert.match(hintAfter([6, 9], "Ys Ys Rb", "column").text, /roll ~.*Not exact\.$/);
});

Deno.test("a lone player's hint counts turns", () => {
  const { move, text } = hintAfter([12], "Ys Ys Rb");
  assert.equal(move, "stop");
  assert.match(text, /^Bust 61%\. Turns after this: roll 0\.\d\d, stop 0\.00\. Best to stop\.$/);
});

Deno.test("the review lists the decisions that cost most, the worst first", () => {
  const state = tableOf([6, 9]);
  roll(state, "Ys Ys Rb");
  stop(state);
  bank(state, 0);
  roll(state, "Gb Gb Gb");
  roll(state, "Gb Rs Rs");
  stop(state);
  const [ada, bob, , worst, next, ...rest] = finish(review({ state, assets }));
  assert.deepEqual([ada, bob], ["Ada chose well in 2 of 3 decisions.", "Bob chose well in 0 of 1 decision."]);
  assert.match(worst, /^Round 1, at 9 to 7: Bob stopped with 0 brains and 0 shotguns\. Rolling wins/);
  assert.equal(
    next,
    "Round 1, at 6 to 9: Ada stopped with 1 brain and 2 shotguns. Rolling wins 14.2%, not 13.0%.",
  );
  assert.deepEqual(rest, []);
});

Deno.test("the review counts turns for a lone player, owns up to estimates, and leaves bots alone", () => {
  const [alone, crowd, bots] = [tableOf([0]), tableOf([0, 0, 0]), tableOf([0])];
  bots.players[0].person = false;
  const [lone, many, none] = [alone, crowd, bots].map((state) => {
    bank(state, 0);
    return finish(review({ state, assets })).at(-1);
  });
  assert.match(lone, /Rolling needs \d\.\d\d more turns on average, not 6\.22\.$/);
  assert.match(many, /not exact/);
  assert.equal(none, "No person had a decision to make.");
});
