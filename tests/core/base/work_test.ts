import assert from "node:assert/strict";
import { Background } from "../../../core/base/work/background.ts";
import { JobQueue } from "../../../core/base/work/job_queue.ts";
import { ManualClock } from "../../../core/base/time/manual_clock.ts";
import { complete, finish, wait } from "../../../core/base/work/work.ts";

Deno.test("work waits for a promise, and sees its failure where it waited", async () => {
  function* work(value) {
    try {
      return (yield* wait(value)) + 1;
    } catch (error) {
      return error;
    }
  }
  assert.equal(finish(work(1)), 2);
  assert.equal(await complete(work(Promise.resolve(1))), 2);
  assert.equal(await complete(work(Promise.reject("no"))), "no");
  assert.throws(() => finish(work(Promise.resolve(1))), /has to wait/);
});

Deno.test("tasks in the background share one budget, slice by slice, until they are cancelled", () => {
  const clock = new ManualClock();
  const background = new Background(clock);
  let slices = "";
  function* work(name) {
    for (;; clock.time++) yield void (slices += name);
  }
  const [a] = ["a", "b"].map((name) => background.start(work(name)));
  clock.fire(Infinity);
  assert.equal(slices, "ababababab");
  a.cancel();
  clock.fire(Infinity);
  assert.equal(slices.slice(10), "bbbbbbbb");
});

Deno.test("jobs are done in order, and the first failure ends the queue", async () => {
  const done = [];
  const queue = new JobQueue(() => {});
  function* job(value) {
    done.push(yield* wait(value));
  }
  queue.add(job(1));
  assert.deepEqual(done, [1]);
  for (const value of [Promise.resolve(2), 3, Promise.reject("no"), 4]) queue.add(job(value));
  await queue.idle();
  queue.add(job(5));
  assert.deepEqual([done, queue.failure], [[1, 2, 3], { error: "no" }]);
});
