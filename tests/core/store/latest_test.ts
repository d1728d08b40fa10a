import assert from "node:assert/strict";
import { latestUnfinished } from "../../../core/store/files/latest.ts";
import { reopenRun } from "../../../core/store/files/resume.ts";
import { listRuns } from "../../../core/store/files/run_index.ts";
import {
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

function playAt(data, second, entries, changes) {
  const id = play(data, entries, changes);
  Deno.utimeSync(pathOf(data, id), second, second);
  return id;
}

testInFolder("the latest unfinished run is the one played last, of any game or of one", (data) => {
  assert.equal(latestUnfinished(data), undefined);
  const walk = playAt(data, 1000, moves(4));
  const hop = playAt(data, 2000, moves(2), { game: "hop" });
  playAt(data, 3000, [...moves(1), ending(1)]);
  assert.deepEqual(latestUnfinished(data), { id: hop, game: "hop", time: 10, date: header().date });
  assert.equal(latestUnfinished(data, "walk").id, walk);
  assert.equal(latestUnfinished(data, "other"), undefined);
  const { writer } = reopenRun(data, walk, unexpected);
  writer.append({ t: 700 });
  writer.close();
  assert.deepEqual(latestUnfinished(data), { id: walk, game: "walk", time: 700, date: header().date });
});

testInFolder("a run whose result was undone is unfinished", (data) => {
  const id = play(data, [...moves(1), ending(1), { t: 9000, do: "undo" }]);
  assert.equal(latestUnfinished(data).id, id);
});

testInFolder(
  "a run is passed over while its process lives, and offered once that is killed",
  async (data) => {
    const [other, id] = [playAt(data, 1000, moves(1)), playAt(data, 2000, moves(1))];
    const actor = startActor(["resumer", data]);
    await actor.hear();
    await actor.tell(id).then(actor.hear);
    const whileAlive = latestUnfinished(data);
    await actor.kill();
    assert.deepEqual([whileAlive.id, latestUnfinished(data).id], [other, id]);
  },
);

testInFolder(
  "a torn end and a long header do not hide a run; a deleted or spoilt one is passed over",
  (data) => {
    const id = playAt(data, 1000, moves(3), { options: { board: "o".repeat(200_000) } });
    Deno.writeTextFileSync(pathOf(data, id), '{"t":99,"resu', { append: true });
    Deno.removeSync(pathOf(data, play(data, moves(1))));
    Deno.writeTextFileSync(pathOf(data, play(data, moves(1))), '{"ttycade":2}\n{"t":5}\n');
    Deno.writeTextFileSync(pathOf(data, play(data, moves(1))), "");
    assert.deepEqual(latestUnfinished(data), { id, game: "walk", time: 20, date: header().date });
  },
);

testInFolder(
  "listing the runs brings back what deleted caches knew, and runs that were copied in",
  async (data) => {
    const id = playAt(data, 1000, moves(1));
    Deno.removeSync(`${data}/cache`, { recursive: true });
    copyIn(data, "copied.run", moves(1), 500, { game: "hop" });
    assert.equal(latestUnfinished(data), undefined);
    await listRuns(data);
    assert.deepEqual([latestUnfinished(data).id, latestUnfinished(data, "hop").id], [id, "copied.run"]);
  },
);

testInFolder("the list stays short however many runs are left, and older ones move up", async (data) => {
  const ids = Array.from({ length: 30 }, (_, at) => playAt(data, 1000 + at, moves(1)));
  assert.ok(names(`${data}/cache/unfinished`).length <= 12);
  for (const id of ids.toReversed()) {
    assert.equal(latestUnfinished(data).id, id);
    const { writer } = reopenRun(data, id, unexpected);
    writer.append(ending(1));
    writer.close();
    await listRuns(data);
  }
  assert.equal(latestUnfinished(data), undefined);
});
