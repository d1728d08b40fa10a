import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import {
  CONTROL_CODE,
  copyIn,
  ending,
  header,
  listRuns,
  moves,
  names,
  pathOf,
  play,
  startActor,
  storeIn,
  testInFolder,
  unexpected,
} from "./support.ts";

async function idsIn(data) {
  return (await listRuns(data)).runs.map((run) => run.id);
}

async function summaryOf(data, id) {
  return (await listRuns(data)).runs.find((run) => run.id === id);
}

/** Makes the folder look as if nothing has come or gone for a long time. */
function settle(data, second = 5000) {
  Deno.utimeSync(`${data}/runs`, second, second);
}

/** Adds more runs than are ever checked one by one, all played later than any other. */
async function bury(data) {
  const later = Date.now() / 1000 + 1000;
  for (let count = 0; count < 110; count++) copyIn(data, `later${count}`, moves(1), later + count);
  settle(data);
  await listRuns(data);
}

testInFolder("with no data folder there are no runs, and none is made", async (folder) => {
  assert.deepEqual(await listRuns(`${folder}/data`), { runs: [], problems: [] });
  assert.deepEqual(names(folder), []);
});

const DAMAGE = {
  "deleted": (path) => Deno.removeSync(path),
  "empty": (path) => Deno.truncateSync(path),
  "cut short": (path) => Deno.truncateSync(path, 5000),
  "not a database": (path) => Deno.writeTextFileSync(path, "rubbish ".repeat(999)),
  "zeroed after its first page": (path) => Deno.writeFileSync(path, Deno.readFileSync(path).fill(0, 4096)),
  "another program's": (path) => (Deno.removeSync(path), execute(path, "CREATE TABLE runs (other)")),
  "of another version": (path) => execute(path, "DELETE FROM runs; PRAGMA user_version = 7"),
  "holding broken summaries": (path) => execute(path, "UPDATE runs SET summary = '{'"),
  "a pipe": (path) => (Deno.removeSync(path), new Deno.Command("mkfifo", { args: [path] }).outputSync()),
  "a full folder": (path) => (Deno.removeSync(path), Deno.mkdirSync(`${path}/x`, { recursive: true })),
  "read-only": (path) => Deno.chmodSync(path, 0o400),
};

function execute(path, sql) {
  const db = new DatabaseSync(path);
  db.exec(sql);
  db.close();
}

for (const [state, damage] of Object.entries(DAMAGE)) {
  testInFolder(`a cache that is ${state} loses nothing`, async (data) => {
    const first = play(data, [...moves(2), ending(123)]);
    settle(data);
    const expected = await listRuns(data);
    damage(`${data}/cache/runs.sqlite`);
    assert.deepEqual(await listRuns(data), expected);
    const second = play(data, moves(1));
    assert.deepEqual(await idsIn(data), [second, first]);
  });
}

testInFolder("a locked cache blocks nothing, and later learns of an old run that went on", async (data) => {
  copyIn(data, "old", moves(1), 1000);
  await bury(data);
  const db = new DatabaseSync(`${data}/cache/runs.sqlite`);
  db.exec("BEGIN EXCLUSIVE");
  const { writer } = await storeIn(data).reopen("old", unexpected);
  writer.append(ending(5));
  await writer.close();
  assert.equal((await summaryOf(data, "old")).result.score, 5);
  db.close();
  assert.equal((await summaryOf(data, "old")).result.score, 5);
});

testInFolder("among many runs, an old one that is resumed is noticed, and leaves no lock", async (data) => {
  copyIn(data, "old", moves(1), 1000);
  await bury(data);
  const { writer } = await storeIn(data).reopen("old", unexpected);
  writer.append(ending(5));
  await writer.close();
  assert.deepEqual([(await summaryOf(data, "old")).result.score, names(`${data}/locks`)], [5, []]);
});

testInFolder("bad files are reported each time and left in place, and listed once fixed", async (data) => {
  copyIn(data, "good", moves(1), 1000);
  const bad = {
    corrupt: `${JSON.stringify(header())}\n?\n`,
    empty: "",
    newer: '{"ttycade":3}\n',
    "\x1b[2J": "x",
  };
  for (const [id, text] of Object.entries(bad)) Deno.writeTextFileSync(pathOf(data, id), text);
  Deno.mkdirSync(pathOf(data, "folder"));
  Deno.writeTextFileSync(`${data}/runs/notes.txt`, "not a run");
  settle(data);
  for (let round = 0; round < 2; round++) {
    const { runs, problems } = await listRuns(data);
    assert.deepEqual(runs.map((run) => run.id), ["good"]);
    assert.match(
      problems.join("|"),
      /^[^|]*unusable name[^|]*\|.*corrupt.jsonl: line 2.*empty.*a folder.*format 3[^|]*$/,
    );
    assert.doesNotMatch(problems.join(), CONTROL_CODE);
  }
  for (const [id, text] of Object.entries(bad)) assert.equal(Deno.readTextFileSync(pathOf(data, id)), text);
  copyIn(data, "corrupt", moves(1), 2000);
  assert.deepEqual(await idsIn(data), ["corrupt", "good"]);
});

testInFolder("a recent run that is damaged in place is reported", async (data) => {
  const id = play(data, moves(2));
  settle(data);
  await listRuns(data);
  Deno.writeTextFileSync(pathOf(data, id), "oops\n", { append: true });
  const { runs, problems } = await listRuns(data);
  assert.deepEqual([runs.length, problems.length], [0, 1]);
});

testInFolder("among many runs, an old one that is copied in or deleted is noticed", async (data) => {
  copyIn(data, "leaving", moves(1), 1000);
  await bury(data);
  copyIn(data, "from a friend (2)", moves(1), 500);
  assert.deepEqual((await idsIn(data)).slice(-2), ["leaving", "from a friend (2)"]);
  settle(data, 6000);
  await listRuns(data);
  Deno.removeSync(pathOf(data, "leaving"));
  assert.deepEqual((await idsIn(data)).slice(-2), ["later0", "from a friend (2)"]);
});

testInFolder("among many runs, old files are not opened again", async (data) => {
  copyIn(data, "old", moves(3), 1000);
  await bury(data);
  Deno.writeTextFileSync(pathOf(data, "old"), "only a reader would notice");
  play(data, moves(1));
  assert.equal((await summaryOf(data, "old")).moves, 3);
});

testInFolder("a run that was listed while it was being played is read again", async (data) => {
  const writer = storeIn(data).create(header(), unexpected);
  for (const entry of moves(1)) writer.append(entry);
  await bury(data);
  writer.append(ending(8));
  writer.close();
  assert.equal((await summaryOf(data, writer.id)).result.score, 8);
});

testInFolder("a draft left by a killed process is cleared away once it is old", async (data) => {
  copyIn(data, "run", moves(1), 1000);
  for (const name of ["old.jsonl.a.draft", "young.jsonl.a.draft", "old.txt"]) {
    Deno.writeTextFileSync(`${data}/runs/${name}`, "");
    if (name.startsWith("old")) Deno.utimeSync(`${data}/runs/${name}`, 1000, 1000);
  }
  assert.deepEqual((await listRuns(data)).problems, []);
  assert.deepEqual(names(`${data}/runs`), ["old.txt", "run.jsonl", "young.jsonl.a.draft"]);
});

testInFolder("eight instances finishing at once lose no score", async (data) => {
  await bury(data);
  const actors = Array.from({ length: 8 }, () => startActor(["finisher", data]));
  const scores = (at) => Array.from({ length: 6 }, (_, round) => String(round * 8 + at));
  await Promise.all(actors.map((actor) => actor.hear()));
  await Promise.all(actors.map((actor, at) => actor.tell(scores(at).join("\n"))));
  assert.deepEqual(
    await Promise.all(actors.map((actor) => actor.finish())),
    actors.map((_, at) => scores(at)),
  );
  const [table] = await storeIn(data).leaderboards();
  assert.deepEqual(table.runs.map((run) => run.result.score), Array.from({ length: 48 }, (_, at) => 47 - at));
});
