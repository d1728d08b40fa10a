import assert from "node:assert/strict";
import * as fc from "fast-check";
import { MAX_GAME_TIME } from "../../../core/engine/run/log.ts";
import { createRandom } from "../../../core/sdk/random.ts";
import { latestUnfinished } from "../../../core/store/files/latest.ts";
import { reopenRun } from "../../../core/store/files/resume.ts";
import { listRuns } from "../../../core/store/files/run_index.ts";
import { readRun } from "../../../core/store/run_reader.ts";
import { newSeed, RunWriter } from "../../../core/store/files/run_writer.ts";
import {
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

function watchedWriter(data, changes) {
  const failures = [];
  return { failures, writer: new RunWriter(data, header(changes), (message) => failures.push(message)) };
}

testInFolder("a run with no move leaves nothing on disk", (data) => {
  play(data, [{ t: 500 }, { t: 600, do: "hint" }, ending(0)]);
  assert.deepEqual(names(data), []);
});

testInFolder(
  "each entry is on disk when append returns, with those that waited for the first move",
  (data) => {
    const writer = new RunWriter(data, header(), unexpected);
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

testInFolder("a fork copies the old entries and leaves the old run alone", (data) => {
  const old = play(data, moves(5));
  const fork = new RunWriter(data, header({ marks: ["takeover"] }), unexpected);
  fork.appendAll(moves(3));
  fork.append({ t: 25, move: "other" });
  fork.close();
  assert.deepEqual(readRun(pathOf(data, fork.id)).entries, [...moves(3), { t: 25, move: "other" }]);
  assert.deepEqual(readRun(pathOf(data, old)).entries, moves(5));
});

Deno.test("ids are short, rise with time and do not repeat, nor do seeds", () => {
  const ids = Array.from({ length: 200 }, () => new RunWriter("unused", header(), unexpected).id);
  assert.deepEqual([...new Set(ids)].sort(), ids);
  for (const id of ids) assert.match(id, /^\d[0-9a-z]{10}$/);
  assert.equal(new Set(ids.map(newSeed)).size, ids.length);
});

testInFolder("a writer whose id is taken moves on to another and overwrites nothing", (data) => {
  const writer = new RunWriter(data, header(), unexpected);
  const taken = writer.id;
  Deno.mkdirSync(`${data}/runs`);
  Deno.writeTextFileSync(pathOf(data, taken), "another's");
  writer.appendAll(moves(2));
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
  assert.match(failure, /not being saved/);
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
  assert.deepEqual(names(`${data}/runs`), []);
}, { ignore: Deno.build.os === "windows" });

testInFolder("an entry past a limit stops the saving, and what came before still opens", (data) => {
  const cyclic = [];
  cyclic.push(cyclic);
  for (
    const entry of [
      { t: MAX_GAME_TIME + 1 },
      { t: 50, move: "é".repeat(40_000) },
      { t: 50, move: JSON.parse("[".repeat(33) + "]".repeat(33)) },
      { t: 50, move: cyclic },
      { t: 50, result: { outcome: "won", score: 1, headline: "\x1b[2J" } },
    ]
  ) {
    const { writer, failures } = watchedWriter(data);
    writer.appendAll([...moves(2), entry]);
    writer.append({ t: 60, move: "after the gap" });
    writer.close();
    assert.equal(failures.length, 1);
    assert.equal(writer.saved, false);
    assert.deepEqual(readRun(pathOf(data, writer.id)).entries, moves(2));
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

testInFolder("the limit on objects and lists counts what a resumed run already holds", (data) => {
  const entry = { t: 0, move: "[".repeat(59_999) };
  const id = play(data, Array(49).fill(entry));
  const failures = [];
  const { writer } = reopenRun(data, id, (message) => failures.push(message));
  writer.appendAll([entry, entry]);
  writer.close();
  assert.match(failures.join(), /3,000,000 objects and lists/);
  assert.equal(readRun(pathOf(data, id)).entries.length, 50);
});

testInFolder("a header that could not be read back is never written", (data) => {
  const { writer, failures } = watchedWriter(data, { options: { board: "o".repeat(1 << 20) } });
  writer.appendAll(moves(2));
  writer.close();
  assert.match(failures.join(), /header .* 1 MiB/);
  assert.deepEqual(names(data), []);
});

testInFolder("whatever the writer is given, the reader gives back all that it called saved", (data) => {
  const text = fc.string({ unit: "binary", maxLength: 4 });
  const result = fc.record({
    outcome: fc.constant("won"),
    score: fc.double(),
    stats: fc.dictionary(text, text),
  });
  const entry = fc.record({ t: fc.nat(MAX_GAME_TIME * 1.1 | 0), move: fc.jsonValue(), result }, {
    requiredKeys: ["t"],
  });
  fc.assert(
    fc.property(fc.array(entry, { maxLength: 6 }), (entries) => {
      const { writer } = watchedWriter(data);
      const saved = [...moves(1), ...entries].filter((entry) => (writer.append(entry), writer.saved));
      writer.close();
      assert.deepEqual(readRun(pathOf(data, writer.id)).entries, JSON.parse(JSON.stringify(saved)));
    }),
    { seed: 1, numRuns: 150 },
  );
});

testInFolder(
  "kill -9 at 200 random moments loses no move that was shown and blocks no resume",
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
      const { id } = latestUnfinished(data);
      assert.equal(id, runs[0].id);
      const { recording, writer } = reopenRun(data, id, unexpected);
      writer.appendAll(moves(1, recording.entries.length));
      writer.close();
      assert.deepEqual(readRun(pathOf(data, id)).entries, moves(recording.entries.length + 1));
    };
    for (let round = 0; round < 100; round++) {
      await Promise.all(["a", "b"].map((lane) => killOnce(`${folder}/${round}${lane}`)));
    }
  },
);
