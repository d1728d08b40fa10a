import assert from "node:assert/strict";
import * as fc from "fast-check";
import { finish } from "../../../core/base/work/work.ts";
import { Playback } from "../../../core/engine/run/playback.ts";
import { replayRun } from "../../../core/engine/run/replay.ts";
import { startRun, stateOf, toyGame } from "../../support/toy.ts";

function recorded(period, moves, gap) {
  const game = toyGame();
  const { run, recording } = startRun(game, { period });
  for (let move = 1; move <= moves; move++) {
    finish(run.advance(run.now + gap));
    finish(run.move(move < moves ? "roll" : "end"));
    if (move % 50 === 25) finish(run.undo());
  }
  return { game, open: () => finish(Playback.open(game, recording)), end: run.machine.snapshot() };
}

Deno.test("seeking to a position gives what playing up to it gives", () => {
  for (const period of ["0", "90"]) {
    const { open, end } = recorded(period, 260, 35);
    const sought = open();
    fc.assert(
      fc.property(fc.nat(sought.length), (position) => {
        const played = open();
        finish(played.playTo(position / 3));
        finish(played.playTo(position));
        finish(sought.seek(position));
        assert.deepEqual([sought.run.machine.snapshot(), sought.run.now], [
          played.run.machine.snapshot(),
          played.run.now,
        ]);
      }),
      { seed: 5, numRuns: 25 },
    );
    finish(sought.seek(Infinity));
    assert.equal(sought.run.machine.snapshot(), end);
  }
});

Deno.test("a step is one tick or one move, forward and back", () => {
  const playback = recorded("100", 2, 130).open();
  const walk = (step, count) =>
    Array.from({ length: count }, () => (finish(playback[step]()), stateOf(playback.run).diary.at(-1)));
  assert.deepEqual(walk("stepForward", 4), ["tick@100", "roll@130", "tick@200", "end@260"]);
  assert.deepEqual(walk("stepBack", 5), ["tick@200", "roll@130", "tick@100", undefined, undefined]);
});

Deno.test("long thought is cut short in a replay, and hasty moves are spread out", () => {
  assert.equal(recorded("0", 3, 60_000).open().length, 3 * 1800 + 1200);
  assert.equal(recorded("0", 3, 0).open().length, 3 * 500 + 1200);
});

Deno.test("the entries so far lead to the position that is shown", () => {
  const { game, open } = recorded("100", 9, 450);
  const playback = open();
  finish(playback.seek(1234));
  const fork = finish(replayRun(game, { header: playback.run.header, entries: playback.entriesSoFar() }));
  assert.deepEqual([fork.machine.snapshot(), fork.now], [playback.run.machine.snapshot(), 1234]);
});
