import assert from "node:assert/strict";
import { ManualClock } from "../../../../core/base/time/manual_clock.ts";
import { Background } from "../../../../core/base/work/background.ts";
import { wait } from "../../../../core/base/work/work.ts";
import { Party } from "../../../../core/engine/match/party.ts";
import { ChangeNotifier } from "../../../../core/server/lobby/change_notifier.ts";
import { SeatedPerson } from "../../../../core/server/tables/roster.ts";
import { newCode, normalizeCode } from "../../../../core/server/lobby/codes.ts";
import { ratingOf, skillsAfter } from "../../../../core/server/tables/ratings.ts";
import { StandIns } from "../../../../core/server/tables/stand_ins.ts";
import { duelGame } from "../../../support/duel.ts";
import { liveMatch } from "../../../support/live.ts";

/** Ada and Bob, both there, with a minute for a turn. */
function timed(flow) {
  const live = liveMatch(duelGame({}, { live: flow === "live" }), { players: "Ada,Bob", flow });
  const people = ["Ada", "Bob"].map((name) => Object.assign(new SeatedPerson({ name }), { place: {} }));
  const standIns = new StandIns(live.match, people, "roller", 60_000, () => {});
  live.run.log = (entry) => (live.entries.push(entry), standIns.moved(entry.seat));
  const botSeats = () => [...new Set(live.entries.filter(({ by }) => by).map(({ seat }) => seat))];
  return { ...live, people, standIns, botSeats };
}

Deno.test("in real time a bot steps in two seconds after a link is lost, or twenty after the last key", () => {
  const { clock, people: [ada, bob], standIns, botSeats } = timed("live");
  bob.awaySince = 0;
  standIns.review();
  clock.pass(1900);
  assert.deepEqual(botSeats(), []);
  clock.pass(400);
  assert.deepEqual(botSeats(), [1]);
  standIns.touch(ada);
  clock.pass(19_900);
  assert.equal(ada.standIn, undefined);
  clock.pass(200);
  assert.equal(ada.standIn, "roller");
  standIns.touch(ada);
  assert.equal(ada.standIn, undefined);
});

Deno.test("nobody's time runs while saving waits", () => {
  const { clock, match, people: [ada], standIns } = timed("turns");
  match.log = { retrying: true };
  standIns.review();
  clock.pass(50_000);
  match.log = undefined;
  standIns.review();
  assert.equal(ada.deadline, 110_000);
});

Deno.test("keys do not lengthen a turn, and someone who is gone gets half of one", () => {
  const { clock, people: [ada, bob], standIns, botSeats } = timed("turns");
  clock.pass(59_000);
  standIns.touch(ada);
  assert.deepEqual([ada.deadline, bob.deadline], [60_000, undefined]);
  clock.pass(2000);
  assert.deepEqual([botSeats(), bob.deadline], [[0], undefined]);
  Object.assign(bob, { place: undefined, awaySince: clock.time });
  standIns.touch(ada);
  assert.deepEqual([ada.standIn, bob.deadline], [undefined, clock.time + 30_000]);
});

Deno.test("where all move at once, only those who have yet to move are timed", () => {
  const { party, match, people } = timed("together");
  match.act(party.members[0].move("roll"));
  assert.deepEqual(people.map(({ deadline }) => deadline), [undefined, 60_000]);
});

Deno.test("a flood of keys at one terminal is bounded, and another's key goes ahead of it", async () => {
  const { match } = liveMatch(duelGame(), { players: "Ada,Bob" });
  const [ada, bob] = [0, 1].map((seat) => new Party(match, [seat], { joined: true }));
  const done = [];
  function* slow(name) {
    done.push(yield* wait(Promise.resolve(name)));
  }
  for (let key = 0; key < 5000; key++) ada.act(slow("Ada"));
  bob.act(slow("Bob"));
  await match.stored();
  assert.deepEqual([done.indexOf("Bob"), done.length], [1, 257]);
});

Deno.test("descriptions do not pile up for a reader who has stalled", () => {
  const { match, clock } = liveMatch(duelGame({}, { live: true }), { players: "Ada,Bob" });
  const { shown } = new Party(match, [], { joined: true, describes: true });
  clock.pass(20_000);
  assert.equal(shown.descriptions.length, 50);
});

Deno.test("the lobby tells of many changes at once, and has no timer while nothing changes", async () => {
  const clock = new ManualClock();
  const counts = { loaded: 0, told: 0 };
  const notifier = new ChangeNotifier(new Background(clock), () => Promise.resolve(++counts.loaded));
  for (let launcher = 0; launcher < 500; launcher++) {
    notifier.subscribe(() => counts.told++);
  }
  assert.equal(clock.timers.size, 0);
  for (let change = 0; change < 400; change++) {
    notifier.changed();
    clock.pass(10);
  }
  clock.pass(10_000);
  await Promise.resolve();
  clock.pass(10_000);
  assert.deepEqual([counts, clock.timers.size], [{ loaded: 1, told: 500 }, 0]);
});

Deno.test("a draw leaves equals equal, and a win that a stand-in played counts as a loss", () => {
  function ratings(places, ...moves) {
    const entries = [...moves, { result: { seats: places.map((place) => ({ place })) } }];
    return skillsAfter({ header: { seats: places }, entries }, [0, 1], [undefined, undefined]).map(ratingOf);
  }
  const [own, standIn] = [{ seat: 0 }, { seat: 0, by: "bot" }];
  assert.equal(ratingOf(), 1000);
  assert.deepEqual(ratings([1, 2], own, own, standIn), [1138, 927]);
  assert.deepEqual(ratings([1, 2], own, standIn, standIn), [927, 1138]);
  assert.equal(new Set(ratings([1, 1])).size, 1);
});

Deno.test("codes avoid look-alikes and those that are taken, and are read in any case", () => {
  for (let count = 0; count < 200; count++) {
    assert.match(newCode(false, () => false), /^[^AEIOULSZB01258a-z]{4}$/);
  }
  assert.equal(newCode(false, (code) => code.length < 5).length, 5);
  assert.equal(normalizeCode(" k7-qm"), "K7QM");
});
