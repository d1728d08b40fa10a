import assert from "node:assert/strict";
import { finish } from "../../../core/base/work/work.ts";
import { ask } from "../../../core/engine/game/machine.ts";
import { findMove } from "../../../core/screens/line_mode/typed_moves.ts";
import { chanceOfAtLeast, countOf } from "../../../plugins/liars-dice/bids.ts";
import { bid, dealt } from "./support.ts";

const diceOf = (tester) => tester.status.seats.map(({ score }) => score);

Deno.test("a bid raises the count on any face, or the face at the same count", () => {
  const tester = dealt(["12345", "23456"]);
  assert.match(tester.move("call"), /no bid/);
  assert.match(tester.move(bid(2, 1)), /wild/);
  assert.equal(tester.move(bid(3, 4)), undefined);
  for (const low of [bid(3, 4), bid(3, 3), bid(2, 6)]) assert.match(tester.move(low), /Raise/);
  assert.match(tester.move(bid(11, 2)), /only 10 dice/);
  for (const junk of [7, "raise", [], bid(4.5, 2), bid(4, 7), bid("4", 2)]) {
    assert.match(tester.move(junk), /A move is/);
  }
  assert.deepEqual(
    [bid(3, 5), bid(4, 2), bid(10, 6)].map((move) => tester.move(move)),
    Array(3).fill(undefined),
  );
  assert.deepEqual(tester.moves().map(({ name }) => name), ["call"]);
});

Deno.test("whoever was wrong loses a die and opens; ones count unless they are not wild", () => {
  for (
    const [wild, count, dice, opener] of [[true, 3, [3, 2], 1], [true, 4, [2, 3], 0], [false, 3, [2, 3], 0], [
      false,
      2,
      [3, 2],
      1,
    ]]
  ) {
    const tester = dealt(["124", "456"], { options: { wild } });
    tester.move(bid(count, 4));
    tester.move("call");
    assert.deepEqual([diceOf(tester), tester.status.turn], [dice, opener]);
    assert.deepEqual(tester.state.hands.map((hand) => hand.length), dice);
  }
  assert.equal(dealt(["1", "1"], { options: { wild: false } }).move(bid(2, 1)), undefined);
});

Deno.test("the next one still in opens for a player who is out, and places follow the order of leaving", () => {
  const tester = dealt(["2", "2", "3"]);
  for (const move of [bid(1, 2), bid(3, 6), "call"]) tester.move(move);
  assert.deepEqual([diceOf(tester), tester.status.turn], [[1, 0, 1], 2]);
  tester.setState({ ...tester.state, hands: [[2], [], [3]] });
  for (const move of [bid(1, 2), bid(2, 2), "call"]) tester.move(move);
  assert.deepEqual([tester.status.winners, tester.status.seats.map(({ place }) => place)], [[2], [2, 3, 1]]);
});

Deno.test("the chance of a bid agrees with counting every roll", () => {
  const rolls = Array.from(
    { length: 6 ** 4 },
    (_, roll) => [...roll.toString(6).padStart(4, "0")].map((die) => +die + 1),
  );
  for (const wild of [true, false]) {
    for (let needed = -1; needed <= 5; needed++) {
      const share = rolls.filter((roll) => countOf(roll, 3, wild) >= needed).length / rolls.length;
      assert.ok(Math.abs(chanceOfAtLeast(needed, 4, wild) - share) < 1e-12);
    }
  }
});

Deno.test("the hint gives the chance of the bid from the player's own dice", () => {
  const tester = dealt(["66666", "12345"]);
  tester.move(bid(4, 4));
  const hint = () => finish(ask(tester.run.machine, { kind: "hint", seat: tester.status.turn }));
  // Two more fours among five dice: 131 in 243.
  assert.deepEqual(hint(), { text: "4x4 is 53.9% likely. 4x5 is 53.9%.", move: bid(4, 5) });
  tester.move(bid(6, 2));
  assert.deepEqual(hint(), { text: "6x2 is 0% likely. Call.", move: "call" });
});

Deno.test("line mode takes figures and words, and tells each seat its own story", () => {
  const tester = dealt(Array(6).fill("12346"));
  const typed = (text) => findMove(tester.moves(), text)?.move;
  for (const text of ["3x4", "3 X 4", "three fours", "3 fours", "3 4s", "three 4s"]) {
    assert.deepEqual(typed(text), bid(3, 4));
  }
  assert.deepEqual(["one six", "twenty-one sixes", "thirty twos"].map(typed), [
    bid(1, 6),
    bid(21, 6),
    bid(30, 2),
  ]);
  assert.deepEqual(["call", "2x1", "31x2"].map(typed), Array(3).fill(undefined));

  const duel = dealt(["14", "5"]).as(0);
  duel.move(bid(2, 4));
  assert.equal(findMove(duel.moves(), "Call").move, "call");
  duel.move("call");
  assert.deepEqual(duel.describe().text.split("\n"), [
    "Ada bids two fours.",
    "Bob calls Ada's two fours.",
    "  Ada: 1 4",
    "  Bob: 5",
    "That makes two fours, so the bid was true. Bob is out.",
  ]);
});
