import type { Work } from "./work.ts";

/**
 * Does jobs one after another, so that none sees another half done. A job that has nothing to wait for is
 * done before `add` returns. The first one that throws ends the queue.
 */
export class JobQueue {
  failure?: { error: unknown };
  readonly #jobs: Work<void>[] = [];
  readonly #onStop: () => void;
  readonly #whenIdle: (() => void)[] = [];

  /** `onStop` is called whenever the queue has run empty, has to wait, or has failed. */
  constructor(onStop: () => void) {
    this.#onStop = onStop;
  }

  get busy(): boolean {
    return this.#jobs.length > 0;
  }

  get length(): number {
    return this.#jobs.length;
  }

  add(job: Work<void>): void {
    if (!this.failure && this.#jobs.push(job) === 1) this.#run();
  }

  /** Settles once no job is left. */
  idle(): Promise<void> {
    return new Promise((resolve) => this.busy ? this.#whenIdle.push(resolve) : resolve());
  }

  #run(): void {
    try {
      while (this.busy) {
        const step = this.#jobs[0].next();
        if (step.done) this.#jobs.shift();
        else if (step.value) {
          step.value.then(() => this.#run());
          break;
        }
      }
    } catch (error) {
      this.failure = { error };
      this.#jobs.length = 0;
    }
    if (!this.busy) this.#whenIdle.splice(0).forEach((resolve) => resolve());
    this.#onStop();
  }
}
