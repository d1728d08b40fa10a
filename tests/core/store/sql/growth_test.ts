// What players ask for most reads a few rows by an index, however many runs there are.
import assert from "node:assert/strict";
import { HostStore } from "../../../../core/store/sql/host_store.ts";
import { MAX_RANK } from "../../../../core/store/sql/runs/scores.ts";
import { scratchFolder } from "../../../support/cli.ts";
import { listReads } from "../../../support/list_reads.ts";
import { addRuns, GAMES } from "../../../support/many_runs.ts";
import { finish, join, record, testHostStore } from "./support.ts";

testHostStore("the lobby, Today, scores and bests scan no runs, and not all of a player's", async (store) => {
  const { id } = await join(store, "Ada");
  await addRuns(store, id, 400, 40);
  const asked = [];
  const noting = (method) => (...query) => (asked.push(query), store.db[method](...query));
  const reads = await listReads(
    new HostStore({ all: noting("all"), first: noting("first") }),
    id,
    scratchFolder(),
  );
  const indexes = {};
  for (const [name, read] of Object.entries(reads)) {
    asked.length = 0;
    await read();
    const plans = await Promise.all(
      asked.map(([sql, ...values]) => store.db.all(`EXPLAIN QUERY PLAN ${sql}`, ...values)),
    );
    const steps = plans.flat().map(({ detail }) => detail).filter((step) =>
      /^\w+ (runs|run_players|scores)\b/.test(step)
    );
    assert.deepEqual(steps.filter((step) => !step.startsWith("SEARCH") || step.includes("AUTOMATIC")), []);
    indexes[name] = [...new Set(steps.flatMap((step) => /\w+_by_\w+/.exec(step) ?? []))].sort().join();
  }
  assert.deepEqual(indexes, {
    lobby: "bests_by_account,scores_by_day,unsettled_by_account",
    today: "dailies_by_account",
    // It takes only the first of runs_by_account that is finished.
    leaderboard: "runs_by_account,scores_by_rank,unsettled_by_account",
    bests: "bests_by_account,saved_by_account",
  });
  assert.equal((await reads.lobby()).best.length, GAMES.length);
}, { only: "SQLite" });

testHostStore(
  "the day's best is from the day's most played leaderboard, as scores come and go",
  async (store) => {
    const { runs } = await join(store, "Ada");
    const play = (score, day, table) =>
      finish(runs, score, {
        date: `${day}T12:00:00.000Z`,
        ranking: { table, label: "Score", better: "higher" },
      });
    const best = async (day) => (await store.lobby.bestSince(Date.parse(day))).map(({ score }) => score);
    for (const score of [90, 91, 92]) await play(score, "2030-01-30", "small");
    assert.deepEqual([await best("2030-01-30"), await best("2030-01-31")], [[92], []]);
    await play(50, "2030-01-31", "small");
    const large = [await play(7, "2030-01-31", "large"), await play(5, "2030-01-31", "large")];
    await play(93, "2030-01-30", "small");
    await play(94, "2030-01-30", "small");
    assert.deepEqual(await best("2030-01-31"), [7]);
    for (const id of large) await runs.remove(id);
    assert.deepEqual(await best("2030-01-31"), [50]);
    for (const id of large) await runs.restore(id);
    assert.deepEqual(await best("2030-01-31"), [7]);
  },
);

testHostStore("the day's best says how it is scored, and is no loss where only wins count", async (store) => {
  const { runs } = await join(store, "Ada");
  const ranking = { table: "", label: "Time", better: "lower", unit: "time", winsOnly: true };
  await finish(runs, 5, { ttycade: 2, ranking });
  assert.deepEqual(await store.lobby.bestSince(0), []);
  await record(runs, [{ t: 9, move: 1, result: { outcome: "won", score: 9 } }], { ttycade: 2, ranking });
  const [best] = await store.lobby.bestSince(0);
  assert.deepEqual([best.score, best.ranking], [9, ranking]);
});

testHostStore("ranks are counted down to 10,000, and one below that is known to be", async (store) => {
  const { runs } = await join(store, "Ada");
  const id = await finish(runs, 5);
  await store.db.transaction(async (tx) => {
    await tx.run(
      `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${MAX_RANK - 1})
       INSERT INTO runs (id, game, at_table, finished, by_person, summary, bytes) SELECT n, '', 0, 1, 1, '', 0 FROM numbers`,
    );
    await tx.run(
      "INSERT INTO scores SELECT id, leaderboard, outcome, not_won, -9, 0, 0, 0 FROM runs, scores WHERE game = ''",
    );
    await tx.run("UPDATE leaderboards SET lost = ?", MAX_RANK);
  });
  assert.deepEqual(await runs.rank(id), { rank: 10_000, of: 10_000 });
  await finish(runs, 6);
  assert.deepEqual(await runs.rank(id), { rank: 10_000, of: 10_001, beyond: true });
}, { only: "SQLite" });
