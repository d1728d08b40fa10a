// A database holds what this code once worked out. Changing any of it takes a migration.
import assert from "node:assert/strict";
import { leaderboardKey } from "../../../../core/store/run_store.ts";
import { nameKeys } from "../../../../core/store/sql/accounts/name_keys.ts";
import { ROOT, scratchFolder } from "../../../support/cli.ts";
import { finish, join, testHostStore } from "./support.ts";

testHostStore("the golden database migrates to the schema of a new one", async (fresh, { open }) => {
  const path = `${scratchFolder()}/arcade.sqlite`;
  Deno.copyFileSync(`${ROOT}tests/fixtures/golden/arcade/home/arcade.sqlite`, path);
  const schemaOf = async ({ db }) =>
    (await db.all("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY name"))
      .map(({ sql }) => sql.replace(/\s+/g, " "));
  assert.deepEqual(await schemaOf(await open(path)), await schemaOf(fresh));
}, { only: "SQLite" });

testHostStore("a run is filed under the same leaderboard and best as ever", async (store) => {
  const { runs } = await join(store, "Ada");
  await finish(runs, 1, { ttycade: 2, package: "ab", revision: 3, level: "cave", daily: "2030-01-31" });
  assert.equal(
    leaderboardKey((await runs.list())[0]),
    '["walk",false,3,"cave","higher","2030-01-31",false,"size 8x5"]',
  );
  const stored = await store.db.first(
    "SELECT leaderboard, best_key FROM scores JOIN run_players USING (run)",
  );
  assert.deepEqual({ ...stored }, {
    leaderboard: "1358c2b714770f45e8ea8df7fc07b05ca4f83cffcba08da633b84a0d87cc742b",
    best_key: "walk f0beb5eb681f1a402367d2c8bf09e2bafc9da48c9704fbc6ffdab0677eafd257",
  });
}, { only: "SQLite" });

Deno.test("a name has the same keys as ever, by which its account is found", () => {
  assert.deepEqual(["Ada Mint_10", "Zoë Νο"].map(nameKeys), [
    { spelling: "adarnlntlo", shape: "adarnlntlo" },
    { spelling: "zoe\u0308vo", shape: "zoe\u0308no" },
  ]);
});
