// What stands behind ttycade/testing.
import { GameFault } from "../../base/errors.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import { Tester } from "../../engine/match/tester.ts";
import type { Size } from "../../sdk/grid.ts";
import type { Play, PlaySetup } from "../testing.ts";
import { assertBlock, assertEqual } from "./compare.ts";

/** The methods that only act, and return the game so that calls chain. */
const ACTIONS = ["press", "hold", "release", "type", "click", "drag", "wait", "as"] as const;

let tests: { name: string; body: () => unknown }[] = [];

/** Authors get this much of a tester and no more, so that the engine stays free to change. */
function play(game: LoadedGame, setup: PlaySetup): Play {
  const tester = new Tester(game, setup);
  const actions = ACTIONS.map((name) => [name, (...args: unknown[]) => {
    (tester[name] as (...args: unknown[]) => void)(...args);
    return played;
  }]);
  const played: Play = {
    ...Object.fromEntries(actions),
    get state() {
      return tester.state;
    },
    get status() {
      return tester.status;
    },
    get notice() {
      return tester.notice;
    },
    resize(size: Size) {
      tester.size = size;
      return played;
    },
    screen: () => tester.screen(),
    find: (text: string) => tester.find(text),
  };
  return played;
}

/** The names of the tests that a file declares as it is imported. */
export function collectTests(game: LoadedGame, importFile: () => void): string[] {
  tests = [];
  (globalThis as Record<symbol, unknown>)[Symbol.for("ttycade/testing")] = {
    test: (name: string, body: () => unknown) => tests.push({ name, body }),
    play: (setup: PlaySetup) => play(game, setup),
    assertEqual,
    assertScreen: (played: Play, lines: string[]) => assertBlock(played.screen(), lines),
  };
  importFile();
  return tests.map(({ name }) => String(name));
}

export function runTest(index: number): void {
  let result;
  try {
    result = tests[index].body();
  } catch (thrown) {
    throw thrown instanceof Error ? thrown : new Error(String(thrown));
  }
  // Whatever failed after an await would go unnoticed.
  if (result instanceof Promise) throw new GameFault("a test cannot be async: use wait() to let time pass");
}
