import assert from "node:assert/strict";
import { liveMatch } from "../../support/live.ts";
import { stateOf, toyGame } from "../../support/toy.ts";

const settle = () => new Promise((resolve) => setTimeout(resolve));

/** A game with ten ticks a second, whose log is stored only when the test says so. */
function realTime() {
  const commit = Promise.withResolvers();
  const log = { retrying: false, append() {}, flush() {}, close() {}, committed: () => commit.promise };
  const live = liveMatch(toyGame(), { period: "100" }, {}, { log });
  async function pass(time) {
    for (; time > 0; time -= 50) {
      live.clock.pass(50);
      await settle();
    }
  }
  return { ...live, log, pass, store: () => (log.retrying = false, commit.resolve(), settle()) };
}

Deno.test("real time does not wait for saving that is merely slow", async () => {
  const { run, match, pass } = realTime();
  await pass(3000);
  assert.deepEqual([run.ticks, match.savingNotice], [30, undefined]);
});

Deno.test("real time stands still while saving is stuck, takes no keys, and then goes on where it was", async () => {
  const { run, match, log, pass, press, store } = realTime();
  await pass(500);
  log.retrying = true;
  await pass(2000);
  press("space");
  assert.deepEqual([run.ticks, match.awaitsSaving], [6, true]);
  await store();
  await pass(300);
  assert.deepEqual([run.ticks, run.now, match.savingNotice], [9, 900, undefined]);
  assert.equal(stateOf(run).total, 0);
});

Deno.test("a real-time match closes while saving is stuck", async () => {
  const { match, log, pass } = realTime();
  log.retrying = true;
  await pass(500);
  await match.close();
  assert.equal(match.failure, undefined);
});
