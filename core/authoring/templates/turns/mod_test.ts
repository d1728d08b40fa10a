// `ttycade plugin check .` runs these tests. Each game has a fixed seed, so it starts the same every time.
import { assertEqual, assertScreen, play, test } from "ttycade/testing";

test("a switch flips a cross of lights", () => {
  const game = play<{ lights: boolean[][] }>({ options: { side: 3 } });
  const before = game.state.lights;
  const flipped = game.press("space").state.lights.map((row, y) => row.map((lit, x) => lit !== before[y][x]));
  assertEqual(flipped, [[false, true, false], [true, true, true], [false, true, false]]);
  assertScreen(game, ["Moves 1"]);
});

test("a click switches the light under the pointer", () => {
  const game = play();
  assertEqual(game.click(game.find("╔")).state, play().press("space").state);
});

test("undo takes a move back", () => {
  assertEqual(play().press("left", "space", "u").screen(), play().press("left").screen());
});
