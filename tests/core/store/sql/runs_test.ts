import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { DAY } from "../../../../core/base/time/days.ts";
import { placingsOf } from "../../../../core/arcade/standings.ts";
import { HostStore } from "../../../../core/store/sql/host_store.ts";
import { LobbyRecords } from "../../../../core/store/sql/lobby.ts";
import { ending, header, moves, unexpected } from "../support.ts";
import { finish, join, record, tableHeader, testHostStore } from "./support.ts";

testHostStore(
  "an unfinished run is its player's alone, and a finished one is anyone's to read",
  async (store) => {
    const [ada, bob] = [await join(store, "Ada"), await join(store, "Bob")];
    const [open, done] = [await record(ada.runs, moves(2)), await finish(ada.runs, 1)];
    for (const method of ["read", "export", "reopen"]) {
      await assert.rejects(
        bob.runs[method](open),
        /another player's/,
      );
    }
    await assert.rejects(bob.runs.reopen(done), /another player's/);
    assert.deepEqual([
      await bob.runs.list(),
      await bob.runs.count({ id: open }),
      await bob.runs.latestUnfinished(),
    ], [[], 0, undefined]);
    assert.deepEqual((await ada.runs.read(open)).entries, moves(2));
    assert.equal((await bob.runs.export(done)).header.seed, "seed");
    assert.deepEqual((await ada.runs.list()).map((run) => run.marks), [[], []]);
  },
);

testHostStore(
  "a run that is exported in mid-game is ranked with those whose seed was known",
  async (store) => {
    const { runs } = await join(store, "Ada");
    const writer = runs.create(header(), unexpected, moves(1));
    await writer.flush();
    await runs.export(writer.id);
    writer.append(ending(9));
    await writer.close();
    const [{ assisted, runs: [{ marks }] }] = await runs.leaderboards();
    assert.deepEqual([assisted, marks], [true, ["seed"]]);
  },
);

testHostStore(
  "a daily run is secret until its day is over, and marked if it goes on after that",
  async (store, { time }) => {
    const { runs } = await join(store, "Ada");
    const daily = { daily: "2030-01-31" };
    const [done, open] = [
      await finish(runs, 1, daily),
      await record(runs, moves(1), { ...daily, game: "hop" }),
    ];
    const resume = async () => {
      await (await runs.reopen(open, unexpected)).writer.close();
      return (await runs.list({ id: open }))[0].marks;
    };
    for (const id of [done, open]) {
      for (const method of ["read", "export"]) await assert.rejects(runs[method](id), /until midnight/);
    }
    assert.deepEqual(await resume(), []);
    time.now += DAY / 2;
    await runs.read(done);
    assert.deepEqual(await resume(), ["seed"]);
  },
);

testHostStore(
  "a table's run is stored before any move, is all its players', and is secret until it ends",
  async (store) => {
    const [ada, bob, guest] = [
      await join(store, "Ada"),
      await join(store, "Bob"),
      await store.accounts.addGuest(),
    ];
    const table = store.tableRuns([ada.id, bob.id, guest.id]);
    const id = await record(table, [], tableHeader("Old", "Bob", "Guest"));
    for (const { runs } of [ada, bob]) {
      assert.deepEqual([await runs.count({ id }), await runs.latestUnfinished()], [1, undefined]);
      for (const method of ["read", "export", "reopen"]) await assert.rejects(runs[method](id), /a table's/);
    }
    const update = (before) => before.map((rating) => ({ mu: (rating?.mu ?? 25) + 1, sigma: 8 }));
    const rate = () => store.ratings.rate(id, "walk", [ada.id, guest.id], update);
    assert.equal(await rate(), undefined);

    const { writer } = await table.reopen(id, unexpected);
    const seats = [1, 2, 3].map((place) => ({ score: 9 - place, place }));
    writer.append({ t: 5, result: { outcome: "won", score: 8, winners: [0], seats } });
    await writer.close();
    await bob.runs.read(id);
    for (const changes of await Promise.all([rate(), rate()])) assert.equal(changes.get(ada.id).after.mu, 26);
    const ratings = (await store.ratings.top("walk", 9)).map((rating) => ({ ...rating }));
    assert.deepEqual(ratings, [{ account: ada.id, name: "Ada", mu: 26, sigma: 8, games: 1 }]);

    const lines = async () => placingsOf((await bob.runs.leaderboards())[0].runs).map(({ name }) => name);
    assert.deepEqual(await lines(), ["Ada", "Bob"]);
    await store.accounts.setBanned(ada.id, true);
    assert.deepEqual(await lines(), ["Bob"]);
    const [{ player, score }] = await new LobbyRecords(store.db).bestSince(0);
    assert.deepEqual([player, score], ["Bob", 7]);
    await store.accounts.remove(ada.id);
    assert.deepEqual(await lines(), ["Bob"]);
  },
);

testHostStore(
  "a name that is typed for a seat does not pass for that player on a leaderboard",
  async (store) => {
    const { runs } = await join(store, "Ada");
    await finish(runs, 1, tableHeader("Bob", "Ada"));
    assert.deepEqual(placingsOf((await runs.leaderboards())[0].runs).map(({ name }) => name), [
      "Bob (with Ada)",
      "Ada",
    ]);
  },
);

testHostStore(
  "another process's write is waited for without stopping this thread",
  async (store, { path }) => {
    const { runs } = await join(store, "Ada");
    const other = new DatabaseSync(path);
    other.exec("BEGIN IMMEDIATE");
    setTimeout(() => (other.exec("ROLLBACK"), other.close()), 30);
    assert.deepEqual((await runs.read(await record(runs, moves(1)))).entries, moves(1));
  },
  { only: "SQLite" },
);

testHostStore(
  "a full account is refused in words, others play on, and a removed run frees its room",
  async (store) => {
    const [ada, bob] = [await join(store, "Ada"), await join(store, "Bob")];
    const large = await record(ada.runs, [{ t: 0, move: "x".repeat(1700) }]);
    const failures = [];
    const refused = ada.runs.create(header(), (message) => failures.push(message), moves(1));
    await Promise.all([refused.close(), finish(bob.runs, 1)]);
    assert.match(failures.join(), /limit of 2 KiB/);
    assert.deepEqual([refused.saved, await ada.runs.count(), await bob.runs.count()], [false, 1, 1]);
    await store.removeRun(large);
    assert.equal((await store.accounts.get(ada.id)).storedBytes, 0);
    await finish(ada.runs, 1);
  },
  { maxStoredBytes: 2048 },
);

testHostStore("a limit of several GiB is named rightly", async (store) => {
  const { id } = await join(store, "Ada");
  await store.db.run("UPDATE accounts SET stored_bytes = ?", 2 ** 32);
  await assert.rejects(store.accounts.requireRoom(id), /limit of 4096 MiB/);
}, { maxStoredBytes: 2 ** 32 });

testHostStore(
  "a new host frees the runs of the last, whose writers can then add nothing",
  async (old, { path }) => {
    const ada = await join(old, "Ada");
    const failures = [];
    const stale = ada.runs.create(header(), (message) => failures.push(message), moves(1));
    await stale.flush();
    const host = await HostStore.open(path, { serving: true });
    const { writer } = await host.runsOf(ada.id).reopen(stale.id, unexpected);
    stale.append({ t: 99, move: "fork" });
    await stale.close();
    writer.append(moves(2)[1]);
    await host.close();
    assert.deepEqual([failures.length, stale.saved], [1, false]);
    assert.deepEqual((await ada.runs.read(stale.id)).entries, moves(2));
  },
  { only: "SQLite" },
);

testHostStore("of two attempts at a daily game that were begun at once, one is practice", async (store) => {
  const [ada, bob] = [await join(store, "Ada"), await join(store, "Bob")];
  const daily = { daily: "2030-01-31" };
  await finish(bob.runs, 1, daily);
  await Promise.all([finish(ada.runs, 2, daily), finish(ada.runs, 3, daily)]);
  assert.deepEqual((await ada.runs.list()).map(({ marks }) => marks).sort(), [[], ["practice"]]);
});

testHostStore(
  "only its player deletes a run, which is gone for good after 30 days",
  async (store, { time }) => {
    const [ada, bob] = [await join(store, "Ada"), await join(store, "Bob")];
    const [old, recent, last] = [
      await finish(ada.runs, 1),
      await finish(ada.runs, 2),
      await finish(ada.runs, 3),
    ];
    const shared = await record(store.tableRuns([ada.id, bob.id]), [ending(1)], tableHeader("Ada", "Bob"));
    await assert.rejects(bob.runs.remove(old), /another player's/);
    await assert.rejects(ada.runs.remove(shared), /a table's/);
    for (const id of [old, recent, last]) {
      await ada.runs.remove(id);
      time.now += 16 * DAY;
    }
    await assert.rejects(bob.runs.restore(last), /no deleted run/);
    assert.deepEqual((await ada.runs.list({ deleted: true })).map(({ id }) => id), [last, recent]);
  },
);

testHostStore("a first attempt at a daily that goes on after practice is ranked apart", async (store) => {
  const [{ runs }, bob] = [await join(store, "Ada"), await join(store, "Bob")];
  const daily = { daily: "2030-01-31" };
  const playing = runs.create(header(daily), unexpected, moves(1));
  await playing.flush();
  const deleted = await record(runs, moves(1), { ...daily, game: "deleted" });
  await runs.remove(deleted);
  const done = await finish(runs, 1, { ...daily, game: "done" });
  const other = await record(runs, moves(1), { ...daily, game: "other" });
  await record(bob.runs, moves(1), daily);
  for (const game of [header().game, "deleted", "done"]) await record(runs, moves(1), { ...daily, game });

  playing.append(ending(9));
  await playing.close();
  await runs.restore(deleted);
  const marks = await Promise.all(
    [playing.id, deleted, done, other].map(async (id) => (await runs.list({ id }))[0].marks),
  );
  assert.deepEqual([...marks, (await bob.runs.list())[0].marks], [["seed"], ["seed"], [], [], []]);
});
