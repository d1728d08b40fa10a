import assert from "node:assert/strict";
import { finish } from "../../../core/base/work/work.ts";
import { simulate } from "../../../core/engine/bots/simulate.ts";
import { fixedOptions } from "../../../core/engine/game/levels.ts";
import { soakTest } from "../../support/soak.ts";
import { blocks, play, wellOf } from "./support.ts";

function wins(games, mode, bot, against) {
  const options = fixedOptions(blocks.manifest, { mode });
  return finish(simulate(blocks, { options, bot, against, games, maxTicks: 100_000, seed: "0" })).wins;
}

Deno.test("stacker finishes a marathon, mostly with quads, and its run replays", () => {
  const game = play({ bot: "stacker" }).playOut(100_000);
  assert.equal(game.status.outcome, "won");
  assert.ok(game.status.stats.Quads > 19);
  assert.deepEqual(game.replayed().status, game.status);
});

Deno.test("in a live duel each level keeps the pace that it promises", () => {
  for (const [bot, pace] of [["novice", 0.55], ["regular", 1], ["stacker", 2.5]]) {
    const { pieces } = wellOf(play({ options: { mode: "versus", players: `you,${bot}` } }).wait(23_000), 1);
    assert.ok(Math.abs(pieces / 20 / pace - 1) < 0.2, `${bot} placed ${pieces}`);
  }
});

soakTest("stacker finishes 100 of 100 marathons, and each level beats the one below", () => {
  assert.equal(wins(100, "marathon", "stacker"), 100);
  assert.ok(wins(10, "versus", "stacker", "regular") >= 9);
  assert.ok(wins(10, "versus", "regular", "novice") >= 9);
});
