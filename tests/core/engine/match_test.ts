import assert from "node:assert/strict";
import { every, refuse } from "ttycade/sdk";
import { Controls } from "../../../core/engine/match/controls.ts";
import { Keymap } from "../../../core/engine/match/keymap.ts";
import { Match } from "../../../core/engine/match/match.ts";
import { Tester } from "../../../core/engine/match/tester.ts";
import { startRun, stateOf, toyGame } from "../../support/toy.ts";

const ROLL = { type: "action", action: "roll" };

function sessionOf(callbacks, typed, plan) {
  const { run } = startRun(toyGame(callbacks), typed, plan);
  return { run, match: new Match(run, 0) };
}

Deno.test("late wake-ups do not make ticks drift", () => {
  const { run, match } = sessionOf({}, { period: "70" });
  let clock = 0;
  for (let tick = 0; tick < 100; tick++) match.update(clock += match.wakeDelay + 1.3);
  assert.equal(run.ticks, 100);
  assert.ok(Math.abs(clock - 7001.3) < 0.01);
});

Deno.test("game time does not leap after a sleep, and stops in a pause", () => {
  const { run, match } = sessionOf({}, { period: "100" });
  match.update(3_600_000);
  assert.deepEqual([run.now, run.ticks], [100, 1]);
  match.pause();
  match.update(3_600_500);
  assert.equal(match.wakeDelay, undefined);
  match.resume(3_700_000);
  match.update(3_700_040);
  assert.equal(run.now, 140);
});

Deno.test("slow ticks still get a heartbeat within each second", () => {
  const tester = new Tester(toyGame(), { options: { period: 10000 } }).wait(1600);
  assert.deepEqual(tester.recording.entries, [{ t: 800 }, { t: 1600 }]);
});

Deno.test("a game that waits for its player needs no wake-up, and its clock starts with the first move", () => {
  const { run, match } = sessionOf();
  match.update(5000);
  match.send(ROLL);
  assert.equal(match.wakeDelay, undefined);
  match.update(7000);
  match.send(ROLL);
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
    const { match } = sessionOf({ react: () => 1000 });
    match.reducedMotion = reducedMotion;
    match.send(ROLL);
    assert.equal(match.animating, !reducedMotion);
    match.skip();
    assert.equal(match.animating, false);
  }
});

Deno.test("game time waits for a bot that thinks, which acts just before the tick", () => {
  function* slow({ state }) {
    for (let slice = 0; slice < 3; slice++) yield;
    return state.diary.length === 0 ? "roll" : undefined;
  }
  const { run, match } = sessionOf({ bots: { slow } }, { period: "100" }, { bot: "slow" });
  match.update(100);
  for (let clock = 200; match.thinking; clock += 100) {
    match.update(clock);
    assert.equal(run.now, 99);
    match.work();
  }
  assert.deepEqual(stateOf(run).diary, ["roll@99"]);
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
  const { run, match } = sessionOf({
    *hint() {
      for (;; slices++) yield;
    },
  });
  match.askHint();
  match.work();
  match.work();
  match.send(ROLL);
  assert.deepEqual([run.moves, match.thinking, match.hint, slices], [1, undefined, undefined, 1]);
});

Deno.test("a second hint on a lost position rewinds to the last winnable one", () => {
  const hint = ({ state }) => ({ text: "A verdict.", verdict: state.diary.length < 2 ? "winnable" : "lost" });
  const tester = new Tester(toyGame({ hint })).press("space", "space", "space", "i");
  assert.equal(tester.notice, "A verdict.");
  tester.press("i");
  assert.equal(tester.notice, "Went back 2 moves, to the last winnable position.");
  assert.deepEqual(tester.recording.entries.slice(3).map((entry) => entry.do), ["hint", "undo", "undo"]);
});

function inputRecorder(callbacks = {}) {
  const inputs = [];
  const actions = { left: { label: "Left", held: true }, fire: { label: "Fire", keys: ["f"] } };
  const game = toyGame({
    input: ({ input }) => void inputs.push(`${input.type} ${input.action ?? input.text}`),
    ...callbacks,
  }, { actions });
  return { inputs, controls: new Controls(new Match(startRun(game).run, 0), new Keymap(actions)) };
}

Deno.test("without release events, a held key lets go when its repeats stop", () => {
  const { inputs, controls } = inputRecorder();
  for (const clock of [0, 40, 80]) controls.stroke({ key: "left", phase: "press" }, clock);
  controls.expire(200);
  assert.deepEqual(inputs, ["action left"]);
  controls.expire(controls.nextExpiry);
  assert.deepEqual([inputs, controls.nextExpiry], [["action left", "release left"], undefined]);
});

Deno.test("with release events, a held key stays down until it is let go, and other actions repeat", () => {
  const { inputs, controls } = inputRecorder();
  controls.releases = true;
  for (const phase of ["press", "repeat", "release"]) {
    controls.expire(10_000);
    for (const key of ["left", "f"]) controls.stroke({ key, phase }, 0);
  }
  assert.deepEqual(inputs, ["action left", "action fire", "action fire", "release left"]);
});

Deno.test("typing takes letters from actions and commands, and only typing takes a paste", () => {
  const typing = inputRecorder({ typing: () => true });
  assert.equal(typing.controls.stroke({ key: "q", text: "Q", phase: "press" }, 0), undefined);
  typing.controls.paste("f\x1b");
  assert.deepEqual(typing.inputs, ["text Q", "text f"]);
  const playing = inputRecorder();
  playing.controls.paste("fq");
  assert.deepEqual(playing.inputs, []);
  assert.equal(playing.controls.stroke({ key: "й", latin: "q", text: "й", phase: "press" }, 0), "quit");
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
