import assert from "node:assert/strict";
import { Failure } from "../../../core/base/errors.ts";
import { reopenRun } from "../../../core/store/files/resume.ts";
import { formatRun, readRun } from "../../../core/store/run_reader.ts";
import { RunWriter } from "../../../core/store/files/run_writer.ts";
import { header, moves, names, pathOf, play, startActor, testInFolder, unexpected } from "./support.ts";

testInFolder("a run cut at any byte of its last lines resumes and goes on in a sound file", (data) => {
  const entries = [...moves(1), { t: 10, move: "é🐍" }, { t: 20, move: { to: "日本" } }];
  const id = play(data, entries);
  const text = Deno.readTextFileSync(pathOf(data, id));
  for (const variant of [text, `\ufeff${text.replaceAll("\n", "\r\n")}`]) {
    const bytes = new TextEncoder().encode(variant);
    for (let length = bytes.indexOf(10); length <= bytes.length; length++) {
      Deno.writeFileSync(pathOf(data, id), bytes.subarray(0, length));
      const before = readRun(pathOf(data, id));
      const { recording, writer } = reopenRun(data, id, unexpected);
      assert.deepEqual(recording, before);
      assert.ok(Deno.readTextFileSync(pathOf(data, id)).endsWith("\n"));
      writer.append({ t: 30 });
      assert.equal(writer.saved, true);
      writer.close();
      assert.deepEqual(readRun(pathOf(data, id)).entries, [...before.entries, { t: 30 }]);
    }
  }
});

testInFolder("a newer, corrupt or empty file is refused, left as it is, and not left locked", (data) => {
  const id = play(data, moves(1));
  const sound = formatRun({ header: header(), entries: moves(2) });
  for (const text of ['{"ttycade":2}\n{"torn', `${sound}oops\n{"t":5`, "", sound.slice(0, 30)]) {
    Deno.writeTextFileSync(pathOf(data, id), text);
    assert.throws(() => reopenRun(data, id, unexpected), Failure);
    assert.equal(Deno.readTextFileSync(pathOf(data, id)), text);
    assert.deepEqual(names(`${data}/locks`), []);
  }
});

testInFolder("an id that is unknown, or a path, is no run", (data) => {
  const id = play(data, moves(1));
  for (const wrong of ["none", `../runs/${id}`, ""]) {
    assert.throws(() => reopenRun(data, wrong, unexpected), /There is no run/);
  }
});

testInFolder("a run cannot be resumed until its writer is closed", (data) => {
  const writer = new RunWriter(data, header(), unexpected);
  writer.appendAll(moves(2));
  assert.throws(() => reopenRun(data, writer.id, unexpected), /being played in another ttycade/);
  writer.close();
  const again = reopenRun(data, writer.id, unexpected);
  again.writer.close();
  assert.deepEqual(again.recording.entries, moves(2));
});

testInFolder("where no lock can be made a run still opens, is not written to, and says so once", (data) => {
  const id = play(data, moves(2));
  Deno.removeSync(`${data}/locks`);
  Deno.writeTextFileSync(`${data}/locks`, "");
  const failures = [];
  const { recording, writer } = reopenRun(data, id, (message) => failures.push(message));
  for (const entry of moves(2, 2)) writer.append(entry);
  writer.close();
  assert.deepEqual(recording.entries, moves(2));
  assert.equal(failures.length, 1);
  assert.deepEqual(readRun(pathOf(data, id)).entries, moves(2));
});

for (const ages of [["new"], ["old"], ["old", "new"]]) {
  testInFolder(
    `of six racing for a dead process's runs, one gets each (${ages.join(" and ")} Deno)`,
    async (data) => {
      const ids = Array.from({ length: 15 }, () => play(data, moves(1)));
      const victim = startActor(["resumer", data, ages[0]]);
      const racers = Array.from(
        { length: 6 },
        (_, at) => startActor(["resumer", data, ages[at % ages.length]]),
      );
      try {
        await Promise.all([victim, ...racers].map((actor) => actor.hear()));
        for (const id of ids) {
          await victim.tell(id);
          assert.equal(await victim.hear(), "resumed");
        }
        assert.throws(() => reopenRun(data, ids[0], unexpected), /being played/);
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

for (const age of ["new", "old"]) {
  testInFolder(
    `a dead process's lock blocks nobody when its pid is in use again (${age} Deno)`,
    async (data) => {
      const id = play(data, moves(1));
      const victim = startActor(["resumer", data, age]);
      await victim.hear();
      await victim.tell(id).then(victim.hear);
      await victim.kill();
      const [claim] = names(`${data}/locks`);
      Deno.renameSync(
        `${data}/locks/${claim}`,
        `${data}/locks/${claim.replace(`.${victim.pid}.`, `.${Deno.pid}.`)}`,
      );
      const heir = startActor(["resumer", data, age]);
      await heir.tell(id);
      assert.deepEqual(await heir.finish(), ["ready", "resumed"]);
    },
    { ignore: age === "old" && Deno.build.os !== "linux" },
  );
}
