import assert from "node:assert/strict";
import { finish } from "../../../core/base/work/work.ts";
import { simulate } from "../../../core/engine/bots/simulate.ts";
import { toyGame } from "../../support/toy.ts";

const TRIAL = { options: { period: 0 }, bot: "roller", games: 200, maxTicks: 1000, seed: "1" };

Deno.test("the same seed gives the same report", () => {
  const [one, again, other] = ["1", "1", "2"].map((seed) => finish(simulate(toyGame(), { ...TRIAL, seed })));
  assert.deepEqual(one, again);
  assert.notEqual(one.meanScore, other.meanScore);
  assert.deepEqual([one.wins, one.meanMoves, Math.abs(one.meanScore - 10.5) < 0.7], [200, 4, true]);
});

Deno.test("a game that goes on for ever is stopped and counted", () => {
  const report = finish(
    simulate(toyGame({ bots: { idle: () => {} } }), {
      ...TRIAL,
      bot: "idle",
      options: { period: 5 },
      games: 2,
    }),
  );
  assert.deepEqual([report.unfinished, report.wins, report.meanTicks], [2, 0, 1000]);
});

Deno.test("seats rotate, so a first-seat advantage is shared", () => {
  const game = toyGame(
    { status: ({ state }) => ({ score: 0, turn: 0, ...state.over && { outcome: "won", winners: [0] } }) },
    { options: { players: { type: "seats", min: 1, max: 2, default: ["you"] } } },
  );
  const report = finish(
    simulate(game, { ...TRIAL, options: { players: [{ name: "Ada" }] }, against: "random" }),
  );
  assert.deepEqual([report.wins, report.margin.toFixed(4)], [100, "0.0686"]);
});

Deno.test("an opponent is refused where there are no seats, and a bot's illegal move is a fault", () => {
  assert.throws(() => finish(simulate(toyGame(), { ...TRIAL, against: "random" })), /has no opponents/);
  assert.throws(
    () => finish(simulate(toyGame({ bots: { roller: () => "cheat" } }), TRIAL)),
    /the rules refuse: "cheat"/,
  );
});
