import assert from "node:assert/strict";
import * as fc from "fast-check";
import { canonicalJson, checksum } from "../../../core/engine/game/checksum.ts";
import { GameFault } from "../../../core/base/errors.ts";
import { SNAPSHOT_BUDGET } from "../../../core/engine/run/history.ts";
import { MAX_GAME_TIME } from "../../../core/engine/run/log.ts";
import { finish } from "../../../core/base/work/work.ts";
import { replayRun } from "../../../core/engine/run/replay.ts";
import { startRun, stateOf, toyGame } from "../../support/toy.ts";

Deno.test("ticks due at or before a move run first, each at its own time", () => {
  const { run } = startRun(toyGame(), { period: "100" });
  finish(run.advance(200));
  finish(run.move("roll"));
  finish(run.advance(350));
  assert.deepEqual(stateOf(run).diary, ["tick@100", "tick@200", "roll@200", "tick@300"]);
});

Deno.test("moves and heartbeats are logged, ticks and refused moves are not", () => {
  const { run, entries } = startRun(toyGame(), { period: "100" });
  finish(run.advance(120));
  assert.equal(finish(run.move("cheat")), "No such move.");
  finish(run.move("roll"));
  finish(run.advance(600));
  finish(run.advance(700));
  assert.deepEqual(entries, [{ t: 120, move: "roll" }, { t: 700 }]);
});

Deno.test("a refused move does not use up the generator", () => {
  const [plain, fiddled] = [0, 1].map(() => startRun(toyGame()).run);
  finish(fiddled.move("cheat"));
  assert.equal(fiddled.machine.checksum(), plain.machine.checksum());
});

Deno.test("undo restores state, generator and game time, so a roll cannot be retried", () => {
  const { run, entries } = startRun(toyGame());
  finish(run.advance(50));
  const before = run.machine.checksum();
  finish(run.move("roll"));
  const after = run.machine.checksum();
  finish(run.advance(900));
  assert.ok(finish(run.undo()));
  assert.deepEqual([run.machine.checksum(), run.now, finish(run.undo())], [before, 50, false]);
  assert.ok(finish(run.redo()));
  assert.deepEqual([run.machine.checksum(), run.now, finish(run.redo())], [after, 900, false]);
  finish(run.undo());
  finish(run.move("roll"));
  assert.deepEqual([run.machine.checksum(), finish(run.redo())], [after, false]);
  assert.deepEqual(entries.map((entry) => entry.do ?? entry.move), ["roll", "undo", "redo", "undo", "roll"]);
});

Deno.test("undo takes back the bots' moves with the person's, and only where the manifest allows", () => {
  const { run } = startRun(toyGame());
  finish(run.move("roll"));
  finish(run.move("roll", 0, "bot"));
  finish(run.undo());
  assert.equal(run.status.score, 0);
  const strict = startRun(toyGame({}, { undo: false })).run;
  finish(strict.move("roll"));
  assert.equal(finish(strict.undo()), false);
});

Deno.test("any sequence of acts replays to the same position", () => {
  const acts = fc.array(
    fc.oneof(fc.nat(700), fc.constantFrom("roll", "roll", "end", "undo", "redo", "seal", "noteHint")),
    { maxLength: 150 },
  );
  fc.assert(
    fc.property(acts, fc.constantFrom("0", "130"), (acts, period) => {
      const game = toyGame();
      const { run, recording } = startRun(game, { period });
      for (const act of acts) {
        if (typeof act === "number") finish(run.advance(run.now + act));
        else if (act === "roll" || act === "end") finish(run.move(act));
        else if (act !== "noteHint" || !run.over) finish(run[act]());
      }
      finish(run.seal());
      const again = finish(replayRun(game, JSON.parse(JSON.stringify(recording))));
      assert.deepEqual([again.machine.snapshot(), again.now], [run.machine.snapshot(), run.now]);
    }),
    { seed: 4 },
  );
});

Deno.test("the first entry that does not follow is named by its line", () => {
  const game = toyGame();
  const { run, recording: { header, entries } } = startRun(game);
  for (const move of ["roll", "roll", "end"]) finish(run.move(move));
  const result = entries.at(-1);
  const check = (entries, pattern, changed = {}) =>
    assert.throws(() => finish(replayRun(game, { header: { ...header, ...changed }, entries })), pattern);
  check(entries.slice(1), /Line 4 is wrong: its checksum/);
  check(
    entries.with(1, { t: 0, move: "cheat" }),
    /Line 3 is wrong: the rules refuse its move \(No such move\.\)/,
  );
  check(
    entries.with(3, { ...result, result: { ...result.result, score: 99 } }),
    /Line 5 is wrong: its result/,
  );
  check([{ t: 5 }, ...entries], /Line 3 is wrong: its time 0 is before 5/);
  check([...entries, { t: 9, move: "roll" }], /Line 6 is wrong: the game was over/);
  check([{ t: 0, do: "undo" }], /Line 2 is wrong: there is nothing to undo/);
  check(entries, /Line 1 is wrong: .*"period"/, { options: { period: -1 } });
  check(entries, /Line 1 is wrong: its ranking/, { ranking: { ...header.ranking, table: "easy" } });
  check(entries, /Line 1 is wrong: its seed/, { daily: "2030-01-01" });
  check(entries, /Line 1 is wrong: revisions begin at 1/, { revision: 0 });
  check(entries, /Line 1 is wrong: a daily game has the standard options/, {
    ...startRun(game, { period: "9000" }, { daily: "2030-01-01", seed: "daily-2030-01-01" }).run.header,
  });
  check(entries, /revision 2 .* upgrade/, { revision: 2 });
});

Deno.test("an old run starts with the revision that it was recorded with", () => {
  const seen = [];
  const game = toyGame({ start: ({ revision }) => (seen.push(revision), { total: 0 }) }, { revision: 3 });
  const { recording } = startRun(game);
  finish(replayRun(game, { header: { ...recording.header, revision: 1, options: {} }, entries: [] }));
  assert.deepEqual(seen, [3, 1]);
  const outsized = { ...recording.header, revision: 1, options: { period: 1e9 } };
  assert.throws(() => finish(replayRun(game, { header: outsized, entries: [] })), /"period"/);
});

Deno.test("a game that breaks the contract is a fault with the callback's name", () => {
  const fault = (callbacks, pattern) =>
    assert.throws(
      () => finish(startRun(toyGame(callbacks), { period: "10" }).run.advance(100)),
      (error) => error instanceof GameFault && pattern.test(error.message),
    );
  fault({ tick: () => null.x }, /^tick threw/);
  fault({ tick: () => {} }, /due must return a time later/);
  fault({ due: () => 1.5 }, /whole milliseconds/);
  fault({ status: () => ({}) }, /status must return/);
  fault({ start: () => {} }, /start must return/);
  assert.throws(() => toyGame({ draw: undefined }), /lacks the function draw/);
});

Deno.test("a run ends, with a result, at a limit of game time that undo cannot get around", () => {
  const { run, recording } = startRun(toyGame());
  finish(run.move("roll"));
  finish(run.advance(MAX_GAME_TIME - 5));
  finish(run.undo());
  finish(run.advance(10));
  const result = { outcome: "lost", score: 0, headline: "Time is up" };
  assert.deepEqual([run.now, JSON.parse(JSON.stringify(recording.entries.at(-1).result))], [5, result]);
  assert.ok(finish(replayRun(run.game, recording)).over);
  assert.deepEqual([finish(run.redo()), finish(run.undo())], [false, false]);
  const longer = { ...recording, entries: recording.entries.with(-1, { t: 10 }) };
  assert.throws(() => finish(replayRun(run.game, longer)), /limit of 24 hours/);
});

Deno.test("a checksum is FNV-1a of JSON with sorted keys", () => {
  assert.equal(canonicalJson({ b: [{ d: 1, c: undefined }], a: "x" }), '{"a":"x","b":[{"d":1}]}');
  assert.equal(checksum(1), "340ca71c");
});

Deno.test("undo keeps its snapshots within a budget, and still reaches every position", () => {
  const start = () => ({ total: 0, diary: [], ballast: "x".repeat(1 << 20) });
  const { run } = startRun(toyGame({ start }));
  run.log = undefined;
  const totals = Array.from({ length: 400 }, () => [run.status.score, finish(run.move("roll"))][0]);
  const kept = [...run.undoPositions()].reduce((size, { snapshot = "" }) => size + snapshot.length, 0);
  assert.ok(kept > 0 && kept <= SNAPSHOT_BUDGET, `${kept}`);
  while (finish(run.undo())) assert.equal(run.status.score, totals.pop());
  assert.deepEqual(totals, []);
});

Deno.test("a run of checksums alone is refused before any is computed, and a repeated one is computed once", () => {
  const game = toyGame();
  const { run, recording: { header } } = startRun(game);
  const entries = Array(6000).fill({ t: 0, sum: run.machine.checksum() });
  assert.throws(
    () => finish(replayRun(game, { header, entries })),
    /6000 checksums, and the limit .* is 5093/,
  );
  let computed = 0;
  run.machine.checksum = () => (computed++, entries[0].sum);
  for (const entry of entries) finish(run.replay(entry));
  assert.equal(computed, 1);
});

Deno.test("a run that is paused again and again stays within the limit of checksums", () => {
  const { run, recording } = startRun(toyGame());
  for (let pause = 1; pause <= 6000; pause++) {
    finish(run.advance(pause));
    finish(run.seal());
  }
  assert.equal(finish(replayRun(run.game, recording)).now, 6000);
});

Deno.test("however often a move is undone and redone, a snapshot is never far back", () => {
  const { run } = startRun(toyGame());
  finish(run.move("roll"));
  for (let count = 0; count < 2000; count++) assert.ok(finish(run.undo()) && finish(run.redo()));
  let steps = 0;
  for (let [position] = run.undoPositions(); !position.snapshot; position = position.previous) steps++;
  assert.ok(steps <= 200, `${steps}`);
});
