/** Runs asynchronous jobs one at a time, in order. One that fails rejects its own promise, and stops no other. */
export class Serial {
  #last: Promise<unknown> = Promise.resolve();

  run<Result>(job: () => Promise<Result>): Promise<Result> {
    const done = this.#last.then(job);
    this.#last = done.catch(() => {});
    return done;
  }
}
