import assert from "node:assert/strict";
import { bid, dealt } from "./support.ts";

const SMALLEST = { width: 39, height: 11 };
const text = (tester) => tester.screen().join("\n");
const lastBid = (tester) => tester.state.table.bids.at(-1);

Deno.test("the keys put a bid together that is never too low or too high", () => {
  const tester = dealt(["33", "25"]).press("down", "up", "right", "enter").wait(500);
  assert.deepEqual(lastBid(tester), { seat: 0, ...bid(2, 4) });
  assert.deepEqual(lastBid(tester.press("left", "enter").wait(500)), { seat: 1, ...bid(3, 4) });
  assert.deepEqual(lastBid(tester.press("left", "left", "up", "up", "up", "space").wait(500)), {
    seat: 0,
    ...bid(4, 6),
  });
  assert.match(tester.press("enter").notice, /only call/);
  assert.equal(tester.press("c").state.table.round, 2);
});

Deno.test("the mouse picks a face and a count, bids and calls", () => {
  const tester = dealt(["33", "25"], { size: SMALLEST });
  tester.click(tester.find("6")).click(tester.find("▲")).click(tester.find("Bid")).wait(500);
  assert.deepEqual(lastBid(tester), { seat: 0, ...bid(2, 6) });
  assert.equal(tester.click(tester.find("Call")).state.table.round, 2);
});

Deno.test("a call opens the dice, counts them, and only then gives the verdict", () => {
  const tester = dealt(["33", "15"], { size: SMALLEST }).as(0).press("up", "up", "up", "enter").wait(500);
  tester.as(1).press("c").as(0);
  assert.match(text(tester), /Bob +\? +\? +LIAR!.*Bob calls four threes!/s);
  assert.match(text(tester.wait(1950)), /Bob +1 +5.*4 bid, 1 found$/ms);
  assert.match(text(tester.wait(3000)), /Round 1.*4 bid, 3 found: a lie!.*Ada loses a die.*Roll again/s);
  // The key that puts the showdown away must not bid on dice that were never seen.
  assert.match(text(tester.press("enter")), /Round 2.*You open the bidding/s);
  assert.equal(tester.run.moves, 2);
});

Deno.test("with reduced motion the verdict is there at once, and stays", () => {
  const tester = dealt(["33", "15"], { look: { reducedMotion: true } }).as(0).press("enter").as(1).press("c");
  assert.match(text(tester), /1 bid, 3 found: true!.*Bob loses a die/s);
});

Deno.test("every size shows every seat, the bid and both buttons", () => {
  for (const seats of [2, 3, 4, 6]) {
    const tester = dealt(Array(seats).fill("123456"), { options: { dice: 6 } }).press("enter").wait(500);
    for (const width of [39, 47, 60, 80, 120, 250]) {
      for (const height of [11, 14, 18, 23, 40, 69]) {
        tester.size = { width, height };
        const screen = text(tester);
        for (
          const part of [
            ..."Ada Bob Cy Di Ed Flo".split(" ").slice(0, seats),
            "one two",
            "Enter",
            "Call",
            "×",
          ]
        ) {
          assert.ok(screen.includes(part), `${part} at ${width}x${height}:\n${screen}`);
        }
      }
    }
  }
});
