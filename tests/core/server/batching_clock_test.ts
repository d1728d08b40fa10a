import assert from "node:assert/strict";
import fc from "fast-check";
import { ManualClock } from "../../../core/base/time/manual_clock.ts";
import { BATCH_SPAN, BatchingClock, REST, SLICE } from "../../../core/server/batching_clock.ts";

function setUp() {
  const time = new ManualClock();
  return { time, clock: new BatchingClock(time) };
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

Deno.test("all calls share one timer, which goes with the last of them", () => {
  const { time, clock } = setUp();
  const callback = () => assert.fail("it was cancelled");
  const cancels = Array.from({ length: 100 }, (_, at) => clock.after(100 - at, callback));
  assert.equal(time.timers.size, 1);
  cancels.slice(1).forEach((cancel) => cancel());
  assert.equal(time.timers.size, 1);
  cancels[0]();
  assert.equal(time.timers.size, 0);
});

Deno.test("calls that are due within one span take one wake-up", () => {
  const { time, clock } = setUp();
  let made = 0;
  for (let delay = 1; delay <= 2 * BATCH_SPAN; delay++) clock.after(delay, () => made++);
  time.pass(100);
  assert.deepEqual([made, time.wakeUps], [2 * BATCH_SPAN, 2]);
});

Deno.test("a host that is behind makes its calls oldest first, and rests between slices", () => {
  const { time, clock } = setUp();
  let made = "";
  const slowCall = (name) => () => (made += name, time.time += SLICE / 2);
  const cancel = clock.after(1 + BATCH_SPAN, slowCall("x"));
  clock.after(1 + BATCH_SPAN, slowCall("f"));
  for (const name of "abcde") clock.after(1, slowCall(name));
  const wakeUp = () => (made = "", time.fire(Infinity), made);
  assert.deepEqual([wakeUp(), wakeUp()], ["ab", ""]);
  assert.equal([...time.timers][0].at, time.now() + REST);
  cancel();
  assert.deepEqual([wakeUp(), wakeUp(), wakeUp(), time.timers.size], ["cd", "", "ef", 0]);
});

Deno.test("a call with no delay does not wait for the end of a span", () => {
  const { time, clock } = setUp();
  const made = [];
  time.pass(1);
  clock.after(0, () => made.push(time.now()));
  assert.deepEqual(made, []);
  time.pass(100);
  assert.deepEqual(made, [1]);
});

Deno.test("a call that throws does not lose the others", () => {
  const { time, clock } = setUp();
  const made = [];
  clock.after(1, () => assert.fail("broken"));
  clock.after(1, () => made.push("next"));
  assert.throws(() => time.pass(BATCH_SPAN), /broken/);
  time.pass(BATCH_SPAN);
  assert.deepEqual(made, ["next"]);
});
