/** Long work that is done one slice at a time, and dropped by not going on. */
export type Work<Result> = Generator<void, Result, void>;

/** Does all of some work at once. */
export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const slice = work.next();
    if (slice.done) return slice.value;
  }
}
