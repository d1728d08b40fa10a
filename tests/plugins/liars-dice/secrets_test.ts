import assert from "node:assert/strict";
import { finish } from "../../../core/base/work/work.ts";
import { ask } from "../../../core/engine/game/machine.ts";
import { createRandom } from "../../../core/sdk/random.ts";
import { play } from "./support.ts";
import definition from "../../../plugins/liars-dice/mod.ts";

const PLAYERS = ["Ada", "Bob", "Cy", "Di", "Ed", "Flo"];

/** All that the runtime gives a seat, or a spectator, in the present position. */
function givenTo(tester, seat) {
  const { machine } = tester.run;
  const asked = seat !== undefined && seat === tester.status.turn;
  const questions = [
    { kind: "hint" },
    ...["honest", "odds", "shark"].map((name) => ({ kind: "bot", name, now: 0 })),
  ];
  return {
    view: definition.view({ state: tester.state, seat }),
    status: tester.status,
    picture: tester.as(seat ?? "spectator").cells(),
    description: machine.describe(99),
    moves: asked && tester.moves(seat),
    answers: asked && questions.map((question) => finish(ask(machine, { ...question, seat }))),
  };
}

Deno.test("before a call, nothing that a seat or a spectator is given depends on another's dice", () => {
  const random = createRandom("secrets");
  for (let trial = 0; trial < 15; trial++) {
    const count = 2 + trial % 5;
    const seat = trial % 4 === 3 ? undefined : random.int(count);
    const options = { players: PLAYERS.slice(0, count).join(), dice: 2 + random.int(3), wild: trial % 3 > 0 };
    const twins = [0, 1].map(() => play({ seed: `secret ${trial}`, options }));
    for (const { run } of twins) run.machine.addViewer(99, seat);
    const makeMove = (move) => twins.forEach((tester) => assert.equal(tester.move(move), undefined));
    // Some games are in their second round, with a showdown behind them.
    if (trial % 2) [{ count: 2, face: 3 }, "call"].forEach(makeMove);
    twins.forEach((tester, twin) => {
      const { state } = tester;
      const hands = state.hands.map((hand, at) =>
        twin && at !== seat ? hand.map((die) => (die + random.int(5)) % 6 + 1) : hand
      );
      tester.setState({ ...state, hands });
    });
    for (let bids = 0; bids <= count; bids++) {
      assert.deepEqual(givenTo(twins[0], seat), givenTo(twins[1], seat));
      const raises = twins[0].moves().filter(({ move }) => move !== "call");
      makeMove(random.pick(raises.slice(0, 2)).move);
    }
  }
});

Deno.test("a new roll is told to its own seat alone, and no other event holds it", () => {
  const eventsFor = (seed) => {
    const state = definition.start({
      options: { players: [{ name: "Ada" }, { name: "Bob" }], dice: 5, wild: true },
      random: createRandom("deal"),
    });
    const events = [];
    const call = { state, random: createRandom(seed), emit: (event, seats) => events.push({ event, seats }) };
    definition.apply({ ...call, seat: 0, move: { count: 2, face: 3 } });
    definition.apply({ ...call, seat: 1, move: "call" });
    const rolls = state.hands.map((hand, seat) => ({ event: { type: "roll", hand }, seats: [seat] }));
    assert.deepEqual(events.filter(({ seats }) => seats), rolls);
    return events.filter(({ seats }) => !seats);
  };
  assert.deepEqual(eventsFor("one"), eventsFor("another"));
});
