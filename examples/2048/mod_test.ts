import { assert, assertEqual, assertScreen, play, test } from "ttycade/testing";
import { plan } from "./mod.ts";

function slideLeft(row: number[]): number[] {
  const after = [0, 0, 0, 0];
  for (const { to, value } of plan(row, "left")) after[to] += value;
  return after;
}

test("tiles close up, and equal ones merge once, from the far side", () => {
  assertEqual(slideLeft([0, 2, 0, 4]), [2, 4, 0, 0]);
  assertEqual(slideLeft([2, 2, 2, 0]), [4, 2, 0, 0]);
  assertEqual(slideLeft([2, 2, 2, 2]), [4, 4, 0, 0]);
  assertEqual(slideLeft([2, 2, 4, 8]), [4, 4, 8, 0]);
});

test("the score is shown above the board", () => {
  const game = play().press("left", "down", "right", "down", "left").wait(500);
  assert(game.status.score > 0, "these moves should merge some tiles");
  assertScreen(game, [`Score ${game.status.score}`]);
});

test("undo cannot re-roll the new tile", () => {
  assertEqual(play().press("left", "u", "left").state, play().press("left").state);
});

test("the game is won at the goal, and lost when the board locks up", () => {
  for (const [goal, outcome] of [[64, "won"], [8192, "lost"]] as const) {
    const game = play({ options: { goal } });
    while (!game.status.outcome) game.press("left", "down", "right", "down", "up");
    assertEqual(game.status.outcome, outcome);
  }
});
