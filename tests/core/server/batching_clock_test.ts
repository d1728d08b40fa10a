import assert from "node:assert/strict";
import fc from "fast-check";
import { ManualClock } from "../../../core/base/time/manual_clock.ts";
import { BATCH_SPAN, BatchingClock, SLICE } from "../../../core/server/batching_clock.ts";

function setUp() {
  const time = new ManualClock();
  const afterInput = [];
  const clock = new BatchingClock(time, (callback) => afterInput.push(callback));
  const nextTurn = () => afterInput.splice(0).forEach((callback) => callback());
  return { time, clock, afterInput, nextTurn };
}

Deno.test("each call that is not cancelled is made once, never early and barely late", () => {
  const call = fc.record({
    pause: fc.double({ min: 0, max: 5, noNaN: true }),
    delay: fc.integer({ min: 1, max: 20 }),
    cancelAfter: fc.option(fc.integer({ min: 0, max: 30 })),
  });
  fc.assert(
    fc.property(fc.array(call), (calls) => {
      const { time, clock } = setUp();
      const records = calls.map(({ pause, delay, cancelAfter }) => {
        time.pass(pause);
        const record = { due: time.now() + delay, made: [], expected: 1 };
        const cancel = clock.after(delay, () => record.made.push(time.now()));
        if (cancelAfter !== null) {
          time.after(cancelAfter, () => (cancel(), record.expected = record.made.length));
        }
        return record;
      });
      time.pass(100);
      for (const { due, made, expected } of records) {
        assert.equal(made.length, expected);
        for (const at of made) assert.ok(at >= due - 1e-9 && at <= due + BATCH_SPAN + 1, `${at} for ${due}`);
      }
    }),
    { seed: 1 },
  );
});

Deno.test("calls that are due together share one timer, which goes with the last of them", () => {
  const { time, clock } = setUp();
  const callback = () => assert.fail("it was cancelled");
  const cancels = Array.from({ length: 100 }, (_, at) => clock.after(1 + at % BATCH_SPAN, callback));
  assert.equal(time.timers.size, 1);
  cancels.slice(1).forEach((cancel) => cancel());
  assert.equal(time.timers.size, 1);
  cancels[0]();
  assert.equal(time.timers.size, 0);
});

Deno.test("a host that is behind makes its calls oldest first, and reads input between slices", () => {
  const { time, clock, afterInput, nextTurn } = setUp();
  const made = [];
  const slowCall = (name) => () => (made.push(name), time.time += SLICE / 2);
  for (const name of "abcde") clock.after(1, slowCall(name));
  const cancelLater = clock.after(1 + BATCH_SPAN, slowCall("x"));
  clock.after(1 + BATCH_SPAN, slowCall("f"));
  time.pass(3 * BATCH_SPAN);
  assert.equal(made.join(""), "ab");
  cancelLater();
  nextTurn();
  assert.equal(made.join(""), "abcd");
  nextTurn();
  assert.equal(made.join(""), "abcdef");
  assert.deepEqual(afterInput, []);
});

Deno.test("a call with no delay waits for input, but not for a timer", () => {
  const { time, clock, nextTurn } = setUp();
  const made = [];
  clock.after(0, () => made.push("kept"));
  clock.after(0, () => made.push("cancelled"))();
  assert.deepEqual([made, time.timers.size], [[], 0]);
  nextTurn();
  assert.deepEqual(made, ["kept"]);
});

Deno.test("a call that throws does not lose the others", () => {
  const { time, clock, nextTurn } = setUp();
  const made = [];
  clock.after(1, () => assert.fail("broken"));
  clock.after(1, () => made.push("next"));
  assert.throws(() => time.pass(BATCH_SPAN), /broken/);
  nextTurn();
  assert.deepEqual(made, ["next"]);
});
