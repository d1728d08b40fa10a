import assert from "node:assert/strict";
import { finish } from "../../../core/base/work/work.ts";
import { simulate } from "../../../core/engine/bots/simulate.ts";
import { resolveOptions, STANDARD_WINDOW } from "../../../core/engine/game/options.ts";
import { createRandom } from "../../../core/sdk/random.ts";
import { bots } from "../../../plugins/zombie-dice/bots.ts";
import { loadBuiltin } from "../../support/builtin.ts";
import { assets, bank, facts, roll, tableOf } from "./support.ts";

const { game } = await loadBuiltin("zombie-dice");

function trial(bot, against, games, typed = {}) {
  const options = resolveOptions(game.manifest, typed, { window: STANDARD_WINDOW, player: "Ada" });
  return finish(simulate(game, { options, bot, against, games, maxTicks: 10_000, seed: "test" }));
}

/** How many times in a hundred gambler rolls on. */
function boldness(scores, ...rolls) {
  const state = tableOf(scores);
  for (let seat = 1; seat < scores.length; seat++) bank(state, 0);
  for (const dice of rolls) roll(state, dice);
  const random = createRandom("gambler");
  return Array.from({ length: 100 }, () => bots.gambler({ state, random })).filter((move) => move === "roll")
    .length;
}

Deno.test("the yardsticks stop by their own measure, even where stopping loses", () => {
  const state = tableOf([13, 0]);
  bank(state, 0);
  const choices = () => [bots.nervous({ state }), bots.steady({ state }), finish(bots.greedy({ state }))];
  roll(state, "Gb Gb Gb");
  assert.deepEqual(choices(), ["roll", "roll", "roll"]);
  roll(state, "Rs Gr Gr");
  assert.deepEqual(choices(), ["stop", "roll", "roll"]);
  roll(state, "Gs Gb Gb");
  assert.deepEqual(choices(), ["stop", "stop", "stop"]);
  assert.equal(finish(bots.optimal({ state, assets })), "roll");
});

Deno.test("gambler is bold when behind, careful when ahead, and uncertain in between", () => {
  const [behind, level, ahead] = [[12, 0], [6, 2], [0, 8]].map((scores) =>
    boldness(scores, "Gs Gs Gb", "Gb Gr Gr")
  );
  assert.ok(behind > level && level > ahead && level > 0 && level < 100, `${[behind, level, ahead]}`);
});

Deno.test("gambler neither banks a sure loss nor risks a sure win", () => {
  assert.equal(boldness([15, 9], "Gb Gb Gb", "Gs Gs Gb"), 100);
  assert.equal(boldness([12, 12], "Gb Gr Gr"), 0);
});

Deno.test("optimal's simulated win rate against steady agrees with the reference", () => {
  const { winRate, margin } = trial("optimal", "steady", 6000);
  assert.ok(Math.abs(winRate - facts.optimalWinRateAgainst.steady.alternating) < margin, `${winRate}`);
});

Deno.test("optimal wins more than its share where it is not exact", () => {
  for (const [typed, share] of [[{ rules: "column" }, 1 / 2], [{ players: "a,b,c,d" }, 1 / 4]]) {
    const { winRate, margin } = trial("optimal", "steady", 1500, typed);
    assert.ok(winRate - margin > share, `${winRate}`);
  }
});

Deno.test("every bot finishes games alone and at a full table, under both rules", () => {
  for (const bot of [...Object.keys(game.manifest.bots), "random"]) {
    for (const rules of ["official", "column"]) {
      for (const players of ["you", "a,b,c,d,e,f,g,h"]) {
        assert.equal(trial(bot, undefined, 5, { rules, players }).unfinished, 0);
      }
    }
  }
});
