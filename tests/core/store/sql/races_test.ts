// Several processes at once. PostgreSQL runs their transactions side by side.
import assert from "node:assert/strict";
import { HostStore } from "../../../../core/store/sql/host_store.ts";
import { ending, header, moves, unexpected } from "../support.ts";
import { finish, join, record, tableHeader, testHostStore } from "./support.ts";

const TABLE = { code: "ABCD", game: "walk", seats: [], inviting: true, details: {} };

/** A test with four stores, and with `each`, which does something with all of them at once. */
function testRace(name, body) {
  testHostStore(name, async (store, place) => {
    const stores = [store, await place.open(), await place.open(), await place.open()];
    // With a connection ready, they all start together.
    await Promise.all(stores.map(({ accounts }) => accounts.revision()));
    await body(stores, (work) => Promise.all(stores.map(work)), place);
  });
}

const worked = (promise) => promise.then(() => 1, () => 0);
const sum = (numbers) => numbers.reduce((a, b) => a + b);

testHostStore("an empty database is migrated once, and has one secret", async (_, { create }) => {
  const url = await create();
  const stores = await Promise.all([1, 2, 3].map(() => HostStore.open(url)));
  const secrets = await Promise.all(stores.map((store, at) => store.secret("key", () => String(at))));
  assert.equal(new Set(secrets).size, 1);
  assert.deepEqual(await stores[0].db.all("SELECT * FROM schema_versions"), [{ version: 1 }]);
  await Promise.all(stores.map((store) => store.close()));
}, { only: "PostgreSQL" });

testRace(
  "a key makes one account, a name goes to one, a code links one, and no setting is lost",
  async ([store], each) => {
    const adas = await each((store) => join(store, "Ada"));
    assert.deepEqual([new Set(adas.map(({ id }) => id)).size, (await store.accounts.list()).length], [1, 1]);
    const others = await each((store, at) => join(store, `Other${"abcd"[at]}`));
    const renamed = await each(({ accounts }, at) =>
      accounts.rename(others[at].id, "Bob").then(() => "", String)
    );
    assert.deepEqual(renamed.map((text) => /is taken/.test(text)).sort(), [false, true, true, true]);
    const code = await store.credentials.newLinkCode(adas[0].id);
    assert.equal(
      sum(await each(({ credentials }, at) => worked(credentials.link(code, { key: `new ${at}` })))),
      1,
    );
    await each((store, at) => store.settingsOf(adas[0].id).save(["options", `game${at}`, "size"], "3"));
    assert.equal(Object.keys((await store.settingsOf(adas[0].id).load()).settings.options).length, 4);
  },
);

testRace(
  "totals, bytes and the order of runs stay exact, and one daily attempt counts",
  async ([store], each) => {
    const { id, runs } = await join(store, "Ada");
    await each((store) => Promise.all([1, 2, 3].map((score) => finish(store.runsOf(id), score))));
    assert.equal((await runs.leaderboards())[0].count, 12);
    await each((store) => finish(store.runsOf(id), 1, { daily: "2030-01-31" }));
    const dailies = await runs.list({ daily: "2030-01-31" });
    assert.deepEqual(dailies.map(({ marks }) => marks.join()).sort(), [
      "",
      "practice",
      "practice",
      "practice",
    ]);
    const totals = await store.db.first(
      "SELECT sum(bytes) AS bytes, count(DISTINCT played) AS places FROM runs JOIN run_players ON run = id",
    );
    assert.deepEqual({ ...totals }, { bytes: (await store.accounts.get(id)).storedBytes, places: 16 });
  },
);

testRace("a result that comes as its player is banned is on no leaderboard", async ([store, admin]) => {
  for (let round = 0; round < 8; round++) {
    const { id, runs } = await join(store, `Ada${round}`);
    const writer = runs.create(header(), unexpected, moves(1));
    await writer.flush();
    writer.append(ending(1));
    const delay = new Promise((resolve) => setTimeout(resolve, round));
    await Promise.all([writer.close(), delay.then(() => admin.accounts.setBanned(id, true))]);
    assert.deepEqual(await runs.leaderboards(), []);
  }
});

testRace("each result is rated once, and none is lost", async ([store], each) => {
  const { id } = await join(store, "Ada");
  const runs = await each((store) => record(store.tableRuns([id]), [ending(1)], tableHeader("Ada")));
  const update = ([before]) => [{ mu: (before?.mu ?? 0) + 1, sigma: 1 }];
  await each(({ ratings }, at) =>
    Promise.all(runs.map((_, next) => ratings.rate(runs[(at + next) % 4], "walk", [id], update)))
  );
  const [{ mu, games }] = await store.ratings.top("walk", 1);
  assert.deepEqual([mu, games], [4, 4]);
});

testRace("one takes a run, one a table, and one opens the quick game", async ([store], each) => {
  const ada = await join(store, "Ada");
  const run = await record(ada.runs, moves(1));
  assert.equal(sum(await each((store) => worked(store.runsOf(ada.id).reopen(run, unexpected)))), 1);
  const added = await each(({ tables }, at) => tables.add({ ...TABLE, code: `C${at}` }, "first", () => true));
  assert.equal(sum(added), 1);
  const code = `C${added.indexOf(true)}`;
  await store.tables.release(code, "first");
  assert.equal((await each(({ tables }, at) => tables.take(code, `holder ${at}`))).filter(Boolean).length, 1);
});

testRace(
  "whoever has lost a table can change neither it nor its run, nor begin another",
  async ([old, next]) => {
    const { id, runs } = await join(old, "Ada");
    const table = { ...TABLE, seats: [id] };
    await old.tables.add(table, "old", undefined);
    const begin = () =>
      old.tableRuns([id], { code: "ABCD", holder: "old" }).create(header(), () => {}, moves(1));
    const writer = begin();
    await writer.committed();
    assert.equal(await next.tables.take("ABCD", "next"), undefined);

    // As when a lease has lapsed.
    await next.db.run("UPDATE game_tables SET node = NULL");
    assert.equal((await next.tables.take("ABCD", "next")).run, writer.id);
    writer.append(moves(2)[1]);
    for (const stale of [writer, begin()]) await assert.rejects(stale.committed(), /resumed in another/);
    assert.equal(await old.tables.save({ ...table, details: "stale" }, "old", true), false);
    await old.tables.release("ABCD", "old");
    await old.tables.remove("ABCD", "old");
    const { node, details } = await next.tables.get("ABCD");
    assert.deepEqual([node, details, await runs.count()], [next.node, {}, 1]);
    assert.deepEqual((await next.tableRuns([]).read(writer.id)).entries, moves(1));
  },
);
