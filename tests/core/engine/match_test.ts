import assert from "node:assert/strict";
import { every, refuse } from "ttycade/sdk";
import { Tester } from "../../../core/engine/match/tester.ts";
import { Viewer } from "../../../core/engine/match/viewer.ts";
import { liveMatch } from "../../support/live.ts";
import { stateOf, toyGame } from "../../support/toy.ts";

/** Wakes the match, `lateness` after it asked to be woken. */
function wake(clock, lateness = 0) {
  clock.time = Math.min(...[...clock.timers].map(({ at }) => at)) + lateness;
  clock.fire(clock.time);
}

Deno.test("late wake-ups do not make ticks drift", () => {
  const { run, clock } = liveMatch(toyGame(), { period: "70" });
  for (let tick = 0; tick < 100; tick++) wake(clock, 1.3);
  assert.equal(run.ticks, 100);
  assert.ok(clock.time > 7001 && clock.time < 7003);
});

Deno.test("game time does not leap after a sleep, and stops in a pause", () => {
  const { run, match, clock } = liveMatch(toyGame(), { period: "100" });
  wake(clock, 3_600_000);
  assert.deepEqual([run.now, run.ticks], [100, 1]);
  match.setPaused(true);
  assert.equal(clock.timers.size, 0);
  clock.pass(100_000);
  match.setPaused(false);
  clock.pass(40);
  match.act();
  assert.equal(run.now, 140);
});

Deno.test("a match goes on with no viewer, and one that joins sees it as it is", () => {
  const { run, match, party, clock } = liveMatch(toyGame(), { period: "100" }, { bot: "roller" });
  party.leave();
  clock.pass(100);
  const { picture } = new Viewer(match).picture({ width: 9, height: 1 });
  assert.deepEqual([run.over, picture.cells.lines()], [true, [`Total ${run.status.score}`]]);
});

Deno.test("a turn-based move is stored before it is shown, and a real-time one is not held up", async () => {
  for (const [period, waits] of [["0", true], ["100", false]]) {
    const stored = Promise.withResolvers();
    const log = { append() {}, flush: () => stored.promise };
    const { match, party, press } = liveMatch(toyGame(), { period }, {}, { log });
    const show = () => party.shown.picture({ width: 9, height: 1 }).picture.cells.lines()[0];
    show();
    press("space");
    assert.equal(show() === "Total 0", waits);
    stored.resolve();
    await match.stored();
    assert.notEqual(show(), "Total 0");
  }
});

Deno.test("closing a match finishes the keys before it, then frees its machine and closes its log", async () => {
  const steps = [];
  const log = {
    append: ({ move }) => move && steps.push(move),
    flush: async () => {},
    close: () => steps.push("close"),
  };
  const { run, match, press } = liveMatch(toyGame(), {}, {}, { log });
  run.machine.dispose = () => steps.push("dispose");
  press("space");
  press("space");
  const closing = match.close();
  press("space");
  await closing;
  assert.deepEqual(steps, ["roll", "roll", "dispose", "close"]);
});

Deno.test("a fault ends the match, its timer and its thinking, and its viewers are told", () => {
  const { match, clock } = liveMatch(toyGame({ tick: () => null.x }), { period: "100" });
  let told;
  new Viewer(match, { onChange: () => told = match.failure?.error.message });
  clock.pass(100);
  assert.match(told, /^tick threw/);
  assert.equal(clock.timers.size, 0);
});

Deno.test("slow ticks still get a heartbeat within each second", () => {
  const tester = new Tester(toyGame(), { options: { period: 10000 } }).wait(1600);
  assert.deepEqual(tester.recording.entries, [{ t: 800 }, { t: 1600 }]);
});

Deno.test("a game that waits for its player needs no wake-up, and its clock starts with the first move", () => {
  const { run, clock, press } = liveMatch(toyGame());
  clock.pass(5000);
  press("space");
  assert.equal(clock.timers.size, 0);
  clock.pass(2000);
  press("space");
  assert.deepEqual(stateOf(run).diary, ["roll@0", "roll@2000"]);
});

Deno.test("a bot waits for animation, and a key skips ahead", () => {
  const tester = new Tester(toyGame({ react: () => 1000 }), { bot: "roller" });
  assert.equal(tester.wait(500).run.moves, 1);
  assert.equal(tester.wait(1300).run.moves, 1);
  assert.equal(tester.wait(200).run.moves, 2);
  assert.equal(tester.press("x").run.moves, 3);
});

Deno.test("a key or reduced motion ends an animation", () => {
  for (const reducedMotion of [false, true]) {
    const { party: { shown }, press } = liveMatch(toyGame({ react: () => 1000 }));
    shown.reducedMotion = reducedMotion;
    press("space");
    assert.equal(shown.animating, !reducedMotion);
    press("x");
    assert.equal(shown.animating, false);
  }
});

Deno.test("game time waits for a bot that thinks, which acts just before the tick", () => {
  function* slow({ state }) {
    for (let slice = 0; slice < 3; slice++) {
      assert.equal(run.now, 99);
      yield void (clock.time += 100);
    }
    return state.diary.length === 0 ? "roll" : undefined;
  }
  const { run, clock } = liveMatch(toyGame({ bots: { slow } }), { period: "100" }, { bot: "slow" });
  while (run.ticks === 0) assert.ok(clock.fire(Infinity));
  assert.deepEqual(stateOf(run).diary, ["roll@99", "tick@100"]);
});

Deno.test("a bot that never passes cannot stop the clock", () => {
  const tester = new Tester(toyGame({ bots: { greedy: () => "roll" } }), {
    options: { period: 100 },
    bot: "greedy",
  });
  assert.equal(tester.wait(350).run.ticks, 3);
});

Deno.test("input stays live while a hint thinks, and a move drops the search", () => {
  let slices = 0;
  const { run, match, clock, party: { shown }, press } = liveMatch(toyGame({
    *hint() {
      for (;; slices++) yield void (clock.time += 5);
    },
  }));
  match.act(() => shown.askHint());
  clock.fire(Infinity);
  press("space");
  clock.pass(1000);
  assert.deepEqual([run.moves, shown.thinking, shown.hint, slices], [1, false, undefined, 1]);
});

Deno.test("a second hint on a lost position rewinds to the last winnable one", () => {
  const hint = ({ state }) => ({ text: "A verdict.", verdict: state.diary.length < 2 ? "winnable" : "lost" });
  const tester = new Tester(toyGame({ hint })).press("space", "space", "space", "i");
  assert.equal(tester.notice, "A verdict.");
  tester.press("i");
  assert.equal(tester.notice, "Went back 2 moves, to the last winnable position.");
  assert.deepEqual(tester.recording.entries.slice(3).map((entry) => entry.do), ["hint", "undo", "undo"]);
});

Deno.test("without a turn, a person and bots play at once, and each bot knows its seat", () => {
  const game = toyGame(
    {
      apply: ({ state, move, now }) => void state.diary.push(`${move}@${now}`),
      bots: {
        roller: ({ state, seat }) => state.diary.includes(`seat ${seat}@99`) ? undefined : `seat ${seat}`,
      },
    },
    {
      options: {
        ...toyGame().manifest.options,
        players: { type: "seats", min: 3, max: 3, default: ["roller", "you", "roller"] },
      },
    },
  );
  const tester = new Tester(game, { options: { period: 100 } }).wait(50).press("space").wait(50);
  assert.deepEqual(tester.state.diary, ["roll@50", "seat 0@99", "seat 2@99", "tick@100"]);
});

Deno.test("status and due see the time of the last change, also after an undo", () => {
  const game = toyGame({
    due: ({ now }) => every(30, now),
    tick: () => {},
    status: ({ now }) => ({ score: now }),
  });
  const tester = new Tester(game).wait(70).press("space").wait(100);
  assert.deepEqual([tester.status.score, tester.run.ticks], [150, 5]);
  tester.press("u");
  assert.deepEqual([tester.status.score, tester.run.now, tester.run.due], [60, 70, 90]);
});

Deno.test("input is told of held keys and of a skipped animation, and may refuse", () => {
  const actions = {
    up: { label: "", held: true },
    left: { label: "", held: true },
    roll: { label: "", keys: ["x"] },
  };
  const input = ({ input }) =>
    input.action === "roll" && !input.skipped ? "roll" : refuse(`${input.held} ${input.skipped}`);
  const tester = new Tester(toyGame({ input, react: () => 500 }, { actions }));
  assert.equal(tester.hold("up").hold("left").notice, "left,up false");
  assert.equal(tester.release("left").press("x", "x").notice, "up true");
  assert.equal(tester.run.moves, 1);
});

Deno.test("keys that pile up behind a slow tick do not wait for a tick each", async () => {
  const { run, match, clock, press } = liveMatch(toyGame(), { period: "20" });
  const advance = run.machine.advance.bind(run.machine);
  run.machine.advance = async (...args) => {
    await Promise.resolve();
    clock.time += 150;
    return advance(...args);
  };
  wake(clock);
  for (let keys = 0; keys < 10; keys++) press("space");
  await match.stored();
  assert.deepEqual([run.ticks, run.moves], [1, 10]);
});
