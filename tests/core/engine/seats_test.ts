import assert from "node:assert/strict";
import { ManualClock } from "../../../core/base/time/manual_clock.ts";
import { finish } from "../../../core/base/work/work.ts";
import { simulate } from "../../../core/engine/bots/simulate.ts";
import { Tester } from "../../../core/engine/match/tester.ts";
import { outcomeFor } from "../../../core/engine/run/log.ts";
import { Playback } from "../../../core/engine/run/playback.ts";
import { replayRun } from "../../../core/engine/run/replay.ts";
import { duelGame } from "../../support/duel.ts";
import { liveMatch } from "../../support/live.ts";
import { startRun, stateOf, toyGame } from "../../support/toy.ts";

const TWO_PEOPLE = { players: "Ada,Bob" };

Deno.test("the rules are told who moved, and format 2 records it", () => {
  const { run, recording } = startRun(duelGame(), { ...TWO_PEOPLE, flow: "together" });
  finish(run.move("roll", 1));
  finish(run.move("end", 0));
  assert.deepEqual([recording.header.ttycade, recording.header.seats], [2, [{ name: "Ada" }, {
    name: "Bob",
  }]]);
  assert.deepEqual(stateOf(finish(replayRun(run.game, recording))).diary, ["1:roll@0", "0:end@0"]);
  const replayWith = (entry) => () => finish(replayRun(run.game, { ...recording, entries: [entry] }));
  assert.throws(replayWith({ t: 0, move: "roll" }), /does not say which seat moved/);
  assert.throws(replayWith({ t: 0, move: "roll", seat: 2 }), /not that seat's turn/);
  const header = { ...recording.header, seats: [{ name: "Ada" }] };
  assert.throws(() => finish(replayRun(run.game, { header, entries: [] })), /its seats do not follow/);
});

Deno.test("a run that needs no new field is format 1, and api 1 is told nothing new", () => {
  assert.equal(startRun(toyGame({}, { api: 2 })).run.header.ttycade, 1);
  const tester = new Tester(duelGame({ apply: ({ seat, emit }) => emit(`by ${seat}`, [1]) }, { api: 1 }));
  assert.deepEqual(tester.press("space").screen().slice(0, 2), [
    "Seat undefined holds undefined700,701 on 80",
    "by undefined",
  ]);
  assert.deepEqual([tester.recording.header.ttycade, tester.recording.entries], [1, [{
    t: 0,
    move: "roll",
  }]]);
  assert.equal(tester.status.seats, undefined);
});

Deno.test("nobody moves out of turn: no person, no spectator, and no line of a run", () => {
  const inputs = [];
  const game = duelGame({ input: ({ input, seat }) => (inputs.push(seat), input.action) });
  const tester = new Tester(game, { options: TWO_PEOPLE });
  tester.as(1).press("space").as("spectator").press("space");
  assert.deepEqual([inputs, tester.state.diary], [[], []]);
  assert.equal(finish(tester.run.move("roll", 1)), "It is not that seat's turn.");
  tester.as(0).press("space", "space").as(1).press("space");
  assert.deepEqual(tester.state.diary, ["0:roll@0", "1:roll@0"]);
});

Deno.test("in api 1 too, a person's keys do nothing in a bot's turn", () => {
  const game = duelGame({
    apply: ({ state }) => void (state.turn = 1),
    bots: { roller: () => undefined },
  }, { api: 1 });
  assert.equal(new Tester(game).press("space", "space", "space").run.moves, 1);
});

Deno.test("each seat, its bot and a spectator get only their own view and events", () => {
  const tester = new Tester(duelGame(), { options: { players: "Ada,Bob,roller" } });
  for (const seat of [0, 1, "spectator"]) tester.as(seat);
  tester.as(0).press("space").as(1).press("space").wait(1000);
  assert.deepEqual([0, 1, "spectator"].map((seat) => tester.as(seat).screen().slice(0, 2)), [
    ["Seat 0 holds 700 on 80", "public 0, private 700, public 1, public 2"],
    ["Seat 1 holds 701 on 80", "public 0, public 1, private 701, public 2"],
    ["Seat undefined holds null on 80", "public 0, public 1, public 2"],
  ]);
  assert.match(tester.state.diary[2], /^2:saw 702@/);
});

Deno.test("a hint and the legal moves come from the view", () => {
  const peek = ({ state, seat }) => `${seat} ${state.mine} ${state.secrets}`;
  const game = duelGame({ hint: (call) => ({ text: peek(call) }), moves: (call) => [peek(call)] });
  const tester = new Tester(game, { options: { players: "roller,you" } }).wait(1000);
  assert.equal(tester.press("i").notice, "1 701 undefined");
  assert.deepEqual(tester.run.machine.moves(0), ["0 700 undefined"]);
});

Deno.test("an unfinished replay keeps its secrets, and a finished one can be seen from every seat", () => {
  const viewpoints = (players, move) => {
    const { run, recording } = startRun(duelGame(), { players });
    finish(run.move(move, 0));
    return finish(Playback.open(run.game, recording)).viewpoints;
  };
  assert.deepEqual(viewpoints("Ada,Bob", "roll"), [undefined]);
  assert.deepEqual(viewpoints("Ada,roller", "roll"), [0]);
  assert.deepEqual(viewpoints("Ada,Bob", "end"), [undefined, 0, 1]);
});

Deno.test("each seat has its own result, and simulate counts the seat under trial", () => {
  const { run } = startRun(duelGame(), TWO_PEOPLE);
  finish(run.move("roll", 0));
  finish(run.move("end", 1));
  assert.deepEqual([0, 1].map((seat) => outcomeFor(run.result, seat)), ["lost", "won"]);
  const tie = { outcome: "won", winners: [0, 1], seats: [{ place: 1 }, { place: 1 }] };
  assert.equal(outcomeFor(tie, 0), "draw");

  const game = duelGame({ bots: { roller: () => "roll", ender: () => "end" } });
  const trial = {
    options: run.header.options,
    bot: "ender",
    against: "roller",
    games: 4,
    maxTicks: 9,
    seed: "",
  };
  const { wins, meanScore } = finish(simulate(game, trial));
  assert.deepEqual([wins, meanScore], [4, 5]);
});

Deno.test("a status that names a seat which does not exist is a fault", () => {
  const start = (status) => () => startRun(duelGame({ status: () => ({ score: 0, ...status }) }));
  assert.throws(start({ turn: 2 }), /names the seat 2/);
  assert.throws(start({ winners: [0, 5] }), /names the seat 5/);
  assert.throws(start({ seats: [{ score: 0, place: 1 }] }), /results for 1 seats, but there are 2/);
});

Deno.test("people who play at once in real time each have keys of their own, and see no secret", () => {
  const actions = { up: { label: "Up" }, fire: { label: "Fire", keys: ["x"] } };
  const game = duelGame({}, { live: true, actions });
  const tester = new Tester(game, { options: { players: "Ada,roller,Bob,Cy" } });
  tester.press("w", "up", "i", "space", "enter", "o", "x");
  assert.deepEqual(tester.state.diary.map((line) => line.split("@")[0]), [
    "0:up",
    "2:up",
    "3:up",
    "0:fire",
    "2:fire",
    "3:fire",
  ]);
  assert.equal(tester.screen()[0], "Seat undefined holds null on 80");
  assert.throws(() => new Tester(game, { options: { players: "A,B,C,D,E" } }), /At most 4 people/);
});

Deno.test("people who move in the same turn pass the keyboard on, behind a curtain", () => {
  const { run, party, press } = liveMatch(duelGame(), { players: "Ada,Bob,Cy", flow: "together" });
  const seen = [];
  for (let turn = 0; turn < 3; turn++) {
    party.update();
    press("space");
    seen.push([party.curtainFor, party.shown.seat, run.moves]);
    party.raiseCurtain();
    press("space");
  }
  assert.deepEqual(seen, [[0, undefined, 0], [1, undefined, 1], [2, undefined, 2]]);
});

Deno.test("a slow bot misses its move in a real-time game, and a quick one beside it does not", () => {
  const bots = {
    *slow() {
      for (let slice = 0; slice < 150; slice++) yield void clock.time++;
      return "late";
    },
    *quick({ memory, now }) {
      if (memory.at === now) return undefined;
      for (let slice = 0; slice < 20; slice++) yield void clock.time++;
      memory.at = now;
      return "early";
    },
  };
  const manifest = { live: true, bots: { slow: "", quick: "" } };
  const clock = new ManualClock();
  const { run } = liveMatch(duelGame({ bots }, manifest), { players: "you,slow,quick" }, {}, { clock });
  while (clock.time < 320) clock.fire(Infinity);
  assert.deepEqual(stateOf(run).diary, [
    "2:early@99",
    "tick@100",
    "2:early@199",
    "tick@200",
    "2:early@299",
    "tick@300",
  ]);
});
