import assert from "node:assert/strict";
import { finish } from "../../../core/base/work/work.ts";
import { replayRun } from "../../../core/engine/run/replay.ts";
import { attackFor } from "../../../plugins/blocks/scoring.ts";
import { hostOf } from "../../core/server/tables/support.ts";
import { arrange, blocks, clearLines, play, VERSUS, wellOf } from "./support.ts";

const duel = () => play({ options: VERSUS }).wait(3000);

Deno.test("nobody moves during the countdown, but a key that is held through it acts at once", () => {
  const game = play({ options: VERSUS }).press("space").hold("a").wait(2990);
  assert.equal(game.run.moves, 0);
  assert.deepEqual(game.wait(45).state.wells.map(({ piece }) => piece.x), [3, 4]);
});

Deno.test("both seats get the same pieces, however far one is ahead", () => {
  const game = duel();
  const [ada, bob] = [0, 1].map((seat) =>
    Array.from({ length: 30 }, () => {
      arrange(game, { rows: [] }, seat).move("drop", seat);
      return wellOf(game, seat).piece.kind;
    })
  );
  assert.deepEqual(ada, bob);
});

Deno.test("a clear sends the usual number of lines", () => {
  const attack = (lines, more) =>
    attackFor({ rows: Array(lines), spin: "none", combo: 0, backToBack: false, allClear: false, ...more });
  assert.deepEqual([1, 2, 3, 4].map((lines) => attack(lines)), [0, 1, 2, 4]);
  assert.deepEqual([0, 1, 2, 3].map((lines) => attack(lines, { spin: "full" })), [0, 2, 4, 6]);
  assert.deepEqual([1, 2, 4, 30].map((combo) => attack(1, { combo })), [0, 1, 2, 5]);
  assert.deepEqual([attack(4, { backToBack: true }), attack(2, { allClear: true })], [5, 11]);
});

Deno.test("garbage waits for a piece that clears nothing, and an attack's lines share one gap", () => {
  const game = clearLines(clearLines(duel(), 4), 1, 1);
  assert.deepEqual(wellOf(game, 1).incoming, [4]);
  const { rows, incoming } = wellOf(game.press("enter"), 1);
  assert.deepEqual([incoming, new Set(rows.slice(0, 4)).size], [[], 1]);
  assert.match(rows[0], /^G*\.G*$/);
  assert.notEqual(rows[4], rows[0]);
});

Deno.test("an attack first cancels what waits, and at most eight lines rise at once", () => {
  const game = clearLines(arrange(duel(), { incoming: [1, 2] }), 4);
  assert.deepEqual(game.state.wells.map(({ incoming }) => incoming), [[], [1]]);
  assert.deepEqual(wellOf(arrange(game, { incoming: [6, 5] }).press("space")).incoming, [3]);
});

Deno.test("whoever tops out loses; when time is up, whoever sent more wins", () => {
  const game = clearLines(duel(), 4).press(...Array(15).fill("space"));
  assert.deepEqual(game.status.seats, [{ score: 4, place: 2 }, { score: 0, place: 1 }]);
  const timedOut = (game) => game.setState({ ...game.state, startsAt: 3050 - 600_000 }).wait(50).status;
  assert.deepEqual(timedOut(clearLines(duel(), 2, 1)).winners, [1]);
  assert.equal(timedOut(duel()).outcome, "draw");
});

Deno.test("versus plays at a host's table, each with their own well on the left", async () => {
  await using host = await hostOf(blocks);
  const ada = host.visit("Ada", "open blocks --mode versus");
  const bob = host.visit("Bob", `join ${await ada.code()}`);
  await Promise.all([ada.sees(/Ada +Bob/), bob.sees(/Bob +Ada/)]);
  await bob.until("the end", () => (bob.type(" "), /Ada wins/.test(bob.text)));
  await ada.sees(/Your rating +1\d\d\d \(\+\d+\)/);
  const [{ id }] = await host.json("Ada", "runs");
  assert.deepEqual(finish(replayRun(blocks, await host.store.tableRuns([]).read(id))).status.winners, [0]);
});
