import { callsIn } from "../call_stack.ts";
import { isLibrary } from "../module_names.ts";
import { importLater } from "./bridge.ts";
import type * as Console from "./console/mod.ts";

/** The file that exports each global that the language itself lacks. */
const PROVIDED = {
  structuredClone: "structured_clone.ts",
  TextEncoder: "encoding.ts",
  TextDecoder: "encoding.ts",
  atob: "encoding.ts",
  btoa: "encoding.ts",
};

let loading = false;

export function whileLoading<Result>(load: () => Result): Result {
  loading = true;
  try {
    return load();
  } finally {
    loading = false;
  }
}

/**
 * Throws, except for a library that is loading: many seed a default generator then. The interpreter's clock
 * stands at 0 and seeds its Math.random, so they get the same on every load.
 */
function refuse(name: string, advice: string): void {
  if (loading && isLibrary(callsIn(new Error().stack!)[0]?.path ?? "")) return;
  throw new Error(`${name} would make runs unrepeatable: ${advice}.`);
}

function refuseClock(name: string): void {
  refuse(name, "use the now or time that your callback is given. A Date made from given values works");
}

function takeAwayChanceAndClock(): void {
  const { random } = Math;
  Math.random = () => {
    refuse("Math.random", "use the random that the rules are given, or createRandom(seed)");
    return random();
  };
  Date.now = () => (refuseClock("Date.now()"), 0);
  Date.prototype.constructor = globalThis.Date = new Proxy(Date, {
    apply: (date) => (refuseClock("Date()"), date()),
    construct(date, values, target): object {
      if (values.length === 0) refuseClock("new Date()");
      return Reflect.construct(date, values, target);
    },
  });
}

/** Gives the game what it may expect of JavaScript, less whatever could differ from one run to the next. */
export function installGlobals(): void {
  takeAwayChanceAndClock();
  for (const [name, file] of Object.entries(PROVIDED)) {
    Object.defineProperty(globalThis, name, {
      configurable: true,
      get: () => importLater<Record<string, unknown>>(file)[name],
      set: (value) => Object.defineProperty(globalThis, name, { value, writable: true }),
    });
  }
  // Any method can be called, so that console.table and its like are never the cause of a crash.
  const console = new Proxy({}, {
    get: (_, method) => (...values: unknown[]) =>
      importLater<typeof Console>("console/mod.ts").write(method, values),
  });
  Object.assign(globalThis, { console });
}
