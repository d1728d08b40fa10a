import assert from "node:assert/strict";
import { createRandom } from "../../../core/sdk/random.ts";
import { formatRun, readRun } from "../../../core/store/run_reader.ts";
import { newSeed } from "../../../core/base/random_text.ts";
import {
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
import { SOAK } from "../../support/soak.ts";

function watchedWriter(data, changes) {
  const failures = [];
  return { failures, writer: storeIn(data).create(header(changes), (message) => failures.push(message)) };
}

testInFolder("a run with no move leaves nothing on disk", (data) => {
  play(data, [{ t: 500 }, { t: 600, do: "hint" }, ending(0)]);
  assert.deepEqual(names(data), []);
});

testInFolder(
  "each entry is on disk when append returns, with those that waited for the first move",
  (data) => {
    const writer = storeIn(data).create(header(), unexpected);
    const entries = [{ t: 0, do: "hint" }];
    writer.append(entries[0]);
    assert.equal(writer.saved, false);
    for (const entry of [...moves(3), ending(7)]) {
      entries.push(entry);
      writer.append(entry);
      assert.equal(writer.saved, true);
      assert.deepEqual(readRun(pathOf(data, writer.id)).entries, entries);
    }
    writer.close();
    writer.append({ t: 9000, do: "undo" });
    assert.deepEqual(readRun(pathOf(data, writer.id)).entries, entries);
    assert.deepEqual(names(`${data}/locks`), []);
  },
);

Deno.test("ids are short, rise with time and do not repeat, nor do seeds", () => {
  const ids = Array.from({ length: 200 }, () => storeIn("unused").create(header(), unexpected).id);
  assert.deepEqual([...new Set(ids)].sort(), ids);
  for (const id of ids) assert.match(id, /^\d[0-9a-z]{10}$/);
  assert.equal(new Set(ids.map(newSeed)).size, ids.length);
});

testInFolder("a writer whose id is taken moves on to another and overwrites nothing", (data) => {
  const writer = storeIn(data).create(header(), unexpected);
  const taken = writer.id;
  Deno.mkdirSync(`${data}/runs`);
  Deno.writeTextFileSync(pathOf(data, taken), "another's");
  for (const entry of moves(2)) writer.append(entry);
  writer.close();
  assert.equal(Deno.readTextFileSync(pathOf(data, taken)), "another's");
  assert.deepEqual(readRun(pathOf(data, writer.id)).entries, moves(2));
});

testInFolder(
  "an unwritable home is reported once, and the run is saved after all if it recovers",
  (folder) => {
    Deno.writeTextFileSync(`${folder}/home`, "");
    const data = `${folder}/home/ttycade`;
    const { writer, failures } = watchedWriter(data);
    for (const entry of moves(5)) writer.append(entry);
    assert.equal(writer.saved, false);
    assert.equal(failures.length, 1);
    assert.match(failures[0], /not being saved: .* writable or set TTYCADE_HOME\.$/);
    Deno.removeSync(`${folder}/home`);
    writer.append(ending(3));
    writer.close();
    assert.equal(writer.saved, true);
    assert.equal(failures.length, 1);
    assert.deepEqual(readRun(pathOf(data, writer.id)).entries, [...moves(5), ending(3)]);
  },
);

testInFolder("a disk that fills up in mid-line keeps every whole entry, and says so once", async (data) => {
  const [failure, summary, ...rest] = await startActor(["marathon", data], "trap '' XFSZ; ulimit -f 4")
    .finish();
  assert.match(failure, /not being saved: the limit on a file.s size is reached; raise the limit/);
  assert.deepEqual(rest, []);
  const [id, saved] = summary.split(" ");
  assert.ok(saved > 10 && saved < 500);
  assert.deepEqual(readRun(pathOf(data, id)).entries, moves(Number(saved)));
  assert.ok(Deno.readTextFileSync(pathOf(data, id)).endsWith("}\n"));
}, { ignore: Deno.build.os === "windows" });

testInFolder("a disk that is full from the start leaves no file", async (data) => {
  const lines = await startActor(["marathon", data], "trap '' XFSZ; ulimit -f 0").finish();
  assert.equal(lines.length, 2);
  assert.match(lines[0], /not being saved/);
  assert.deepEqual(await listRuns(data), { runs: [], problems: [] });
}, { ignore: Deno.build.os === "windows" });

const MISHAPS = {
  "deleted": (path) => Deno.removeSync(path),
  "deleted with the whole data folder": (_, data) => Deno.removeSync(data, { recursive: true }),
  "emptied": (path) => Deno.truncateSync(path),
  "overwritten with rubbish": (path) => Deno.writeTextFileSync(path, "rubbish\n".repeat(100)),
  "overwritten with an older copy": (path) =>
    Deno.writeTextFileSync(path, formatRun({ header: header(), entries: moves(1) })),
  "overwritten in place at the same size": (path) => {
    Deno.writeFileSync(path, new Uint8Array(Deno.statSync(path).size));
    // The file system's clock may not have moved since the last entry.
    Deno.utimeSync(path, 1, 1);
  },
  "replaced by a copy": (path) => (Deno.copyFileSync(path, `${path}~`), Deno.renameSync(`${path}~`, path)),
};

for (const [mishap, befall] of Object.entries(MISHAPS)) {
  testInFolder(`a run's file that is ${mishap} during play is written again`, async (data) => {
    const id = play(data, moves(2));
    const { writer } = await storeIn(data).reopen(id, unexpected);
    befall(pathOf(data, id), data);
    for (const entry of moves(2, 2)) writer.append(entry);
    assert.deepEqual(readRun(pathOf(data, id)).entries, moves(4));
    befall(pathOf(data, id), data);
    await writer.close();
    assert.equal(writer.saved, true);
    assert.deepEqual(readRun(pathOf(data, id)).entries, moves(4));
    assert.deepEqual(names(`${data}/runs`), [`${id}.jsonl`]);
  });
}

testInFolder("a run that took the file's place with other moves is kept beside it", async (data) => {
  const writer = storeIn(data).create(header(), unexpected, moves(2));
  const theirs = [...moves(1), { t: 5, move: "elsewhere" }];
  Deno.writeTextFileSync(pathOf(data, writer.id), formatRun({ header: header(), entries: theirs }));
  await writer.close();
  const stored = (await listRuns(data)).runs.map((
    { id },
  ) => [id === writer.id, readRun(pathOf(data, id)).entries]);
  assert.deepEqual(stored.sort(), [[false, theirs], [true, moves(2)]]);
});

testInFolder("a result is synced and a move is not, in folders that only their owner can enter", (folder) => {
  const { syncSync } = Deno.FsFile.prototype;
  const writer = storeIn(`${folder}/data`).create(header(), unexpected);
  const synced = [];
  Deno.FsFile.prototype.syncSync = function () {
    synced.push(this.statSync().isFile ? "file" : "folder");
  };
  for (const entry of [...moves(3), ending(1)]) writer.append(entry);
  Deno.FsFile.prototype.syncSync = syncSync;
  writer.close();
  assert.deepEqual(synced, ["file", "folder"]);
  for (const name of ["", "runs", "locks", "cache"]) {
    assert.equal(Deno.statSync(`${folder}/data/${name}`).mode & 0o777, 0o700);
  }
});

testInFolder("a run stops growing at the size limit, and still opens", (data) => {
  const { writer, failures } = watchedWriter(data);
  const entry = { t: 0, move: "x".repeat(65_000) };
  for (let count = 0; count < 1040; count++) writer.append(entry);
  writer.close();
  assert.match(failures.join(), /limit of 64 MiB/);
  assert.equal(readRun(pathOf(data, writer.id)).entries.length, 1032);
});

testInFolder("the limit on objects and lists counts what a resumed run already holds", async (data) => {
  const entry = { t: 0, move: "[".repeat(59_999) };
  const id = play(data, Array(49).fill(entry));
  const failures = [];
  const { writer } = await storeIn(data).reopen(id, (message) => failures.push(message));
  writer.append(entry);
  writer.append(entry);
  writer.close();
  assert.match(failures.join(), /3,000,000 objects and lists/);
  assert.equal(readRun(pathOf(data, id)).entries.length, 50);
});

testInFolder("a header that could not be read back is never written", (data) => {
  const { writer, failures } = watchedWriter(data, { options: { board: "o".repeat(1 << 20) } });
  for (const entry of moves(2)) writer.append(entry);
  writer.close();
  assert.match(failures.join(), /header .* 1 MiB/);
  assert.deepEqual(names(data), []);
});

testInFolder(
  "kill -9 at random moments loses no move that was shown and blocks no resume",
  async (folder) => {
    const random = createRandom("kill");
    const killOnce = async (data) => {
      const actor = startActor(["endless", data]);
      const first = await actor.hear();
      await new Promise((resolve) => setTimeout(resolve, random.int(4)));
      const shown = new Map([first, ...await actor.kill()].map((line) => line.split(" ")));
      const { runs, problems } = await listRuns(data);
      assert.deepEqual(problems, []);
      for (const [id, move] of shown) assert.ok(runs.find((run) => run.id === id).moves > Number(move));
      const { id } = await storeIn(data).latestUnfinished();
      assert.equal(id, runs[0].id);
      const { recording, writer } = await storeIn(data).reopen(id, unexpected);
      for (const entry of moves(1, recording.entries.length)) writer.append(entry);
      writer.close();
      assert.deepEqual(readRun(pathOf(data, id)).entries, moves(recording.entries.length + 1));
    };
    for (let round = 0; round < (SOAK ? 100 : 5); round++) {
      await Promise.all(["a", "b"].map((lane) => killOnce(`${folder}/${round}${lane}`)));
    }
  },
);
