import { LINE_LENGTH, LOG_LINES } from "../limits.ts";

function show(value: unknown): string {
  if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
  try {
    return JSON.stringify(
      value,
      (_, inner) => inner instanceof Map || inner instanceof Set ? [...inner] : inner,
    );
  } catch {
    return "[not JSON]";
  }
}

/** A function, or a constructor, that only says what to use instead. */
function unavailable(name: string, advice: string): () => never {
  return function () {
    throw new Error(`${name} would make runs unrepeatable: ${advice}.`);
  };
}

/** Gives the game a console, and takes away whatever could differ from one run to the next. */
export function installGlobals(log: (line: string) => void): void {
  function write(...values: unknown[]): void {
    for (const line of values.map(show).join(" ").split("\n", LOG_LINES)) log(line.slice(0, LINE_LENGTH));
  }
  const date = unavailable("Date", "use the now or time that your callback is given");
  Math.random = unavailable("Math.random", "use the random that the rules are given, or createRandom(seed)");
  Object.assign(globalThis, {
    // Every method writes a line, so that console.table and its like are never the cause of a crash.
    console: new Proxy({}, { get: () => write }),
    Date: Object.assign(date, { now: date, parse: date, UTC: date }),
  });
}
