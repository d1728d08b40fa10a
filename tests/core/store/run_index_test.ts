import assert from "node:assert/strict";
import { reopenRun } from "../../../core/store/files/resume.ts";
import { listRuns } from "../../../core/store/files/run_index.ts";
import { RunWriter } from "../../../core/store/files/run_writer.ts";
import { scoreTables } from "../../../core/arcade/leaderboards.ts";
import {
  CONTROL_CODE,
  copyIn,
  ending,
  header,
  moves,
  names,
  pathOf,
  play,
  startActor,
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

testInFolder("a summary tells a run's facts, and the index gives the same as the files", async (data) => {
  const stats = JSON.parse('{"Length":12,"Grade":"A","7":1,"__proto__":2}');
  const result = { outcome: "won", score: 4.5, winners: [1], headline: "", stats };
  const entries = [...moves(3), { t: 30, do: "hint" }, { t: 40, sum: "00000000", result }];
  copyIn(data, "won", entries, 3000, { daily: "2030-01-31", marks: ["seed"] });
  copyIn(data, "undone", [...moves(1), ending(1), { t: 9000, do: "undo" }], 2000);
  copyIn(data, "lost", [...moves(1), ending(2)], 4000, { player: "Zoë" });
  const fromFiles = await listRuns(data);
  const [lost, won, undone] = fromFiles.runs;
  const { game, date, player, ranking } = header();
  const facts = {
    game,
    date,
    player,
    ranking,
    marks: ["hint", "seed"],
    daily: "2030-01-31",
    time: 40,
    moves: 3,
    result,
  };
  assert.deepEqual(won, { id: "won", path: pathOf(data, "won"), ...facts });
  assert.deepEqual([lost.id, undone.result, undone.marks], ["lost", undefined, ["undo"]]);
  assert.deepEqual(await listRuns(data), fromFiles);
});

testInFolder("an index that is deleted, cut short or changed in any byte is rebuilt", async (data) => {
  play(data, [...moves(2), ending(123)]);
  const expected = await listRuns(data);
  const index = `${data}/cache/index`;
  const sound = Deno.readFileSync(index);
  for (let at = 0; at < sound.length; at++) {
    Deno.writeFileSync(index, at % 5 === 0 ? sound.subarray(0, at) : sound.with(at, sound[at] ^ 1));
    assert.deepEqual(await listRuns(data), expected);
  }
  Deno.removeSync(`${data}/cache`, { recursive: true });
  assert.deepEqual(await listRuns(data), expected);
  assert.ok(Deno.statSync(index).isFile);
});

testInFolder("bad files are reported each time and left in place, and listed once mended", async (data) => {
  copyIn(data, "good", moves(1), 1000);
  const bad = {
    corrupt: `${JSON.stringify(header())}\n?\n`,
    empty: "",
    newer: '{"ttycade":2}\n',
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
      /^[^|]*unusable name[^|]*\|.*corrupt.jsonl: line 2.*empty.*a folder.*format 2[^|]*$/,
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

testInFolder("a resumed run is noticed even if a slower instance puts back an older index", async (data) => {
  copyIn(data, "old", moves(1), 1000);
  await bury(data);
  const stale = Deno.readFileSync(`${data}/cache/index`);
  const { writer } = reopenRun(data, "old", unexpected);
  writer.append(ending(5));
  writer.close();
  assert.equal((await summaryOf(data, "old")).result.score, 5);
  Deno.writeFileSync(`${data}/cache/index`, stale);
  assert.equal((await summaryOf(data, "old")).result.score, 5);
});

testInFolder("a resumed run is noticed even if the journal of resumes is lost", async (data) => {
  copyIn(data, "old", moves(1), 1000);
  reopenRun(data, "old", unexpected).writer.close();
  await bury(data);
  const { writer } = reopenRun(data, "old", unexpected);
  writer.append(ending(5));
  writer.close();
  Deno.removeSync(`${data}/cache/resumed`);
  assert.equal((await summaryOf(data, "old")).result.score, 5);
});

testInFolder("a run that was listed while it was being played is read again", async (data) => {
  const writer = new RunWriter(data, header(), unexpected);
  writer.appendAll(moves(1));
  await bury(data);
  writer.append(ending(8));
  writer.close();
  assert.equal((await summaryOf(data, writer.id)).result.score, 8);
});

testInFolder("a home where nothing can be cached still lists", async (data) => {
  copyIn(data, "run", moves(1), 1000);
  Deno.writeTextFileSync(`${data}/cache`, "");
  assert.deepEqual(await idsIn(data), ["run"]);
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
  const [table] = scoreTables((await listRuns(data)).runs);
  assert.deepEqual(table.runs.map((run) => run.result.score), Array.from({ length: 48 }, (_, at) => 47 - at));
});
