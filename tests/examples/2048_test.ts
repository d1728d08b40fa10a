import assert from "node:assert/strict";
import { localGame } from "../../core/engine/game/local_game.ts";
import { RulesTester } from "../support/builtin.ts";
import definition from "../../examples/2048/mod.ts";
import manifest from "../../examples/2048/plugin.json" with { type: "json" };
import { assertConforms } from "../core/authoring/author_checks.ts";
import { ROOT } from "../core/catalog/plugin_fixture.ts";
import { soakTest } from "../support/soak.ts";

const game = localGame(manifest, definition, {});

soakTest("2048 passes plugin check, its own tests included", () => assertConforms(`${ROOT}examples/2048`));

Deno.test("2048 shows every tile in order, at any size and in ASCII", () => {
  for (const [width, height] of [[39, 11], [39, 30], [80, 23], [200, 59]]) {
    for (const look of [{}, { colors: 0 }, { ascii: true }]) {
      const play = new RulesTester(game, { size: { width, height }, look });
      for (let round = 0; round < 30; round++) play.press("left", "down", "right", "down");
      const board = play.wait(1000).screen().filter((line) => !line.includes("Score")).join("\n");
      assert.deepEqual(board.match(/\d+/g).map(Number), play.state.tiles.filter(Boolean));
    }
  }
});

Deno.test("2048 in line mode offers the legal moves and reads out the board", () => {
  const tester = new RulesTester(game);
  tester.setState({ ...tester.state, tiles: [1024, 2, ...Array(14).fill(0)] });
  assert.deepEqual(tester.moves().map(({ name }) => name), ["right", "down"]);
  const empty = "    .    .    .    .";
  assert.deepEqual(tester.describe().text.split("\n"), [
    " 1024    2    .    .",
    empty,
    empty,
    empty,
    "Score 0",
  ]);
});
