import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { scratchFolder, ttycadeJson } from "../../support/cli.ts";
import { ending, header, moves, storeIn, unexpected } from "../store/support.ts";
import { fails, goldenHome, homeWithPlugin, STORED, succeeds, writeRun } from "./support.ts";

Deno.test("a run of the first release is ended in place, and verifies", async () => {
  const home = goldenHome();
  const id = STORED.unfinishedSnake;
  assert.match(await succeeds(`end ${id}`, { home }), /^Snake: Ended early\. Length \d+/);
  await succeeds(`verify ${id}`, { home });
  await fails(1, `end ${id}`, /has ended already/, { home });
});

Deno.test("deleted runs are listed and come back, with the plugin that they need", async () => {
  const home = goldenHome();
  const before = await ttycadeJson(["runs"], { home });
  const ids = before.map(({ id }) => id);
  await fails(2, `delete ${ids[0]} nothing`, /no run "nothing"/, { home });
  assert.match(await succeeds(["delete", ...ids], { home }), new RegExp(`ttycade restore ${ids[0]}`));
  const [{ id: plugin }] = await ttycadeJson(["plugin", "list"], { home });
  await succeeds(["plugin", "remove", plugin], { home });
  assert.equal(await succeeds("runs", { home }), "No runs yet.\n");
  assert.deepEqual((await ttycadeJson(["restore"], { home })).map(({ id }) => id), ids);
  await fails(1, "restore ../runs/x", /no deleted run/, { home });
  assert.deepEqual(await ttycadeJson(["restore", ...ids], { home }), before);
  await succeeds(`verify ${STORED.olderPackage}`, { home });
});

Deno.test("a deleted run is not written over, and keeps its plugin even while it cannot be read", async () => {
  const home = goldenHome();
  const id = STORED.olderPackage;
  const path = `${home}/deleted/runs/${id}.jsonl`;
  await succeeds(`delete ${id}`, { home });
  await fails(2, ["export", "last", "-o", path], /is a stored run/, { home });
  const text = Deno.readTextFileSync(path);
  Deno.writeTextFileSync(path, `${text}slip\n`);
  await succeeds("plugin remove counter", { home });
  Deno.writeTextFileSync(path, text);
  await succeeds(`restore ${id}`, { home });
  await succeeds(`verify ${id}`, { home });
});

Deno.test("a suggested command can be pasted, whatever a run or a plugin is called", async () => {
  const home = await homeWithPlugin({ id: "restore" });
  const day = new Date().toISOString().slice(0, 10);
  const run = header({ game: "snake", daily: day, date: `${day}T00:00:00Z` });
  cpSync(writeRun([run, ...moves(1)]), `${home}/runs/copy (1).jsonl`);
  assert.match(await succeeds("today", { home }), /ttycade resume 'copy \(1\)'$/m);
  assert.match(await succeeds("delete last", { home }), /ttycade builtin:restore 'copy \(1\)'$/m);
});

Deno.test("stats gives a calendar of the days played, and a plot of the mode played most", async () => {
  const home = scratchFolder();
  const day = (ago) => new Date(Date.now() - ago * 86_400_000).toISOString().slice(0, 10);
  const other = { ranking: { table: "size 9x9", label: "Score", better: "higher" } };
  for (
    const [ago, score, changes] of [[9, 10], [8, 20], [7, 30], [1, 99, other], [0, 50], [0, 77, {
      marks: ["bot"],
    }]]
  ) {
    const run = header({ date: `${day(ago)}T23:59:00Z`, daily: day(ago), ...changes });
    await storeIn(home).create(run, unexpected, [...moves(1), ending(score)]).close();
  }
  const stats = await ttycadeJson(["stats", "walk"], { home, env: { TZ: "Pacific/Kiritimati" } });
  assert.deepEqual([stats.runs, stats.streak, stats.longestStreak], [5, 2, 3]);
  assert.deepEqual(stats.days, [9, 8, 7, 1, 0].map((ago) => ({ date: day(ago), runs: 1 })));
  assert.deepEqual(stats.games[0].progress.map(({ score }) => score), [10, 20, 30, 50]);

  const lines = (await succeeds("stats", { home, env: { LANG: "C" } })).split("\n");
  assert.equal(lines[0], "5 games, 45 s, on 5 days. Daily streak 2, longest 3.");
  assert.equal(lines.slice(3, 10).join("").match(/\+/g).length, 5);
  assert.deepEqual(lines.slice(11, 18), [
    "Score in walk, size 8x5",
    "50 |         ##",
    "   |         ##",
    "   |      .. ##",
    "   |      ## ##",
    "   |   ## ## ##",
    "10 |.. ## ## ##",
  ]);
});
