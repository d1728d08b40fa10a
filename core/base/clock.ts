/** Time, injected so that tests can run it by hand. */
export interface Clock {
  /** Milliseconds since some fixed moment. */
  now(): number;
  /** Calls back after a delay. Returns a function that cancels the call. */
  after(delay: number, callback: () => void): () => void;
}

/** The earliest of some times, any of which may be missing. */
export function earliest(...times: (number | undefined)[]): number | undefined {
  let first: number | undefined;
  for (const time of times) if (time !== undefined && !(first! <= time)) first = time;
  return first;
}
