// The engine is written with generators instead of `async`, because the same code must also run to its end
// without waiting: `ttycade/testing` is synchronous. A game in a sandbox answers later; any other at once.

/** A value, or the promise of one. */
export type Awaitable<Value> = Value | Promise<Value>;

/**
 * Work that is done in steps, and dropped by not going on. It yields nothing between two slices of long work,
 * and a promise, which never rejects, when it cannot go on until that has settled.
 */
export type Work<Result> = Generator<void | Promise<void>, Result, void>;

/** What `await` is to an async function. */
export function* wait<Value>(value: Awaitable<Value>): Work<Value> {
  if (!(value instanceof Promise)) return value;
  let result!: Value;
  let failure: { error: unknown } | undefined;
  yield value.then((settled) => void (result = settled), (error) => void (failure = { error }));
  if (failure) throw failure.error;
  return result;
}

/** Does the next slice of some work, as part of other work. */
export function* nextSlice<Result>(work: Work<Result>): Work<IteratorResult<void, Result>> {
  for (;;) {
    const step = work.next();
    if (step.done) return step;
    if (!step.value) return { done: false, value: undefined };
    yield step.value;
  }
}

/** Does all of some work that has nothing to wait for. */
export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    if (step.value) throw new Error("this work has to wait, so it needs complete() instead of finish()");
  }
}

/** Does all of some work, giving way to other code only while it waits. `onStep` may report progress. */
export async function complete<Result>(work: Work<Result>, onStep?: () => void): Promise<Result> {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    if (step.value) await step.value;
    onStep?.();
  }
}
