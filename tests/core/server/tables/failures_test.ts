// What becomes of a table, and of its run, when its game fails.
import assert from "node:assert/strict";
import { Failure } from "../../../../core/base/errors.ts";
import { ManualClock } from "../../../../core/base/time/manual_clock.ts";
import { Background } from "../../../../core/base/work/background.ts";
import { finish } from "../../../../core/base/work/work.ts";
import { replayRun } from "../../../../core/engine/run/replay.ts";
import { SandboxEnded } from "../../../../core/sandbox/host/sandbox_ended.ts";
import { TableCleanup } from "../../../../core/server/tables/cleanup.ts";
import { duelGame } from "../../../support/duel.ts";
import { until } from "../../../support/host.ts";
import { hostOf } from "./support.ts";

/** A table with one move made, whose game throws `fault.error` at each move while that is set. */
async function tableWith(fault) {
  const game = duelGame({
    apply({ state, move }) {
      fault.tries = (fault.tries ?? 0) + 1;
      if (fault.error) throw fault.error;
      state.turn = 1 - state.turn;
      if (move === "end") state.winner = 0;
    },
  });
  const host = await hostOf(game);
  const table = await host.pair();
  const stored = async () => (await host.json("Ada", "runs"))[0];
  const replayed = async () =>
    finish(replayRun(game, await host.store.tableRuns([]).read((await stored()).id)));
  table.ada.type(" ");
  await until("the move", async () => (await stored()).moves === 1);
  return Object.assign(host, table, { stored, replayed });
}

Deno.test("a table outlives its game's process, and a package that cannot be loaded yet", async () => {
  const fault = {};
  await using host = await tableWith(fault);
  const { ada, bob, code, host: { arcade: { catalog }, tables } } = host;
  fault.error = new SandboxEnded("the sandbox crashed: its process was ended");
  bob.type(" ");
  assert.deepEqual(await Promise.all([ada.exit, bob.exit]), [1, 1]);
  await until("the table to close", () => tables.count === 0);

  const { loadFor } = catalog;
  catalog.loadFor = () => Promise.reject(new Failure("The package is missing."));
  assert.match((await host.run("Bob", `join ${code} --plain`)).text, /package is missing/);

  [fault.error, catalog.loadFor] = [undefined, loadFor];
  const again = host.visit("Bob", `join ${code}`);
  await again.sees("Seat 1");
  again.type("e");
  await again.sees("Your rating");
  assert.equal((await host.replayed()).moves, 2);
});

Deno.test("a run that cannot be replayed gets no result, is tried ever less often, and ends once it can", async () => {
  const fault = {};
  await using host = await tableWith(fault);
  fault.error = new Error("Out of dice");
  host.bob.type(" ");
  const { id } = await host.stored();
  await until(
    "the log",
    () => host.events.some(({ message }) => message?.includes(`admin remove-run ${id}`)),
  );
  assert.deepEqual([(await host.stored()).finished, await host.json("Cy", "tables")], [false, []]);
  await until("the run to be free", async () => (await host.store.tables.strandedRuns()).length === 1);

  const clock = new ManualClock();
  const background = Object.assign(new Background(clock), { run: async (work) => finish(await work) });
  const arcade = { ...host.host.arcade, background };
  const cleanup = new TableCleanup({ store: host.store, arcade, onError() {} });
  const triedAt = [];
  for (let minute = 0; minute < 15; minute++, clock.pass(60_000)) {
    fault.tries = 0;
    await cleanup.endStrandedRuns();
    if (fault.tries > 0) triedAt.push(minute);
  }
  assert.deepEqual(triedAt, [0, 1, 3, 7]);
  fault.error = undefined;
  await cleanup.endStrandedRuns();
  assert.ok((await host.replayed()).over);
});
