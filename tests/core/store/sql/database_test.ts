import assert from "node:assert/strict";
import { BACKED_UP } from "../../../../core/store/sql/backup/rows.ts";
import { HostStore } from "../../../../core/store/sql/host_store.ts";
import { locateDatabase } from "../../../../core/store/sql/location.ts";
import { migrate, MIGRATIONS } from "../../../../core/store/sql/schema.ts";
import { freePort } from "../../../support/postgres.ts";
import { testInFolder } from "../support.ts";
import { finish, join, testHostStore } from "./support.ts";

testHostStore("the file is private, and serves one host", async (_, { path }) => {
  for (const ending of ["", "-wal", "-shm"]) assert.equal(Deno.statSync(path + ending).mode & 0o777, 0o600);
  await assert.rejects(HostStore.open(path, { serving: true }), /A host is using/);
}, { serving: true, only: "SQLite" });

testHostStore("a wrong password or name is refused, without a word of the URL", async (_, { path }) => {
  const wrongs = [
    [path.replace(/[^:]+@/, "hunter3@"), /it refused the password/],
    [path.replace(/\w+\?/, "hunter3?"), /no database of that name/],
    [`${path}&sslmode=verify-full`, /TLS failed/],
    [path.replace(/:\d+\//, `:${freePort()}/`), /it refused the connection/],
  ];
  for (const [url, reason] of wrongs) {
    await assert.rejects(
      HostStore.open(url),
      ({ message }) => reason.test(message) && !/hunter|127/.test(message),
    );
  }
}, { only: "PostgreSQL" });

testHostStore(
  "a migration keeps the data or changes nothing, and a newer schema is refused",
  async (store, { path }) => {
    const { id } = await join(store, "Ada");
    const next = "ALTER TABLE accounts ADD COLUMN motto TEXT";
    await assert.rejects(migrate(store.db, [...MIGRATIONS, `${next}; NONSENSE`]), /database failed/);
    await migrate(store.db, [...MIGRATIONS, next]);
    assert.equal((await store.accounts.get(id)).name, "Ada");
    await assert.rejects(HostStore.open(path), /upgrade ttycade/);
  },
);

testHostStore("a node goes on when a newer one adds a column to every table", async (store, { open }) => {
  const { id, runs } = await join(store, "Ada");
  await store.tables.add({ code: "ABCD", game: "walk", seats: [id], inviting: true, details: {} }, "holder");
  const use = async () => [
    await runs.rank(await finish(runs, 1)),
    ...await runs.leaderboards(),
    ...await runs.bests("walk"),
    ...await store.lobby.bestSince(0),
    ...await store.tables.list(),
    ...await store.accounts.list(),
  ];
  await use();
  const added = [...BACKED_UP.keys()].map((table) => `ALTER TABLE ${table} ADD COLUMN added TEXT`);
  await migrate((await open()).db, [...MIGRATIONS, added.join(";")]);
  assert.equal((await use()).length, 6);
}, { only: "PostgreSQL" });

testHostStore(
  "a snapshot does not see, or hold up, later writes",
  (store) =>
    store.db.snapshot(async (snapshot) => {
      const count = async () => (await snapshot.all("SELECT id FROM accounts")).length;
      assert.equal(await count(), 0);
      await join(store, "Ada");
      assert.equal(await count(), 0);
    }),
);

testHostStore(
  "every table is backed up, but for plugins and what means nothing in a copy",
  async ({ db }) => {
    const tables = await db.all("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name");
    const left = tables.map(({ name }) => name).filter((name) => !BACKED_UP.has(name));
    assert.deepEqual(left, ["counters", "link_codes", "nodes", "plugin_files", "schema_versions"]);
  },
  { only: "SQLite" },
);

testInFolder("a file that is no database is refused, and left as it is", async (folder) => {
  const path = `${folder}/notes.txt`;
  Deno.writeTextFileSync(path, "My notes. ".repeat(50), { mode: 0o644 });
  const before = Deno.statSync(path).mode;
  for (const wrong of [path, folder]) {
    await assert.rejects(HostStore.open(wrong), /cannot be used as the database/);
  }
  assert.deepEqual([Deno.readTextFileSync(path), Deno.statSync(path).mode], [
    "My notes. ".repeat(50),
    before,
  ]);
});

Deno.test("a database is a path or a URL, or is refused without its password", () => {
  for (const text of ["/a/b.db", "sqlite:/a/b.db", "sqlite:///a/b.db"]) {
    assert.deepEqual(locateDatabase(text), { path: "/a/b.db" });
  }
  for (const path of ["C:/a/b.db", "C:\\a@b.db", "b.db", "./a:1/b.db"]) {
    assert.deepEqual(locateDatabase(path), { path });
  }
  for (
    const url of ["postgresql://db.invalid/a", "postgres://me:a%2Fb@[::1]:1/a", "postgres://me@/a?host=/run"]
  ) {
    assert.deepEqual(locateDatabase(` ${url}\n`), { url });
  }
  for (const slip of ["127.0.0.1:5432/arcade", "db.invalid:5432", "[::1]:5432/a", "host=db dbname=arcade"]) {
    assert.throws(() => locateDatabase(slip), /give a path, or a postgres:/);
  }
  const starts = ["postgres:me:", "mysql://me:", "me:", "host=db password="];
  for (
    const start of [...starts, ..."/?#"].map((each) => each.length > 1 ? each : `postgres://me:1${each}`)
  ) {
    assert.throws(
      () => locateDatabase(`${start}hunter2@db.invalid/a`),
      ({ message }) => !message.includes("hunter2"),
    );
  }
});
