import assert from "node:assert/strict";
import { createRandom } from "../../../core/sdk/random.ts";
import { chanceOf, countOf } from "../../../plugins/liars-dice/bids.ts";
import { apply, biddingOf, start, view } from "../../../plugins/liars-dice/rules.ts";
import { SOAK } from "../../support/soak.ts";
import definition from "../../../plugins/liars-dice/mod.ts";

function answerOf(thinking) {
  if (!thinking.next) return thinking;
  for (let step;;) if ((step = thinking.next()).done) return step.value;
}

/** Returns the winning bot. `onBid` sees each bid, with the name and the view of its bot. */
function winnerOf(bots, seed, options, onBid) {
  const [random, mind] = [createRandom(seed), createRandom(`${seed} bots`)];
  const state = start({
    options: { players: bots.map((bot) => ({ name: bot, bot })), dice: 5, wild: true, ...options },
    random,
  });
  while (state.table.winner === undefined) {
    const seat = state.table.turn;
    const seen = view({ state, seat });
    const move = answerOf(definition.bots[bots[seat]]({ state: seen, seat, random: mind }));
    if (move !== "call") onBid?.(bots[seat], move, seen);
    assert.equal(apply({ state, move, seat, random, emit() {} }), undefined);
  }
  return bots[state.table.winner];
}

Deno.test("shark beats odds in well over 60% of two-seat games", () => {
  const games = SOAK ? 1000 : 40;
  const winners = Array.from(
    { length: games },
    (_, game) => winnerOf(game % 2 ? ["shark", "odds"] : ["odds", "shark"], `duel ${game}`),
  );
  assert.ok(winners.filter((bot) => bot === "shark").length > 0.7 * games);
});

Deno.test("at any table bots move legally, honest never bluffs, and shark does", () => {
  const bluffers = new Set();
  for (let game = 0; game < 12; game++) {
    const bots = Array.from(
      { length: 2 + game % 5 },
      (_, seat) => ["honest", "shark", "odds"][(game + seat) % 3],
    );
    winnerOf(bots, `table ${game}`, { dice: 1 + game % 4, wild: game % 3 > 0 }, (bot, bid, seen) => {
      const unlikely = chanceOf(bid, seen.hand, biddingOf(seen)) < 0.5;
      if (unlikely || countOf(seen.hand, bid.face, seen.wild) === 0) bluffers.add(bot);
    });
  }
  assert.deepEqual([bluffers.has("honest"), bluffers.has("shark")], [false, true]);
});
