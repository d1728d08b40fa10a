import assert from "node:assert/strict";
import { BACKED_UP } from "../../../../core/store/sql/backup/rows.ts";
import { HostStore } from "../../../../core/store/sql/host_store.ts";
import { databaseFile } from "../../../../core/store/sql/location.ts";
import { migrate, MIGRATIONS } from "../../../../core/store/sql/schema.ts";
import { testInFolder } from "../support.ts";
import { join, testHostStore } from "./support.ts";

testHostStore(
  "the database is private, keeps secrets and tables, and serves one host",
  async (store, { path }) => {
    assert.deepEqual(await Promise.all(["a", "b"].map((value) => store.secret("key", () => value))), [
      "a",
      "a",
    ]);
    const table = { code: "abcd", game: "walk", options: { size: 3 }, private: true, seats: [null] };
    for (const each of [table, { ...table, run: "1" }, { ...table, code: "gone" }]) store.tables.save(each);
    await store.tables.remove("gone");
    assert.deepEqual(await store.tables.list(), [{ ...table, run: "1" }]);
    for (const ending of ["", "-wal", "-shm"]) assert.equal(Deno.statSync(path + ending).mode & 0o777, 0o600);
    await assert.rejects(HostStore.open(path, { serving: true }), /A host is using/);
  },
  { serving: true },
);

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

testHostStore("every table is backed up, but for those that mean nothing in a copy", async ({ db }) => {
  const tables = await db.all("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name");
  const left = tables.map(({ name }) => name).filter((name) => !BACKED_UP.has(name));
  assert.deepEqual(left, ["counters", "link_codes", "schema_versions"]);
});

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

Deno.test("a database URL is a path, or is refused without its password", () => {
  for (const url of ["/a/b.db", "sqlite:/a/b.db", "sqlite:///a/b.db"]) {
    assert.equal(databaseFile(url), "/a/b.db");
  }
  for (const path of ["C:/a/b.db", "C:\\a@b.db", "b.db"]) assert.equal(databaseFile(path), path);
  assert.throws(() => databaseFile("postgresql://db.invalid/a"), /PostgreSQL is not supported/);
  for (const start of ["postgres://me:", "mysql://me:", "me:", "host=db password="]) {
    assert.throws(
      () => databaseFile(`${start}hunter2@db.invalid/a`),
      ({ message }) => !message.includes("hunter2"),
    );
  }
});
