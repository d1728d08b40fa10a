// `ttycade plugin check .` runs these tests. Time passes only in `wait`, so they take no time at all.
import { assert, assertEqual, assertScreen, play, test } from "ttycade/testing";

test("the basket slides only while a key is held", () => {
  const game = play();
  const start = game.find("┗━").x;
  const moved = game.hold("left").wait(150).release("left").find("┗━").x;
  assert(moved < start, "it should have moved left");
  assertEqual(game.wait(150).find("┗━").x, moved);
});

test("a star in the basket scores", () => {
  const game = play({ bot: "chaser" }).wait(3600);
  assertEqual(game.status.score, 1);
  assertScreen(game, ["★ 1  ♥♥♥"]);
});

test("missing a star with the last life ends the game", () => {
  const game = play({ options: { lives: 1 } }).press("left").wait(30_000);
  assertEqual(game.status.outcome, "lost");
});
