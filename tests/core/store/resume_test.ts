import assert from "node:assert/strict";
import { Failure } from "../../../core/base/errors.ts";
import { formatRun, readRun } from "../../../core/store/run_reader.ts";
import {
  header,
  moves,
  names,
  pathOf,
  play,
  startActor,
  storeIn,
  testInFolder,
  unexpected,
} from "./support.ts";

testInFolder("a run cut at any byte of its last lines resumes and goes on in a sound file", async (data) => {
  const entries = [...moves(1), { t: 10, move: "é🐍" }, { t: 20, move: { to: "日本" } }];
  const id = play(data, entries);
  const text = Deno.readTextFileSync(pathOf(data, id));
  for (const variant of [text, `\ufeff${text.replaceAll("\n", "\r\n")}`]) {
    const bytes = new TextEncoder().encode(variant);
    for (let length = bytes.indexOf(10); length <= bytes.length; length++) {
      Deno.writeFileSync(pathOf(data, id), bytes.subarray(0, length));
      const before = readRun(pathOf(data, id));
      const { recording, writer } = await storeIn(data).reopen(id, unexpected);
      assert.deepEqual(recording, before);
      assert.ok(Deno.readTextFileSync(pathOf(data, id)).endsWith("\n"));
      writer.append({ t: 30 });
      assert.equal(writer.saved, true);
      writer.close();
      assert.deepEqual(readRun(pathOf(data, id)).entries, [...before.entries, { t: 30 }]);
    }
  }
});

testInFolder(
  "a newer, corrupt or empty file is refused, left as it is, and not left locked",
  async (data) => {
    const id = play(data, moves(1));
    const sound = formatRun({ header: header(), entries: moves(2) });
    for (const text of ['{"ttycade":3}\n{"torn', `${sound}oops\n{"t":5`, "", sound.slice(0, 30)]) {
      Deno.writeTextFileSync(pathOf(data, id), text);
      await assert.rejects(storeIn(data).reopen(id, unexpected), Failure);
      assert.equal(Deno.readTextFileSync(pathOf(data, id)), text);
      assert.deepEqual(names(`${data}/locks`), []);
    }
  },
);

testInFolder(
  "where no lock can be made a run still opens, is not written to, and says so once",
  async (data) => {
    const id = play(data, moves(2));
    Deno.removeSync(`${data}/locks`);
    Deno.writeTextFileSync(`${data}/locks`, "");
    const failures = [];
    const { recording, writer } = await storeIn(data).reopen(id, (message) => failures.push(message));
    for (const entry of moves(2, 2)) writer.append(entry);
    writer.close();
    assert.deepEqual(recording.entries, moves(2));
    assert.equal(failures.length, 1);
    assert.deepEqual(readRun(pathOf(data, id)).entries, moves(2));
  },
);

for (const ages of [["new"], ["old", "new"]]) {
  testInFolder(
    `of four racing for a dead process's runs, one gets each (${ages.join(" and ")} Deno)`,
    async (data) => {
      const ids = Array.from({ length: 6 }, () => play(data, moves(1)));
      const victim = startActor(["resumer", data, ages[0]]);
      const racers = Array.from(
        { length: 4 },
        (_, at) => startActor(["resumer", data, ages[at % ages.length]]),
      );
      try {
        await Promise.all([victim, ...racers].map((actor) => actor.hear()));
        for (const id of ids) {
          await victim.tell(id);
          assert.equal(await victim.hear(), "resumed");
        }
        await assert.rejects(storeIn(data).reopen(ids[0], unexpected), /being played/);
        await victim.kill();
        for (const id of ids) {
          const answers = await Promise.all(racers.map((racer) => racer.tell(id).then(racer.hear)));
          assert.equal(answers.filter((answer) => answer === "resumed").length, 1, answers.join("\n"));
          const movers = readRun(pathOf(data, id)).entries.slice(1).map((entry) => entry.move);
          assert.deepEqual(movers, [victim.pid, racers[answers.indexOf("resumed")].pid]);
        }
      } finally {
        await Promise.all([victim, ...racers].map((actor) => actor.finish()));
      }
      assert.deepEqual(names(`${data}/locks`), []);
    },
  );
}

testInFolder(
  "a run is passed over while its process lives, and offered once that is killed",
  async (data) => {
    const [other, id] = [play(data, moves(1)), play(data, moves(1))];
    const actor = startActor(["resumer", data]);
    await actor.hear();
    await actor.tell(id).then(actor.hear);
    const whileAlive = await storeIn(data).latestUnfinished();
    await actor.kill();
    assert.deepEqual([whileAlive.id, (await storeIn(data).latestUnfinished()).id], [other, id]);
  },
);

testInFolder("taking a lock lists no locks, and the first release's claims block nothing", async (data) => {
  const id = play(data, moves(1));
  Deno.writeTextFileSync(`${data}/locks/${id}.${Deno.pid}.unknown.plain.abcdefgh`, "");
  const { writer } = await storeIn(data).reopen(id, unexpected);
  writer.close();
  const fresh = storeIn(data).create(header(), unexpected);
  const { readDirSync } = Deno;
  let listings = 0;
  Deno.readDirSync = (path) => (listings++, readDirSync(path));
  fresh.append({ t: 0, move: 1 });
  Deno.readDirSync = readDirSync;
  fresh.close();
  assert.deepEqual([listings, writer.saved, fresh.saved], [0, true, true]);
});

testInFolder("after the clock is set back, the run played last still comes first", async (data) => {
  const tomorrow = new Date(Date.now() + 86_400_000);
  const older = play(data, moves(1));
  Deno.utimeSync(pathOf(data, older), tomorrow, tomorrow);
  const latest = async () => {
    Deno.removeSync(`${data}/cache`, { recursive: true });
    return (await storeIn(data).latestUnfinished()).id;
  };
  const newer = play(data, moves(3));
  assert.equal(await latest(), newer);
  for (const id of [older, newer]) {
    const actor = startActor(["resumer", data]);
    await actor.hear();
    await actor.tell(id).then(actor.hear);
    await actor.kill();
    assert.equal(await latest(), id);
  }
});
