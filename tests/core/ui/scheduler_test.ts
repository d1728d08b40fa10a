import assert from "node:assert/strict";
import { frameTime, Scheduler } from "../../../core/ui/scheduler.ts";
import { ManualClock } from "../../../core/base/time/manual_clock.ts";

function setUp({ period, slow = false } = {}) {
  const clock = new ManualClock();
  const scene = {
    updates: [],
    frames: [],
    stalls: [],
    update: (now) => scene.updates.push(now),
    setStalled: (stalled) => scene.stalls.push(stalled),
    present(now) {
      scene.frames.push(now);
      return slow ? new Promise((resolve) => scene.drain = resolve) : undefined;
    },
    wakeTime: () => period && (Math.floor(clock.time / period) + 1) * period,
  };
  return { clock, scene, scheduler: new Scheduler(clock, scene) };
}

Deno.test("input gets a frame at once, and then nothing wakes", () => {
  const { clock, scene, scheduler } = setUp();
  scheduler.act();
  assert.deepEqual([scene.frames, clock.timers.size], [[0], 0]);
});

Deno.test("a stalled terminal drops frames and is reported, and then gets one frame", async () => {
  const { clock, scene, scheduler } = setUp({ period: 50, slow: true });
  scheduler.act();
  clock.pass(10_000);
  assert.deepEqual([scene.frames, scene.stalls, clock.timers.size], [[0], [true], 0]);
  scene.drain();
  await null;
  assert.deepEqual([scene.frames, scene.stalls, clock.timers.size], [[0, 10_000], [true, false], 1]);
});

Deno.test("a change that is asked for during another follows it, in the same frame", () => {
  const { scene, scheduler } = setUp();
  const order = [];
  scheduler.act(() => {
    scheduler.act(() => order.push("inner"));
    order.push("outer");
  });
  assert.deepEqual([order, scene.frames], [["outer", "inner"], [0]]);
});

Deno.test("frames that come late still average sixty a second", () => {
  let now = 0;
  for (let frame = 0; frame < 600; frame++) now = frameTime(now) + 1.3;
  assert.ok(Math.abs(now - 10_001.3) < 0.01);
});

Deno.test("a stopped scheduler does nothing more", () => {
  const { clock, scene, scheduler } = setUp({ period: 50 });
  scheduler.act();
  scheduler.stop();
  scheduler.act();
  clock.pass(500);
  assert.deepEqual(scene.frames, [0]);
});

Deno.test("a frame that is wanted while one is in flight does not spin the timer", () => {
  const { clock, scene, scheduler } = setUp({ slow: true });
  scene.wakeTime = () => 16;
  scheduler.act();
  clock.pass(150);
  assert.ok(clock.wakeUps <= 10, `${clock.wakeUps} wake-ups`);
});
